//! `scores import`.

use std::fs::{self, File};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::{list_stored_scores, run_expecting_error, run_expecting_json, run_game};
use crate::create_text_variants;

const DINOSAUR_RUN_SCORES: &str =
    "Score:640 | Time:02.29 00:10:07\nScore:5120 | Time:11.30 18:00:59\n";

fn create_import_directory(bytes: &[u8]) -> TempDir {
    let directory = TempDir::new().unwrap();
    fs::write(directory.path().join("old"), bytes).unwrap();
    directory
}

fn import_twice(bytes: &[u8], options: &str) -> Value {
    let directory = create_import_directory(bytes);
    for _ in 0..2 {
        let output = run_game(directory.path(), &format!("scores import old {options}"));
        assert!(output.status.success(), "{output:?}");
    }
    run_expecting_json(directory.path(), "scores --json")
}

#[test]
fn dinosaur_run_import_preserves_timestamps_without_year() {
    let create_expected_runs = |mode| json!([{"score": 5120, "mode": mode, "time": "11.30 18:00:59"}, {"score": 640, "mode": mode, "time": "02.29 00:10:07"}]);
    for bytes in create_text_variants(DINOSAUR_RUN_SCORES) {
        assert_eq!(import_twice(&bytes, ""), create_expected_runs("easy"));
    }
    assert_eq!(
        import_twice(DINOSAUR_RUN_SCORES.as_bytes(), "--mode hard"),
        create_expected_runs("hard")
    );
}

#[test]
fn textbook_file_imports_as_classic_runs_and_skips_zero_scores() {
    let run = json!({"score": 380, "mode": "classic", "time": null});
    for bytes in create_text_variants("380,0,380\n") {
        assert_eq!(import_twice(&bytes, ""), json!([run, run]));
    }
}

#[test]
fn hand_edited_file_is_imported_without_title_and_comments() {
    let text = "Our records\n# Dad's\nScore: 4,200 | Time: 2025/7/1 8:30 | Mode: Hard\nScore：95｜Time：7.2 10:00\n";
    let expected = json!([{"score": 4200, "mode": "hard", "time": "2025.07.01 08:30:00"}, {"score": 95, "mode": "easy", "time": "07.02 10:00:00"}]);
    for text in [text, text.trim_end()] {
        assert_eq!(import_twice(text.as_bytes(), ""), expected);
    }
}

#[test]
fn invalid_line_is_reported_and_nothing_is_imported() {
    let truncated_lines =
        ["Score:12", "Score:12 | Time:11.30 18:00", "Score:12 | Time:11.30 18:00:5"];
    for invalid_line in [
        "hello\x1b[31m",
        "Score:-4 | Time:01.01 00:00:00",
        "Score:9 | Time:02.30 00:00:00",
        "1,2,3",
    ]
    .into_iter()
    .chain(truncated_lines)
    {
        let directory =
            create_import_directory(format!("{DINOSAUR_RUN_SCORES}\n{invalid_line}").as_bytes());
        let stderr = run_expecting_error(directory.path(), "scores import old");
        assert!(stderr.contains("line 4") && !stderr.contains('\x1b'), "{stderr}");
        assert_eq!(list_stored_scores(directory.path()), [0; 0]);
    }
    assert!(
        run_expecting_error(create_import_directory(b"10,20").path(), "scores import old")
            .contains("three scores")
    );
}

#[test]
fn import_file_over_64_mib_is_rejected() {
    let directory = TempDir::new().unwrap();
    File::create(directory.path().join("old")).unwrap().set_len((64 << 20) + 1).unwrap();
    assert!(run_expecting_error(directory.path(), "scores import old").contains("64 MiB"));
}
