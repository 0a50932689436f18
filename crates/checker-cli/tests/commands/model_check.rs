//! `cargo model-check`: its output, its exit statuses, and programs that misbehave.

use std::time::Duration;

use checker_cli::Verdict;
use serde_json::{Value, json};

use crate::{check_text, run_alias};

fn run_model_check(path: &str, options: &[&str]) -> (i32, String, String) {
    run_alias(&[&["model-check", path], options].concat(), &[])
}

#[test]
fn stale_load_names_store_that_it_read_and_store_that_it_missed() {
    let (exit_code, stdout, _) = run_model_check(
        "crates/checker-cli/tests/programs/fail/table_message_passing_relaxed.rs",
        &[],
    );
    let row = stdout.lines().find(|line| line.contains("STALE")).unwrap();
    assert!(row.contains("| assert_eq!(DATA.load(Relaxed), 42);"), "{row}");
    assert!(
        row.contains("reads the initial 0, and misses the 42 that thread 1 stored at "),
        "{row}"
    );
    assert_eq!(exit_code, 1);
}

#[test]
fn deadlock_names_each_waiter_its_lock_and_that_lock_holder() {
    let program = "use parking_lot::Mutex;
        static LEFT: Mutex<()> = Mutex::new(());
        static RIGHT: Mutex<()> = Mutex::new(());
        fn main() {
            std::thread::spawn(|| drop((RIGHT.lock(), LEFT.lock())));
            drop((LEFT.lock(), RIGHT.lock()));
        }";
    let expected = "main waits to lock RIGHT@3 (held by thread 1); thread 1 waits to lock LEFT@2 (held by main)";
    let text = check_text(program, Duration::from_mins(1)).format_report();
    assert!(text.ends_with(expected), "{text}");
}

#[test]
fn json_is_one_line_whatever_the_program_prints() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("作业 1.rs");
    for (text, expected_code, expected) in [
        (
            "\u{feff}#![forbid(unsafe_code)]\r\nfn main() { println!(\"FAIL\") }",
            0,
            json!(["pass", null, 1]),
        ),
        (
            "fn main() { println!(\"PASS\"); panic!(\"\\x1b[2J\\\"\") }",
            1,
            json!(["fail", "panic", 1]),
        ),
        ("fn main() -> Result<(), u8> { Err(3) }", 1, json!(["fail", "exit", 1])),
        ("fn main() { missing() }", 101, json!(["compile-error", null, null])),
    ] {
        std::fs::write(&path, text).unwrap();
        let (exit_code, stdout, stderr) = run_model_check(path.to_str().unwrap(), &["--json"]);
        let report: Value = serde_json::from_str(&stdout).unwrap();
        assert_eq!((exit_code, stdout.lines().count()), (expected_code, 1), "{stderr}");
        assert_eq!(json!([report["verdict"], report["failure"], report["executions"]]), expected);
        assert!(!report["report"].as_str().unwrap().contains('\x1b'));
    }
}

#[test]
fn bad_arguments_are_refused_with_their_cause() {
    let program = "crates/checker-cli/tests/programs/pass/table_spin_lock.rs";
    for (path, option, expected) in [
        ("missing.rs", "--json", "cannot read missing.rs"),
        ("docs", "--json", "not a regular file"),
        (program, "--timeout=0", "expected a number of seconds"),
        (program, "--schedule=a", "expected THREAD"),
        (program, "--schedule=1,9", "step 2 is impossible"),
    ] {
        let (exit_code, stdout, stderr) = run_model_check(path, &[option]);
        assert!(exit_code > 1 && stdout.is_empty() && stderr.contains(expected), "{stderr}");
    }
}

#[test]
fn program_that_never_finishes_normally_does_not_pass() {
    let (short, long) = (Duration::from_millis(300), Duration::from_mins(5));
    for (body, timeout, verdict, failure) in [
        ("loop {}", short, Verdict::Incomplete, "timeout"),
        ("loop { println!(\"PASS\") }", short, Verdict::Incomplete, "timeout"),
        ("loop { std::thread::yield_now() }", long, Verdict::Fail, "livelock"),
        (
            "fn recurse(depth: u64) -> u64 { std::hint::black_box(recurse(depth + 1)) + 1 } recurse(0);",
            long,
            Verdict::Fail,
            "crash",
        ),
        (
            "loop { std::hint::black_box(vec![1u8; 1 << 20].leak()); }",
            long,
            Verdict::Incomplete,
            "limit",
        ),
        ("std::process::exit(0)", long, Verdict::Fail, "exit"),
        ("unsafe extern \"C\" { safe fn exit(code: i32); } exit(0)", long, Verdict::Fail, "crash"),
        (
            "static mut COUNT: u8 = 0; unsafe { COUNT = 1 }",
            long,
            Verdict::Incomplete,
            "unsupported",
        ),
        (
            "struct Count(std::cell::Cell<u8>); unsafe impl Sync for Count {} static COUNT: Count = Count(std::cell::Cell::new(0)); COUNT.0.set(1)",
            long,
            Verdict::Incomplete,
            "unsupported",
        ),
    ] {
        let outcome = check_text(&format!("fn main() {{ {body} }}"), timeout);
        assert_eq!(
            (outcome.verdict, outcome.failure.as_deref()),
            (verdict, Some(failure)),
            "{body}\n{}",
            outcome.format_report()
        );
    }
}

#[test]
fn program_past_a_limit_is_incomplete() {
    for body in [
        "for _ in 0..70 { std::thread::spawn(|| {}); }",
        "let mutex = parking_lot::Mutex::new(0u64); loop { *mutex.lock() += 1 }",
    ] {
        assert_eq!(
            check_text(&format!("fn main() {{ {body} }}"), Duration::from_millis(500)).verdict,
            Verdict::Incomplete,
            "{body}"
        );
    }
}

#[test]
fn bug_in_program_too_large_to_search_is_found_by_random_schedules() {
    let program = "use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
        fn main() {
            let (first, busy) = (AtomicU32::new(0), AtomicU32::new(0));
            std::thread::scope(|scope| for id in 1..=4 {
                let (first, busy) = (&first, &busy);
                scope.spawn(move || {
                    let _ = first.compare_exchange(0, id, SeqCst, SeqCst);
                    (0..20).for_each(|_| _ = busy.fetch_add(1, SeqCst));
                });
            });
            assert_ne!(first.into_inner(), 4);
        }";
    assert_eq!(check_text(program, Duration::from_mins(5)).failure.as_deref(), Some("panic"));
}

#[test]
fn primitive_that_is_not_modelled_does_not_compile() {
    for expression in [
        "parking_lot::ReentrantMutex::new(0)",
        "crossbeam_channel::Select::new().ready()",
        "std::sync::atomic::AtomicU8::new(0).as_ptr()",
    ] {
        assert_eq!(
            check_text(&format!("fn main() {{ {expression}; }}"), Duration::from_mins(1)).verdict,
            Verdict::CompileError
        );
    }
}

#[test]
fn threads_that_outlive_main_are_listed() {
    let outcome = check_text(
        "fn main() { std::thread::spawn(|| loop { std::thread::park() }); }",
        Duration::from_mins(1),
    );
    assert_eq!(
        (outcome.verdict, &*outcome.format_report()),
        (Verdict::Pass, "Still running when `main` returns: thread 1.")
    );
}
