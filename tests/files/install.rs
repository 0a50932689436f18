//! Installing the game, and the system packages that it needs.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

const PROJECT_ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Otherwise `cargo install --git URL` asks for a package name.
#[test]
fn only_the_game_package_has_a_binary() {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--format-version", "1"]).current_dir(PROJECT_ROOT);
    let metadata: Value = serde_json::from_slice(&cargo.output().unwrap().stdout).unwrap();
    let packages = metadata["packages"].as_array().unwrap();
    let targets = packages.iter().flat_map(|package| package["targets"].as_array().unwrap());
    let binaries: Vec<_> =
        targets.filter(|target| target["kind"][0] == "bin").map(|target| &target["name"]).collect();
    assert_eq!(binaries, ["dino-run"]);
    assert!(
        packages.iter().all(|package| package["rust_version"] == env!("CARGO_PKG_RUST_VERSION"))
    );
}

/// Runs `scripts/play` with no package installed. Each apt command fails once, with `apt_error`.
fn run_play_script(apt_error: &str) -> Output {
    let directory = TempDir::new().unwrap();
    let apt_get =
        format!(r#"[ -e "$0.$2" ] && exit; touch "$0.$2"; echo "{apt_error}" >&2; exit 100"#);
    let mocks = [
        ("apt-get", &*apt_get),
        ("dpkg-query", "false"),
        ("sudo", r#""$@""#),
        ("sleep", "true"),
        ("cargo", "echo started"),
    ];
    for (name, script) in mocks {
        fs::write(directory.path().join(name), format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(directory.path().join(name), Permissions::from_mode(0o755)).unwrap();
    }
    let search_path = format!("{}:{}", directory.path().display(), std::env::var("PATH").unwrap());
    Command::new(format!("{PROJECT_ROOT}/scripts/play")).env("PATH", search_path).output().unwrap()
}

#[test]
fn play_script_waits_for_the_apt_lock_and_stops_on_any_other_error() {
    let output = run_play_script("E: Could not get lock /var/lib/apt/lists/lock.");
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(
        (&*output.stdout, stderr.matches("Waiting for").count()),
        (&b"started\n"[..], 2),
        "{stderr}"
    );

    let output = run_play_script("E: Unable to locate package");
    assert!(!output.status.success() && output.stdout.is_empty());
    assert!(String::from_utf8_lossy(&output.stderr).contains("Unable to locate package"));
}
