//! `cargo exercise`: checks the homework, one exercise at a time.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use checker_cli::{
    CheckOptions, Compiler, Exercise, Progress, SourceFile, Verdict, print_line, report_result,
};
use clap::Parser;
use serde_json::json;

/// `--watch` compares contents this often. Events would miss a network file system, and WSL.
const POLL_INTERVAL: Duration = Duration::from_millis(150);

/// Checks an exercise under every schedule.
///
/// Exits with 0 for a pass, 1 for a failure, and 101 if the file does not compile. The variable
/// EXERCISES names the directory that the files are in.
#[derive(Parser)]
#[command(bin_name = "cargo exercise")]
struct Arguments {
    /// An exercise, such as `mutex`, or the path of its file [default: the next unsolved one]
    name: Option<String>,
    /// Show a hint instead. Each use shows a stronger one
    #[arg(long, conflicts_with_all = ["watch", "step"])]
    hint: bool,
    /// Check again on each save, until Ctrl-C
    #[arg(long, conflicts_with = "step")]
    watch: bool,
    /// Print each result as one line of JSON
    #[arg(long)]
    json: bool,
    /// Step through the failing schedule in the game's window
    #[arg(long)]
    step: bool,
}

struct Session {
    arguments: Arguments,
    /// The exercise that was named, or else all of them, each with the path of its file.
    files: Vec<(Exercise, PathBuf)>,
    progress: Progress,
    compiler: Compiler,
}

impl Session {
    fn new(arguments: Arguments) -> Result<Self> {
        let directory = std::env::var_os("EXERCISES").map_or("exercises".into(), PathBuf::from);
        let locate_file = |exercise: Exercise| {
            let path = directory.join(format!("{}.rs", exercise.name));
            (exercise, path)
        };
        let files = match &arguments.name {
            None => Exercise::list_all()?.into_iter().map(locate_file).collect(),
            Some(path) if Path::new(path).is_file() => vec![(Exercise::find(path)?, path.into())],
            Some(name) => {
                ensure!(!name.contains(['/', '\\']), "there is no file {name}");
                vec![locate_file(Exercise::find(name)?)]
            }
        };
        Ok(Self { arguments, files, progress: Progress::open()?, compiler: Compiler::new()? })
    }

    fn has_passed(&self, (exercise, path): &(Exercise, PathBuf)) -> bool {
        SourceFile::read(path).is_ok_and(|solution| self.progress.has_passed(exercise, &solution))
    }

    /// Checks the named exercise, or else each unsolved one up to the first that does not pass.
    fn check_files(&self) -> Result<Verdict> {
        let Arguments { hint, json, step, .. } = self.arguments;
        let is_named = self.arguments.name.is_some();
        let mut verdict = Verdict::Pass;
        for (exercise, path) in self.files.iter().filter(|file| is_named || !self.has_passed(file))
        {
            if hint && is_named {
                return self.print_hints(exercise, path);
            }
            let solution = SourceFile::read(path)?;
            let program = exercise.compile_solution(&self.compiler, &solution)?;
            let outcome = program.check(&CheckOptions::default())?;
            verdict = outcome.verdict;
            if verdict == Verdict::Pass {
                self.progress.record_pass(exercise, &solution)?;
            } else if hint {
                return self.print_hints(exercise, path);
            }
            if !json {
                outcome.print_text(&exercise.name);
            } else if is_named || verdict != Verdict::Pass {
                let mut fields = outcome.to_json();
                fields["exercise"] = exercise.name.clone().into();
                print_line(&fields.to_string());
            }
            if step && (is_named || verdict != Verdict::Pass) {
                program.open_window(&exercise.name, &outcome)?;
            }
            if verdict != Verdict::Pass {
                break;
            }
        }
        if !is_named {
            self.print_progress();
        }
        Ok(verdict)
    }

    fn print_hints(&self, exercise: &Exercise, path: &Path) -> Result<Verdict> {
        let hints = self.progress.reveal_hint(exercise, path)?;
        if self.arguments.json {
            print_line(&json!({"exercise": exercise.name, "hints": hints}).to_string());
        } else {
            (1..).zip(hints).for_each(|(number, hint)| {
                print_line(&format!(
                    "{}, hint {number} of {}: {hint}",
                    exercise.name,
                    exercise.hints.len()
                ))
            });
        }
        Ok(Verdict::Pass)
    }

    fn print_progress(&self) {
        let marks: String =
            self.files.iter().map(|file| if self.has_passed(file) { '#' } else { '-' }).collect();
        let count = format!("[{marks}] {} of {} solved.", marks.matches('#').count(), marks.len());
        match (self.files.iter().find(|file| !self.has_passed(file)), self.arguments.json) {
            (Some(_), true) => {}
            (None, true) => {
                print_line(&json!({"verdict": Verdict::Pass, "exercise": null}).to_string())
            }
            (Some((Exercise { name, .. }, _)), false) => {
                print_line(&format!("\n{count} Next: {name}.rs. Try --hint, --step or --watch."))
            }
            (None, false) => print_line(&format!("\n{count}")),
        }
    }

    fn watch_files(&self) -> ! {
        // An editor that saves by renaming leaves no file for a moment.
        let read_texts =
            || self.files.iter().map(|(_, path)| std::fs::read(path).ok()).collect::<Vec<_>>();
        let (mut checked_texts, mut previous_texts) = (None, read_texts());
        loop {
            let texts = read_texts();
            if texts == previous_texts && checked_texts.as_ref() != Some(&texts) {
                _ = report_result(self.check_files());
                eprintln!("\nWatching for a save. Ctrl-C stops.\n");
                checked_texts = Some(texts.clone());
            }
            previous_texts = texts;
            std::thread::sleep(POLL_INTERVAL);
        }
    }
}

fn main() -> ExitCode {
    report_result(Session::new(Arguments::parse()).and_then(|session| {
        if session.arguments.watch { session.watch_files() } else { session.check_files() }
    }))
}
