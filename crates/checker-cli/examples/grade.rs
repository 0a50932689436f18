//! `cargo grade`: grades the homework of a class.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use checker_cli::{Verdict, format_csv, grade_class, print_line, report_result};
use clap::Parser;

/// Checks every exercise of every student, and prints CSV: student, exercise, verdict, detail.
///
/// This compiles and runs the students' code, with your own rights.
#[derive(Parser)]
#[command(bin_name = "cargo grade")]
struct Arguments {
    /// A directory with a subdirectory for each student
    directory: PathBuf,
    /// Print the rows as a JSON array
    #[arg(long)]
    json: bool,
}

fn print_progress(checked_count: usize, file_count: usize) {
    let (is_terminal, is_last) = (std::io::stderr().is_terminal(), checked_count == file_count);
    if is_terminal || is_last || checked_count.is_multiple_of(25) {
        eprint!(
            "Checked {checked_count} of {file_count} distinct files{}",
            if is_terminal && !is_last { '\r' } else { '\n' }
        );
    }
}

fn run_command(Arguments { directory, json }: Arguments) -> Result<Verdict> {
    let grades = grade_class(&directory, print_progress)?;
    print_line(if json { serde_json::to_string(&grades)? } else { format_csv(grades)? }.trim_end());
    Ok(Verdict::Pass)
}

fn main() -> ExitCode {
    report_result(run_command(Arguments::parse()))
}
