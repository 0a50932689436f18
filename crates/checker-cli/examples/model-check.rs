//! `cargo model-check`: checks one file that has a `main` function.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use checker_cli::{
    CheckOptions, Compiler, SourceFile, Verdict, compile_program, print_line, report_result,
};
use clap::Parser;

/// Runs a threaded Rust program under every schedule, and reports one that fails.
///
/// Exits with 0 for `pass`, 1 for `fail` or `incomplete`, and 101 if the file does not compile.
#[derive(Parser)]
#[command(bin_name = "cargo model-check")]
struct Arguments {
    /// A file with a `main` function. It may use std, parking_lot and crossbeam_channel
    file: PathBuf,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
    /// Stop the search after this time, with the verdict `incomplete`
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_timeout)]
    timeout: Duration,
    /// Run only this schedule from an earlier report, and show the program's output
    #[arg(long)]
    schedule: Option<String>,
    /// Step through the program in the game's window, at its failing schedule if it has one
    #[arg(long)]
    step: bool,
}

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds from 0.001 to 1000000")
}

fn run_command(Arguments { file, json, timeout, schedule, step }: Arguments) -> Result<Verdict> {
    let (source, title) = (SourceFile::read(&file)?, file.to_string_lossy());
    let program = compile_program(&Compiler::new()?, &source)?;
    let options = CheckOptions {
        timeout: Some(timeout),
        shows_output: schedule.is_some() && !json,
        schedule,
    };
    let outcome = program.check(&options)?;
    if json {
        print_line(&outcome.to_json().to_string());
    }
    if !json || outcome.verdict == Verdict::CompileError {
        outcome.print_text(&title);
    }
    if step {
        program.open_window(&file.file_name().unwrap_or_default().to_string_lossy(), &outcome)?;
    } else if let Some(schedule) = outcome.schedule.filter(|_| !json && options.schedule.is_none())
    {
        print_line(&format!(
            "\nTo replay it, add --schedule={schedule}, and to step through it, --step."
        ));
    }
    Ok(outcome.verdict)
}

fn main() -> ExitCode {
    report_result(run_command(Arguments::parse()))
}
