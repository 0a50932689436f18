//! Each program in `tests/programs` gets the verdict that its directory and its header name.

use std::time::Duration;

use checker_cli::{CheckOptions, SourceFile, Sources, Verdict};

use crate::{assert_runs_natively, check_program, list_files};

/// Compiled only so that the linter sees them.
#[allow(dead_code, unsafe_code)]
#[path = "../programs"]
mod linted {
    mod pass {
        automod::dir!("tests/programs/pass");
    }

    mod fail {
        automod::dir!("tests/programs/fail");
    }
}

fn create_options(schedule: Option<String>) -> CheckOptions {
    CheckOptions { timeout: Some(Duration::from_mins(5)), schedule, shows_output: false }
}

#[test]
fn right_programs_pass_in_checker_and_on_real_libraries() {
    assert!(list_files("programs/pass").len() >= 30);
    for path in list_files("programs/pass") {
        let program = SourceFile::read(&path).unwrap();
        let outcome = check_program(&program, &create_options(None));
        assert_eq!(
            outcome.verdict,
            Verdict::Pass,
            "{}\n{}",
            path.display(),
            outcome.format_report()
        );
        assert_runs_natively(&Sources {
            root: &program,
            modules: Vec::new(),
            suffix: "",
            optimization_level: 0,
        })
        .unwrap();
    }
}

#[test]
fn wrong_programs_fail_with_expected_kind_and_their_schedules_replay() {
    assert!(list_files("programs/fail").len() >= 30);
    for path in list_files("programs/fail") {
        let program = SourceFile::read(&path).unwrap();
        let expected_kind =
            program.text.lines().find_map(|line| line.strip_prefix("//! failure: "));
        let outcome = check_program(&program, &create_options(None));
        assert_eq!(
            (outcome.verdict, outcome.failure.as_deref()),
            (Verdict::Fail, expected_kind),
            "{}\n{}",
            path.display(),
            outcome.format_report()
        );
        let replayed = check_program(&program, &create_options(outcome.schedule.clone()));
        assert_eq!(
            (replayed.verdict, replayed.format_report()),
            (Verdict::Fail, outcome.format_report()),
            "{}",
            path.display()
        );
    }
}
