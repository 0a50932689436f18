//! Files from released versions load without loss, and their runs keep their digests.

use std::fs;
use std::path::{Path, PathBuf};

use dino_run::internal::model::{
    Bindings, Control, Language, Settings, Size, Volume, WindowPlacement,
};
use dino_run::internal::storage::{GhostDirectory, SettingsFile, SolvedLabsFile, format_ghost};

use crate::common::{run_expecting_json, run_game};

/// Each fixture directory's name, and the run count of its `runs.txt`.
const RELEASED_VERSIONS: [(&str, usize); 2] = [("0.1.0", 12), ("5f1f989", 8)];

/// The directory is checked in, so tests must not write to it.
fn get_fixture_directory(version: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files/released").join(version)
}

#[test]
fn released_scores_load_without_loss() {
    for directory in RELEASED_VERSIONS.map(|(version, _)| get_fixture_directory(version)) {
        let output = run_game(&directory, "scores --json");
        assert_eq!(output.stdout, fs::read(directory.join("scores.json")).unwrap());
        assert_eq!(output.stderr, b"");
    }
}

#[test]
fn released_settings_load_without_loss() {
    let load_settings = |version| {
        SettingsFile::from_data_directory(&get_fixture_directory(version)).load_settings()
    };
    let settings = Settings {
        music: Volume::from_clamped(5),
        effects: Volume::from_clamped(10),
        muted: true,
        slow_mode: true,
        warning_tones: true,
        language: Some(Language::Chinese),
        ..Settings::default()
    };
    assert_eq!(load_settings("0.1.0"), (settings, vec![]));

    let mut bindings = Bindings::default();
    for (control, key_name) in Control::ALL.into_iter().zip(["/", "Shift", "P", "S", "[", ";"]) {
        bindings.bind_keys(control, &[key_name.parse().unwrap()]);
    }
    let window_size = Some(Size { width: 1_000, height: 500 });
    let window = WindowPlacement { full_screen: true, window_size, ..WindowPlacement::default() };
    assert_eq!(
        load_settings("5f1f989"),
        (Settings { reduce_motion: true, bindings, window, ..settings }, vec![])
    );
}

#[test]
fn released_ghosts_and_solved_labs_load_without_loss() {
    let directory = get_fixture_directory("5f1f989");
    let ghost_directory = GhostDirectory::from_data_directory(&directory);
    for course in ["E5", "H183965", "J20270107", "J771344"] {
        let ghost = ghost_directory.read_course(course.parse().unwrap()).best_ghost.unwrap();
        let text =
            fs::read_to_string(ghost_directory.get_path().join(format!("{course}.ghost"))).unwrap();
        assert_eq!(format_ghost(&ghost), text);
    }
    assert_eq!(
        SolvedLabsFile::from_data_directory(&directory).load_lab_names().unwrap(),
        ["lost-update", "torn"]
    );
}

#[test]
fn released_runs_give_the_same_digests_on_both_engines() {
    for (version, run_count) in RELEASED_VERSIONS {
        let directory = get_fixture_directory(version);
        let runs = fs::read_to_string(directory.join("runs.txt")).unwrap();
        let lines: Vec<_> = runs.lines().collect();
        assert_eq!(lines.len(), 2 * run_count);
        for [command, expected] in lines.as_chunks().0 {
            for engine in ["threads", "single"] {
                let mut result =
                    run_expecting_json(&directory, &format!("{command} --engine {engine}"));
                // Those versions had no such key.
                result.as_object_mut().unwrap().remove("rescue_keys");
                assert_eq!(result.to_string(), *expected, "{command}");
            }
        }
    }
}
