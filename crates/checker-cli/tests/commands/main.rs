//! `cargo model-check`, `cargo exercise` and `cargo grade`, on real files.

mod exercises;
mod grade;
mod model_check;
mod programs;
mod runner;
mod runtime_semaphore;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use checker_cli::{
    CheckOptions, Compiler, Outcome, SourceFile, Sources, compile_program, get_workspace_directory,
};

static COMPILER: LazyLock<Compiler> = LazyLock::new(|| Compiler::new().unwrap());

/// Returns the files of `directory`, relative to `tests/`. It has none if it does not exist.
fn list_files(directory: &str) -> Vec<PathBuf> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(directory).read_dir();
    entries.into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

/// Compiles `program`, and checks its `main` function.
fn check_program(program: &SourceFile, options: &CheckOptions) -> Outcome {
    compile_program(&COMPILER, program).unwrap().check(options).unwrap()
}

fn check_text(text: &str, timeout: Duration) -> Outcome {
    let options = CheckOptions { timeout: Some(timeout), ..CheckOptions::default() };
    check_program(&SourceFile { path: None, text: text.into() }, &options)
}

/// Asserts that `sources` builds with the real libraries, and exits with 0.
fn assert_runs_natively(sources: &Sources) -> anyhow::Result<()> {
    static REAL_COMPILER: LazyLock<Compiler> =
        LazyLock::new(|| Compiler::with_real_libraries().unwrap());
    let directory = tempfile::tempdir()?;
    let executable = REAL_COMPILER
        .compile(directory.path(), sources)?
        .unwrap_or_else(|diagnostics| panic!("{diagnostics}"));
    let output = Command::new(executable).output()?;
    assert!(
        output.status.success(),
        "{:?}: {}",
        sources.root.path,
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(())
}

fn create_alias_command(arguments: &[&str], variables: &[(&str, &Path)]) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(arguments).envs(variables.iter().copied()).current_dir(get_workspace_directory());
    cargo
}

/// Runs cargo with `arguments` and `variables`, and returns its exit code, stdout and stderr.
fn run_alias(arguments: &[&str], variables: &[(&str, &Path)]) -> (i32, String, String) {
    let output = create_alias_command(arguments, variables).output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), stdout, stderr)
}
