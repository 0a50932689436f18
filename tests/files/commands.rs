//! `simulate`, and the errors for invalid arguments.

use std::fs::File;
use std::io::BufReader;

use serde_json::json;
use tempfile::TempDir;

use crate::common::{
    create_command, list_stored_scores, run_expecting_error, run_expecting_json, run_game,
};

#[test]
fn simulate_prints_same_result_on_both_engines_and_stores_nothing() {
    let directory = TempDir::new().unwrap();
    let run_simulation = |options: &str| {
        run_expecting_json(directory.path(), &format!("simulate --mode classic --seed 1 {options}"))
    };
    let mut result = run_simulation("");
    assert_eq!(result, run_simulation("--engine single"));
    assert_eq!(result, run_simulation("--chaos 9"));
    result["digest"].take();
    let rescue_keys = result.as_object_mut().unwrap().remove("rescue_keys").unwrap();
    let rescued_result =
        run_simulation(&format!("--keys {} --ticks 220", rescue_keys.as_str().unwrap()));
    assert_eq!((&rescued_result["ticks"], rescued_result.get("rescue_keys")), (&json!(220), None));
    assert_eq!(
        result,
        json!({"ticks": 175, "score": 60, "speed": 4, "crashed_into": "stone", "digest": null})
    );
    let jump_result = run_simulation("--keys 155+jump,156-jump --ticks 200");
    assert_eq!((&jump_result["ticks"], &jump_result["crashed_into"]), (&json!(200), &json!(null)));
    assert_eq!(list_stored_scores(directory.path()), [0; 0]);
}

#[test]
fn screenshot_shows_last_tick() {
    let directory = TempDir::new().unwrap();
    let capture_screenshot = |engine: &str| {
        run_expecting_json(
            directory.path(),
            &format!(
                "simulate --mode easy --seed 1 --ticks 300 --engine {engine} --screenshot a.png"
            ),
        );
        let mut reader =
            png::Decoder::new(BufReader::new(File::open(directory.path().join("a.png")).unwrap()))
                .read_info()
                .unwrap();
        let mut bytes = vec![0; 800 * 300 * 3];
        reader.next_frame(&mut bytes).unwrap();
        bytes
    };
    assert_eq!(capture_screenshot("single")[..3], [193, 233, 255]);
    assert!(capture_screenshot("single") == capture_screenshot("threads"));
}

#[test]
fn invalid_arguments_are_rejected_with_cause() {
    let directory = TempDir::new().unwrap();
    for (arguments, expected) in [
        ("--mode medium", "easy, hard, classic"),
        ("--scale 0", "'0' for '--scale <N>': expected 1 to 16"),
        ("--scale -1", "'-1' for '--scale <N>': expected 1 to 16"),
        ("--seed J5", "use --mode journey --seed 5"),
        ("--mode hard scores", "--mode hard: invalid before `scores`"),
        ("--overlay scores", "--overlay: invalid before `scores`"),
        ("simulate --mode easy --seed 1 --ticks 0", "'0' for '--ticks <N>': expected 1 to"),
        ("simulate --mode easy --seed 1 --chaos x", "'x' for '--chaos <SEED>': expected 0 to"),
        ("simulate --mode easy", "--seed"),
        ("simulate --mode easy --seed 1 --keys 5+fly", "\"5+fly\", the key must be jump or duck"),
        ("simulate --mode easy --seed 1 --keys 0+jump", "counting from 1"),
        (
            "simulate --mode easy --seed 1 --engine single --chaos 1",
            "--chaos 1: invalid with --engine single",
        ),
        ("simulate --mode easy --seed 1 --trace no/such/file", "--trace no/such/file"),
        ("scores import absent.txt", "absent.txt"),
        ("lab nonsense", "lock-order"),
    ] {
        let stderr = run_expecting_error(directory.path(), arguments);
        assert!(stderr.contains(expected), "{arguments}: {stderr}");
    }
    assert_eq!(
        run_game(directory.path(), "--version").stdout,
        format!("dino-run {}\n", env!("CARGO_PKG_VERSION")).as_bytes()
    );
}

#[test]
fn regular_file_is_rejected_as_data_directory() {
    let directory = TempDir::new().unwrap();
    std::fs::write(directory.path().join("plain"), "").unwrap();
    let stderr = run_expecting_error(directory.path(), "scores --data-dir plain");
    assert!(stderr.contains("--data-dir plain: is a file"), "{stderr}");
}

#[test]
#[cfg(target_os = "linux")]
fn missing_display_prints_one_line_suggesting_simulate() {
    let stderr = run_expecting_error(TempDir::new().unwrap().path(), "");
    assert!(stderr.lines().count() == 1 && stderr.contains("simulate"), "{stderr}");
}

#[test]
fn closed_stdout_pipe_does_not_panic() {
    let directory = TempDir::new().unwrap();
    for arguments in ["scores", "scores --json", "lab", "--help", "simulate --mode easy --seed 1"] {
        let (_, closed_pipe) = std::io::pipe().unwrap();
        let output =
            create_command(directory.path(), arguments).stdout(closed_pipe).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{arguments}");
    }
}
