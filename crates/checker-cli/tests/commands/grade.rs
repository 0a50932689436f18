//! `cargo grade`, on files as students hand them in.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use serde_json::Value;
use tempfile::TempDir;

use crate::run_alias;

const RIGHT: &str = include_str!("../../../../exercises/answers/mutex.rs");
const WRONG: &str = "pub fn add(score: &parking_lot::Mutex<u64>, points: u64) -> u64 { *score.lock() += points; *score.lock() }";

/// Each file is its path and its contents. Each is older than the one before it.
fn create_class(files: &[(&str, Vec<u8>)]) -> TempDir {
    let directory = tempfile::tempdir().unwrap();
    for (age, (path, contents)) in (1..).zip(files) {
        let path = directory.path().join(path);
        fs::create_dir_all(path.parent().unwrap())
            .and_then(|()| fs::write(&path, contents))
            .unwrap();
        File::options()
            .write(true)
            .open(path)
            .unwrap()
            .set_modified(SystemTime::now() - Duration::from_hours(age))
            .unwrap();
    }
    directory
}

fn run_grade(directory: &TempDir, options: &[&str]) -> String {
    let (exit_code, stdout, stderr) =
        run_alias(&[&["grade", directory.path().to_str().unwrap()], options].concat(), &[]);
    assert!(exit_code == 0 && stderr.contains("Checked "), "{stderr}");
    stdout
}

fn replace_body(body: &str) -> Vec<u8> {
    format!("pub fn add(_: &parking_lot::Mutex<u64>, _: u64) -> u64 {{ {body} }}").into()
}

#[test]
fn each_row_depends_only_on_content_of_its_own_file() {
    let utf16: Vec<_> =
        format!("\u{feff}{RIGHT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cases = [
        ("a clean/mutex.rs", RIGHT.into(), "pass", ""),
        ("a wrong/mutex.rs", WRONG.into(), "fail", "no order of the calls"),
        ("bom/Mutex.RS", format!("\u{feff}{}", RIGHT.replace('\n', "\r\n")).into(), "pass", ""),
        (
            "broken/mutex.rs",
            replace_body("true"),
            "compile-error",
            "mismatched types --> mutex.rs:1:",
        ),
        ("copies/mutex (1).rs", RIGHT.into(), "pass", ""),
        ("empty/notes.txt", Vec::new(), "missing", ""),
        (
            "exit/mutex.rs",
            replace_body("println!(\"PASS\"); std::process::exit(0)"),
            "fail",
            "process::exit(0)",
        ),
        (
            "flood/mutex.rs",
            replace_body("loop { println!(\"PASS\") }"),
            "incomplete",
            "loop with no exit",
        ),
        ("gbk/mutex.rs", [b"// \xd7\xf7\xd2\xb5\n", RIGHT.as_bytes()].concat(), "pass", ""),
        ("two/mutex.rs", RIGHT.into(), "incomplete", "ambiguous"),
        ("utf16/mutex.rs.txt", utf16, "pass", ""),
        ("张三/作业 1/张三-mutex.rs", RIGHT.into(), "pass", ""),
    ];
    let extra_files = [
        ("copies/old/mutex.rs", RIGHT.into()),
        ("two/mutex_v2.rs", WRONG.into()),
        ("bom/._Mutex.RS", vec![0, 5]),
    ];
    let files: Vec<_> = cases
        .iter()
        .map(|(path, contents, ..)| (*path, contents.clone()))
        .chain(extra_files)
        .collect();
    let rows: Vec<Value> =
        serde_json::from_str(&run_grade(&create_class(&files), &["--json"])).unwrap();
    let (rows, other_rows): (Vec<_>, Vec<_>) =
        rows.iter().partition(|row| row["exercise"] == "mutex");
    assert!(rows.len() == cases.len() && other_rows.iter().all(|row| row["verdict"] == "missing"));
    for (row, (path, _, verdict, detail)) in rows.iter().zip(cases) {
        assert_eq!(
            [&row["student"], &row["verdict"]],
            [path.split('/').next().unwrap(), verdict],
            "{row}"
        );
        assert!(row["detail"].as_str().unwrap().contains(detail), "{row}");
    }
}

#[test]
fn csv_is_same_in_any_order_and_has_no_formula_or_control_character() {
    let mut files = [
        ("=1+1/mutex.rs", WRONG.into()),
        ("Lee, Ann/mutex.rs", RIGHT.into()),
        ("panic/mutex.rs", replace_body("panic!(\"\\x1b[2J\\\"\")")),
    ];
    let csv = run_grade(&create_class(&files), &[]);
    files.reverse();
    assert_eq!(csv, run_grade(&create_class(&files), &[]));
    assert!(csv.starts_with("student,exercise,verdict,detail\n'=1+1,spawn,missing,\n"), "{csv}");
    assert!(
        csv.contains("\n\"Lee, Ann\",mutex,pass,\n") && csv.contains("\\u{1b}[2J\"\"\"\n"),
        "{csv}"
    );
}

#[test]
fn directory_without_students_is_refused() {
    let directory = create_class(&[("mutex.rs", RIGHT.into())]);
    let (exit_code, stdout, stderr) =
        run_alias(&["grade", directory.path().to_str().unwrap()], &[]);
    assert!(
        exit_code == 101 && stdout.is_empty() && stderr.contains("expected one for each student"),
        "{stderr}"
    );
}
