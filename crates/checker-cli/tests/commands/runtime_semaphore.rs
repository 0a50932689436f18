//! The source of the runtime's semaphore, which wakes every actor, under every schedule.

use std::time::Duration;

use checker_cli::{Outcome, Verdict};

use crate::check_text;

const SEMAPHORE_SOURCE: &str = include_str!("../../../runtime/src/semaphore.rs");
const PRECISE_WAIT_SOURCE: &str = include_str!("../../../runtime/src/precise_wait.rs");

/// Two threads add a permit each. The owner waits once with a deadline, and then without one.
const MAIN_SOURCE: &str = "fn main() {
    let semaphore = semaphore::Semaphore::default();
    std::thread::scope(|scope| {
        scope.spawn(|| semaphore.add_permit());
        scope.spawn(|| semaphore.add_permit());
        let deadline = std::time::Instant::now() + std::time::Duration::from_millis(10);
        let taken_count = usize::from(semaphore.take_permit(Some(deadline)));
        for _ in taken_count..2 {
            assert!(semaphore.take_permit(None));
        }
    });
    assert!(!semaphore.has_permit());
}";

fn check_semaphore(source: &str) -> Outcome {
    let modules =
        format!("mod semaphore {{ {source} }} mod precise_wait {{ {PRECISE_WAIT_SOURCE} }}");
    check_text(&(modules + MAIN_SOURCE), Duration::from_mins(5))
}

#[test]
fn owner_takes_each_permit_exactly_once() {
    let outcome = check_semaphore(SEMAPHORE_SOURCE);
    assert_eq!(outcome.verdict, Verdict::Pass, "{}", outcome.format_report());
}

#[test]
fn semaphore_without_notification_deadlocks() {
    let outcome = check_semaphore(&SEMAPHORE_SOURCE.replace("self.permit_added.notify_one();", ""));
    assert_eq!(outcome.failure.as_deref(), Some("deadlock"), "{}", outcome.format_report());
}
