//! `step`: opens a user's compiled program in the lab window. The cargo aliases' `--step` runs it.

use anyhow::{Context, Result};

use super::play::{SessionOptions, open_window};
use super::{PathResolver, args};
use crate::lab::harness::{LabStart, ProgramStepper, UserProgram};
use crate::state::InitialPage;

/// Blocks until the window closes. Fails before it opens if the program cannot be stepped.
pub(crate) fn run_step_command(args: args::StepArgs, paths: &PathResolver) -> Result<()> {
    let read_program = || anyhow::Ok(serde_json::from_slice(&std::fs::read(&args.description)?)?);
    let program: UserProgram =
        read_program().with_context(|| format!("cannot read {}", args.description.display()))?;
    let options = SessionOptions {
        initial_page: InitialPage::Lab(program.create_page()),
        lab_start: LabStart::Program(Box::new(ProgramStepper::new(program).context("--step")?)),
        ..SessionOptions::default()
    };
    open_window(options, args.window, paths)
}
