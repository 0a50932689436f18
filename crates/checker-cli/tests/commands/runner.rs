//! `cargo exercise`, as a student uses it.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use checker_cli::{Exercise, get_workspace_directory};
use serde_json::Value;
use tempfile::TempDir;

use crate::{create_alias_command, run_alias};

/// Returns a copy of the starters. A comment makes each unlike any that an earlier run has seen.
fn copy_starters() -> TempDir {
    let directory = tempfile::tempdir().unwrap();
    Exercise::list_all()
        .unwrap()
        .iter()
        .for_each(|exercise| copy_file("exercises", &exercise.name, directory.path()));
    directory
}

/// Saves as an editor does: to another file, which it then renames.
fn copy_file(source_directory: &str, name: &str, directory: &Path) {
    let text = fs::read_to_string(
        get_workspace_directory().join(source_directory).join(format!("{name}.rs")),
    )
    .unwrap();
    fs::write(directory.join("saving"), format!("{text}// {}\n", directory.display())).unwrap();
    fs::rename(directory.join("saving"), directory.join(format!("{name}.rs"))).unwrap();
}

fn run_exercise(directory: &TempDir, arguments: &[&str]) -> (i32, String, String) {
    run_alias(
        &[&["exercise"], arguments].concat(),
        &[
            ("EXERCISES", directory.path()),
            ("DISPLAY", "".as_ref()),
            ("WAYLAND_DISPLAY", "".as_ref()),
        ],
    )
}

#[test]
fn exit_status_follows_verdict_and_compile_error_points_into_solution() {
    let directory = copy_starters();
    let (exit_code, stdout, _) = run_exercise(&directory, &["mutex"]);
    assert!(
        exit_code == 1
            && stdout.starts_with("FAIL mutex")
            && stdout.contains("| *score.lock() = sum;"),
        "{stdout}"
    );
    let (exit_code, stdout, stderr) = run_exercise(&directory, &["exercises/answers/mutex.rs"]);
    assert!(
        exit_code == 0 && stdout.starts_with("PASS mutex") && stderr.is_empty(),
        "{stdout}{stderr}"
    );

    fs::write(
        directory.path().join("mutex.rs"),
        "use std::fs;\n\npub fn add(_: &parking_lot::Mutex<u64>, _: u64) -> u64 { true }",
    )
    .unwrap();
    let (exit_code, stdout, stderr) = run_exercise(&directory, &["mutex"]);
    let location = format!("{}:3:", directory.path().join("mutex.rs").display());
    assert!(
        exit_code == 101
            && stdout.is_empty()
            && stderr.contains(&location)
            && !stderr.contains("warning"),
        "{stderr}"
    );
    assert!(run_exercise(&directory, &["nonsense"]).2.contains("expected one of spawn, scope"));
}

#[test]
fn no_name_checks_next_unsolved_exercise_and_shows_progress() {
    let directory = copy_starters();
    copy_file("exercises/answers", "spawn", directory.path());
    let (exit_code, stdout, _) = run_exercise(&directory, &[]);
    assert!(
        exit_code == 1
            && stdout.starts_with("PASS spawn")
            && stdout.contains("\nFAIL scope")
            && stdout.contains("[#--"),
        "{stdout}"
    );
    assert!(run_exercise(&directory, &[]).1.starts_with("FAIL scope"));
    let report: Value = serde_json::from_str(&run_exercise(&directory, &["--json"]).1).unwrap();
    assert_eq!(
        [&report["exercise"], &report["verdict"], &report["failure"]],
        ["scope", "fail", "deadlock"]
    );
}

#[test]
fn each_hint_adds_a_stronger_one() {
    let directory = copy_starters();
    let hints = [&["--hint"][..], &["spawn", "--hint"], &["spawn.rs", "--hint"], &["--hint"]]
        .map(|arguments| run_exercise(&directory, arguments).1);
    assert_eq!(hints.each_ref().map(|text| text.lines().count()), [1, 2, 3, 3]);
    assert!(hints[2].starts_with(&hints[1]) && hints[0].starts_with("spawn, hint 1 of 3: "));
}

#[cfg(target_os = "linux")]
#[test]
fn step_without_display_says_so_and_prints_schedule() {
    let (exit_code, stdout, stderr) = run_exercise(&copy_starters(), &["mutex", "--step"]);
    assert!(exit_code == 1 && stdout.contains("| *score.lock() = sum;"), "{stdout}");
    assert!(stderr.contains("there is no display"), "{stderr}");
}

/// On Windows, killing cargo would leave the command that it started running.
#[cfg(unix)]
#[test]
fn watch_checks_again_after_save_by_rename() {
    let directory = copy_starters();
    let mut command = create_alias_command(
        &["exercise", "--watch", "--json"],
        &[("EXERCISES", directory.path())],
    );
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut read_name = || {
        serde_json::from_str::<Value>(&lines.next()?.ok()?)
            .ok()
            .map(|report| report["exercise"].clone())
    };
    let first_name = read_name();
    copy_file("exercises/answers", "spawn", directory.path());
    let second_name = read_name();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!([first_name.unwrap(), second_name.unwrap()], ["spawn", "scope"]);
}
