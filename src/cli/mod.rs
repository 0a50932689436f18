//! Parses the command line and runs the selected command.

mod args;
mod bench;
mod labs;
mod paths;
mod play;
mod scores;
mod simulate;
mod step;

use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::Result;
use runtime::log_warning;

use args::{Cli, CliCommand};
use paths::PathResolver;

pub use simulate::{compute_screen_after, create_round_config, run_on_threads};

/// Runs the command in the process's arguments. Returns status 0 on success or a broken pipe, and 1
/// after logging any other error. Exits with status 2 if the arguments cannot be parsed.
pub fn main() -> ExitCode {
    let mut stdout = BufWriter::new(io::stdout());
    match run_command(Cli::from_arguments(), &mut stdout).and_then(|()| Ok(stdout.flush()?)) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader closed the pipe early, as in `dino-run scores | head`.
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|io_error| io_error.kind() == ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            log_warning(format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run_command(cli: Cli, stdout: &mut dyn Write) -> Result<()> {
    let paths = PathResolver { data_directory_override: cli.data_dir };
    match cli.command {
        None => play::run_play_command(cli.play, &paths),
        Some(CliCommand::Simulate(args)) => simulate::run_simulate_command(args, &paths, stdout),
        Some(CliCommand::Scores(args)) => {
            scores::run_scores_command(args, &paths.resolve_data_directory()?, stdout)
        }
        Some(CliCommand::Lab(args)) => labs::run_lab_command(args, &paths, stdout),
        Some(CliCommand::Step(args)) => step::run_step_command(args, &paths),
        Some(CliCommand::Bench) => bench::run_benchmarks(stdout),
    }
}
