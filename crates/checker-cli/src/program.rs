//! A compiled program, which can be checked, or stepped in the game's window.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use tempfile::TempDir;

use crate::{Compiler, Outcome, SourceFile, Sources, Verdict};

/// How to run a compiled program.
#[derive(Default)]
pub struct CheckOptions {
    /// With `None`, the search has a limit on its steps, so the verdict does not depend on the machine.
    pub timeout: Option<Duration>,
    /// A schedule to replay, instead of a search.
    pub schedule: Option<String>,
    /// Whether the program's own output is shown. A search would print it once per execution.
    pub shows_output: bool,
}

/// An executable in a temporary directory, or the reason why there is none to check.
pub struct CompiledProgram {
    directory: TempDir,
    executable: Result<PathBuf, Outcome>,
    /// The directory of the compiled copy of the user's file, and its text.
    user_source: (PathBuf, String),
}

/// Compiles `program`, to check its `main` function.
pub fn compile_program(compiler: &Compiler, program: &SourceFile) -> Result<CompiledProgram> {
    let suffix = r#"::checker_runner::define_entry_point!(&[("", || ::checker_runner::MainResult::require_success(main()))]);"#;
    CompiledProgram::new(
        compiler,
        &Sources { root: program, modules: Vec::new(), suffix, optimization_level: 1 },
        program,
    )
}

impl CompiledProgram {
    /// Compiles `sources`, of which `user_file` is the one that the user wrote.
    pub(crate) fn new(
        compiler: &Compiler,
        sources: &Sources,
        user_file: &SourceFile,
    ) -> Result<Self> {
        let directory = tempfile::tempdir().context("cannot create a temporary directory")?;
        let executable = match (
            compiler.compile(directory.path(), sources)?,
            user_file.find_unsupported_static(),
        ) {
            (Err(diagnostics), _) => Err(Outcome::new(Verdict::CompileError, None, &diagnostics)),
            (Ok(_), Some(reason)) => {
                Err(Outcome::new(Verdict::Incomplete, Some("unsupported"), reason))
            }
            (Ok(executable), None) => Ok(executable),
        };
        let module_name = sources.modules.first().map_or("check", |(name, _)| name);
        let user_source = (directory.path().join(module_name), user_file.text.clone());
        Ok(Self { directory, executable, user_source })
    }

    /// Runs the search in a child process, whose working directory is the temporary one.
    pub fn check(&self, options: &CheckOptions) -> Result<Outcome> {
        let executable = match &self.executable {
            Ok(executable) => executable,
            Err(outcome) => return Ok(outcome.clone()),
        };
        let response_path = self.directory.path().join("response.json");
        let create_output = || if options.shows_output { Stdio::inherit() } else { Stdio::null() };
        let mut command = Command::new(executable);
        command
            .current_dir(&self.directory)
            .stdin(Stdio::piped())
            .stdout(create_output())
            .stderr(create_output());
        let mut child = command.spawn().context("cannot start the compiled program")?;
        let timeout_seconds = options.timeout.map(|timeout| timeout.as_secs_f64());
        let request = json!({"response_path": response_path, "timeout_seconds": timeout_seconds, "schedule": options.schedule});
        child.stdin.take().expect("stdin is piped").write_all(request.to_string().as_bytes())?;
        let status = child.wait()?;
        match std::fs::read_to_string(response_path) {
            Ok(response) if status.success() => Outcome::parse_response(&response),
            _ => {
                let message = "the program crashed: look for endless recursion, a panic in a destructor, or an invalid pointer";
                Ok(Outcome::new(Verdict::Fail, Some("crash"), message))
            }
        }
    }

    /// Opens the program in the game's window under `title`, at the schedule of `outcome`, and
    /// blocks until that closes. If it cannot be stepped here, says why on stderr instead.
    pub fn open_window(&self, title: &str, outcome: &Outcome) -> Result<()> {
        let Ok(executable) = &self.executable else { return Ok(()) };
        let has_variable = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        if cfg!(all(unix, not(target_os = "macos")))
            && !has_variable("DISPLAY")
            && !has_variable("WAYLAND_DISPLAY")
        {
            eprintln!("--step: there is no display, so the schedule is only printed.");
            return Ok(());
        }
        let mut game = std::env::var_os("DINO_RUN").map(Command::new).unwrap_or_else(|| {
            let mut cargo = Command::new(env!("CARGO"));
            cargo
                .args(["run", "--package=dino-run", "--"])
                .current_dir(crate::get_workspace_directory());
            cargo
        });
        let (source_directory, source) = &self.user_source;
        let description = json!({
        "executable": executable, "title": title, "case": outcome.case, "failing_schedule": outcome.schedule,
        "source_directory": source_directory, "source": source,
        });
        let description_path = self.directory.path().join("program.json");
        std::fs::write(&description_path, description.to_string())?;
        game.arg("step").arg(description_path);
        let status =
            game.stdout(std::io::stderr()).status().context("--step: cannot start the game")?;
        ensure!(
            status.success(),
            "--step: the game could not open its window, so the schedule is only printed"
        );
        Ok(())
    }
}
