//! The `dino-run` executable.

// `scripts/package` sets this for the Windows executable that opens no console.
#![cfg_attr(no_console, windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    dino_run::main()
}
