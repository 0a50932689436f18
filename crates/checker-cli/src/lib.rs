//! Compiles a program against the model checker's facades, and checks it in a child process.
//!
//! The commands are in `examples/`, because `cargo install --git` needs exactly one package with
//! binaries. `runner/` is the child's entry point, and `facades/` has the crates that it is linked
//! with in place of the real ones.

mod compiler;
mod exercise;
mod grading;
mod outcome;
mod program;
mod progress;
mod source_file;
mod submission;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
pub use compiler::{Compiler, Sources};
pub use exercise::Exercise;
pub use grading::{Grade, format_csv, grade_class};
pub use outcome::{Outcome, Verdict};
pub use program::{CheckOptions, CompiledProgram, compile_program};
pub use progress::Progress;
pub use source_file::SourceFile;

/// The exit status if no verdict could be reached. It is cargo's own for a compile error.
const ERROR_EXIT_CODE: u8 = 101;

/// Returns the root of the repository.
pub fn get_workspace_directory() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .expect("this crate is in `crates/`")
        .into()
}

/// Prints `text` as a line of stdout. Unlike `println!`, it ignores a closed pipe.
pub fn print_line(text: &str) {
    let _ = writeln!(std::io::stdout(), "{text}");
}

/// Returns the exit status of a command, after printing its error, if any.
pub fn report_result(result: Result<Verdict>) -> ExitCode {
    match result {
        Ok(Verdict::Pass) => ExitCode::SUCCESS,
        Ok(Verdict::Fail | Verdict::Incomplete) => ExitCode::FAILURE,
        Ok(Verdict::CompileError | Verdict::Missing) => ERROR_EXIT_CODE.into(),
        Err(error) => {
            eprintln!("error: {}", outcome::escape_controls(&format!("{error:#}")));
            ERROR_EXIT_CODE.into()
        }
    }
}
