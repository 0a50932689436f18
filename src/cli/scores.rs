//! `scores` and `scores import`.

use std::cmp::Reverse;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use rules::{CourseCode, GameSpeed, Mode};
use serde::{Serialize, Serializer};

use super::args::{ScoresArgs, ScoresCommand};
use crate::model::{Leaderboard, StoredRun, Timestamp};
use crate::storage::{ImportSummary, ScoreFile, import_score_file};

/// Prints the scores in `data_directory`, or imports a file into them. Blocks while another process
/// has the score file locked. An invalid line is a warning when printing, and an error when
/// importing.
pub(crate) fn run_scores_command(
    args: ScoresArgs,
    data_directory: &Path,
    stdout: &mut dyn Write,
) -> Result<()> {
    let speed = if args.slow { GameSpeed::Slow } else { GameSpeed::Normal };
    let score_file = ScoreFile::from_speed(data_directory, speed);
    if let Some(ScoresCommand::Import { file: source_path }) = args.command {
        return print_import_summary(
            import_score_file(&source_path, args.mode.unwrap_or(Mode::Easy), &score_file)?,
            stdout,
        );
    }
    // Only `--json` lists every run, so only it holds them all in memory.
    let (mut runs, mut leaderboard) = (Vec::new(), Leaderboard::default());
    let read_result = score_file.read_runs(|run| match args.json {
        _ if args.mode.is_some_and(|mode| mode != run.mode) => {}
        true => runs.push(run),
        false => leaderboard.add_run(run),
    });
    score_file.report_line_errors(
        &read_result.with_context(|| format!("cannot read {}", score_file.path.display()))?,
    );
    if args.json { print_json(runs, stdout) } else { print_leaderboard(&leaderboard, stdout) }
}

fn print_import_summary(
    ImportSummary { runs, added_count }: ImportSummary,
    stdout: &mut dyn Write,
) -> Result<()> {
    let count_runs =
        |mode: Mode| (runs.iter().filter(|run| run.mode == mode).count(), mode.get_name());
    let counts = Mode::ALL.map(count_runs).into_iter().filter(|&(count, _)| count > 0);
    let counts: Vec<_> = counts.map(|(count, mode)| format!("{count} {mode}")).collect();
    let counts = if counts.is_empty() { "none".to_owned() } else { counts.join(", ") };
    Ok(writeln!(
        stdout,
        "Runs found: {counts}. Added: {added_count}. Already stored: {}.",
        runs.len() - added_count
    )?)
}

fn print_leaderboard(leaderboard: &Leaderboard, stdout: &mut dyn Write) -> Result<()> {
    if *leaderboard == Leaderboard::default() {
        writeln!(stdout, "No runs yet.")?;
    }
    for mode in Mode::ALL.into_iter().filter(|&mode| !leaderboard.get_top_runs(mode).is_empty()) {
        writeln!(stdout, "{}", mode.get_name())?;
        for (rank, run) in (1..).zip(leaderboard.get_top_runs(mode)) {
            let time = run.end_timestamp.map_or("-".to_owned(), |time| time.to_string());
            write!(stdout, "{rank:>4} {:>10}  {time:>19}", run.points)?;
            if let Some(duration) = run.duration {
                write!(stdout, "  {:>8}", duration.to_string())?;
            }
            if let Some((seed, origin)) = run.course {
                write!(stdout, "  {} {}", CourseCode { mode, seed }, origin.get_name())?;
            }
            writeln!(stdout)?;
        }
    }
    Ok(())
}

fn print_json(mut runs: Vec<StoredRun>, stdout: &mut dyn Write) -> Result<()> {
    #[derive(Serialize)]
    struct JsonRun {
        score: u64,
        mode: &'static str,
        time: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        course: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        origin: Option<&'static str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        duration_ms: Option<u64>,
    }
    runs.sort_by_key(|run| Reverse(run.points));
    let convert_run = |run: &StoredRun| JsonRun {
        score: run.points,
        mode: run.mode.get_name(),
        time: run.end_timestamp.as_ref().map(Timestamp::to_string),
        course: run.course.map(|(seed, _)| CourseCode { mode: run.mode, seed }.to_string()),
        origin: run.course.map(|(_, origin)| origin.get_name()),
        duration_ms: run.duration.map(|duration| duration.ms),
    };
    let mut serializer = serde_json::Serializer::new(&mut *stdout);
    serializer.collect_seq(runs.iter().map(convert_run)).map_err(std::io::Error::from)?;
    Ok(writeln!(stdout)?)
}
