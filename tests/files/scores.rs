//! `score.txt`: every valid run is read, and no invalid line is read as a run.

use std::fs;

use dino_run::internal::model::{RunDuration, StoredRun, Timestamp};
use dino_run::internal::storage::{LineErrors, ScoreFile, ScoreLine};
use proptest::prelude::*;
use rules::{CourseOrigin, GameSpeed, Mode};
use serde_json::json;
use tempfile::TempDir;

use crate::common::{
    create_proptest_config, list_stored_scores, read_score_file, run_expecting_json, run_game,
};
use crate::create_text_variants;

/// Every line format that a released version has written. Later versions must read them all.
const SCORE_FILE_TEXT: &str = "Score:950 | Time:2027.01.02 09:05:00 | Mode:hard\nScore:7310 | Time:02.29 23:59:59 | Mode:easy\nScore:260 | Mode:classic\n";

const SAMPLE_RUN: StoredRun = StoredRun::from_points(Mode::Easy, 40);

fn create_score_file(bytes: &[u8]) -> (TempDir, ScoreFile) {
    let directory = TempDir::new().unwrap();
    let file = ScoreFile::from_speed(directory.path(), GameSpeed::Normal);
    fs::write(&file.path, bytes).unwrap();
    (directory, file)
}

#[test]
fn json_lists_every_run_by_descending_score() {
    let (directory, _) = create_score_file(SCORE_FILE_TEXT.as_bytes());
    let hard_run = json!({"score": 950, "mode": "hard", "time": "2027.01.02 09:05:00"});
    let all_runs = json!([{"score": 7310, "mode": "easy", "time": "02.29 23:59:59"}, hard_run, {"score": 260, "mode": "classic", "time": null}]);
    assert_eq!(run_expecting_json(directory.path(), "scores --json"), all_runs);
    assert_eq!(
        run_expecting_json(directory.path(), "scores --json --mode hard"),
        json!([hard_run])
    );
}

#[test]
fn score_file_loads_and_appends_in_every_text_variant() {
    for bytes in create_text_variants(SCORE_FILE_TEXT) {
        let (directory, file) = create_score_file(&bytes);
        file.append_runs(&[SAMPLE_RUN]).unwrap();
        assert!(fs::read(&file.path).unwrap().starts_with(&bytes));
        assert_eq!(list_stored_scores(directory.path()), [7310, 950, 260, 40]);
    }
}

#[test]
fn truncated_line_is_rejected_and_does_not_corrupt_next_line() {
    for line in SCORE_FILE_TEXT.lines() {
        for length in 1..line.len() {
            let (directory, file) = create_score_file(&line.as_bytes()[..length]);
            assert_eq!(read_score_file(directory.path()).0, []);
            file.append_runs(&[SAMPLE_RUN]).unwrap();
            let (runs, line_errors) = read_score_file(directory.path());
            assert_eq!((runs, line_errors.count), (vec![SAMPLE_RUN], 1));
        }
    }
}

#[test]
fn large_file_with_cr_line_endings_is_read_in_full() {
    let (runs, line_errors) =
        read_score_bytes(SCORE_FILE_TEXT.replace('\n', "\r").repeat(20_000).as_bytes());
    assert_eq!((runs.len(), line_errors.count), (60_000, 0));
}

#[test]
#[cfg(unix)]
fn run_is_appended_to_new_file_if_replaced_during_lock_wait() {
    use std::io::BufRead;
    let (directory, file) = create_score_file(b"Score:10 | Mode:easy\n");
    let locked_file = fs::File::open(&file.path).unwrap();
    locked_file.lock().unwrap();
    fs::write(directory.path().join("old"), "0,0,70").unwrap();
    let mut command = crate::common::create_command(directory.path(), "scores import old");
    let mut child = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
    let first_warning = std::io::BufReader::new(child.stderr.take().unwrap()).lines().next();
    assert!(first_warning.unwrap().unwrap().contains("waiting"));
    fs::write(directory.path().join("edited"), "Score:11 | Mode:easy\n").unwrap();
    fs::rename(directory.path().join("edited"), &file.path).unwrap();
    drop(locked_file);
    assert!(child.wait().unwrap().success());
    assert_eq!(list_stored_scores(directory.path()), [70, 11]);
}

#[test]
fn invalid_bytes_are_reported_by_line_number_and_preserved() {
    let bytes =
        [SCORE_FILE_TEXT.as_bytes(), b"\x1b[2J\xff\xfe\0\x07\nScore:5 | Mode:easy\n"].concat();
    let (directory, file) = create_score_file(&bytes);
    assert_eq!(list_stored_scores(directory.path()), [7310, 950, 260, 5]);
    let stderr = String::from_utf8(run_game(directory.path(), "scores").stderr).unwrap();
    assert!(stderr.contains("line 4") && !stderr.trim_end().contains(char::is_control), "{stderr}");
    assert_eq!(fs::read(&file.path).unwrap(), bytes);
}

#[test]
fn concurrent_appends_lose_no_runs() {
    let (directory, file) = create_score_file(b"Score:12");
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..25).for_each(|_| file.append_runs(&[SAMPLE_RUN]).unwrap()));
        }
    });
    assert_eq!(read_score_file(directory.path()).0, [SAMPLE_RUN; 100]);
}

#[test]
fn score_and_time_parse_in_hand_edited_formats() {
    let end_timestamp =
        Some(Timestamp { year: Some(2026), month: 3, day: 9, hour: 21, minute: 5, second: 0 });
    let run = StoredRun { end_timestamp, ..StoredRun::from_points(Mode::Hard, 1_234_560) };
    let format_line =
        |score, end_timestamp| format!("Score: {score} | Time: {end_timestamp} | Mode: Hard");
    let scores = ["1,234,560", "1.234.560", "1 234 560", "1\u{202f}234\u{202f}560", "1'234'560"];
    let times = [
        "2026-03-09 21:05",
        "2026/3/9 21:05:00",
        "2026-03-09T21:05:00",
        "2026.3.9, 9:05 PM",
        "2026年3月9日 21:05",
        "20260309 21:05",
    ];
    let other_lines = [
        "Score：１２３４５６０ ｜ Time：2026．03．09　21：05 ｜ Mode：hard".to_owned(),
        "Mode: hard | Score: 1234560 | Time: 2026.03.09 21:05 # what a day".to_owned(),
    ];
    let lines = scores.map(|score| format_line(score, times[0])).into_iter();
    for line in lines
        .chain(times.map(|end_timestamp| format_line("1234560", end_timestamp)))
        .chain(other_lines)
    {
        let text = format!(
            "My best runs of 1999\n2027年最佳成绩\nSaved 2026-10-19 21:05\n======\n\n# from a photo\n{line}\r# the end"
        );
        assert_eq!(read_score_bytes(text.as_bytes()), (vec![run], LineErrors::default()), "{line}");
    }
}

#[test]
fn course_and_duration_parse_in_hand_edited_formats() {
    let (course, duration) =
        (Some((482_913, CourseOrigin::Chosen)), Some(RunDuration { ms: 83_400 }));
    for fields in [
        "Course:482913 chosen | Duration:1:23.40",
        "duration: 83,4 | course: j482913",
        "Course:J482913  Chosen|Duration:01:23.4",
    ] {
        let run = StoredRun { course, duration, ..StoredRun::from_points(Mode::Journey, 5) };
        assert_eq!(
            read_score_bytes(format!("Score:5 | {fields} | Mode:journey").as_bytes()).0,
            [run]
        );
    }
}

#[test]
fn malformed_score_is_reported_even_in_title_position() {
    for line in [
        "Scor 1200",
        "Score 2050 easy",
        "2050 hard",
        "Best of 2027: 4500",
        "2010,20,30",
        "12340 hard",
        "Score: lots",
        "Score:12 | Course:H12 chosen | Mode:journey",
        "Score:12,34 | Mode:easy",
        "Score:1,234.567 | Mode:easy",
        "Score:0.125 | Mode:easy",
        "Score:1 | Score:2 | Mode:easy",
        "Score:12 | Time:01/02/2026 21:05 | Mode:easy",
        "Score:12 | Time:01/02 21:05 | Mode:easy",
        "Score:12 | Time:2026-02-30 21:05 | Mode:easy",
    ] {
        let (runs, line_errors) =
            read_score_bytes(format!("# mine\n{line}\n{SCORE_FILE_TEXT}").as_bytes());
        assert_eq!(
            (runs.len(), line_errors.count, line_errors.first_errors[0].line_number),
            (3, 1, 2),
            "{line}"
        );
    }
}

fn read_score_bytes(bytes: &[u8]) -> (Vec<StoredRun>, LineErrors) {
    read_score_file(create_score_file(bytes).0.path())
}

fn generate_run() -> impl Strategy<Value = StoredRun> {
    let timestamp = (prop::option::of(0..=9_999i16), 1..=12i8, 1..=28i8, 0..24i8, 0..60i8, 0..60i8);
    let timestamp = timestamp.prop_map(|(year, month, day, hour, minute, second)| Timestamp {
        year,
        month,
        day,
        hour,
        minute,
        second,
    });
    let course = prop::option::of((any::<u64>(), prop::sample::select(&CourseOrigin::ALL[..])));
    let duration = prop::option::of(
        (0..100_000_000u64).prop_map(|hundredths| RunDuration { ms: 10 * hundredths }),
    );
    (
        any::<u64>(),
        prop::sample::select(&Mode::ALL[..]),
        prop::option::of(timestamp),
        course,
        duration,
    )
        .prop_map(|(points, mode, end_timestamp, course, duration)| StoredRun {
            points,
            mode,
            end_timestamp,
            course,
            duration,
        })
}

proptest! {
    #![proptest_config(create_proptest_config(500))]

    #[test]
    fn any_run_parses_after_arbitrary_bytes(run in generate_run(), random_bytes in prop::collection::vec(any::<u8>(), 0..60)) {
        let bytes = [b"x", &random_bytes[..], b"\n", ScoreLine::format_run(run).as_bytes()].concat();
        prop_assert_eq!(read_score_bytes(&bytes).0, [run]);
    }

    #[test]
    fn corrupt_line_yields_one_run_or_one_error(run in generate_run(), offset in 0..25usize, insertion in "[-+0-9.:| é]{1,4}") {
        let mut line = ScoreLine::format_run(run);
        line.insert_str(line.len().saturating_sub(offset * 2), &insertion);
        let (runs, line_errors) = read_score_bytes(line.as_bytes());
        prop_assert_eq!(runs.len() + line_errors.count, 1);
    }
}
