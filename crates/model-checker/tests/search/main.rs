//! The model checker, called as a library.

mod executor;
mod litmus;
mod random_program;
mod rc11;
mod reduction;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Mutex;

use model_checker::{Execution, ExhaustiveSearch, FailureKind, Program, ReducedSearch, RunKind};

/// The values that each thread has observed, in program order. Its real lock is not an operation.
type Log = Mutex<Vec<Vec<i64>>>;
/// A log at the end of an execution, and the name of its failure, if any.
type Outcome = (Vec<Vec<i64>>, Option<&'static str>);

/// Wraps `body` as a program. The returned function reads the latest execution's outcome.
fn record_outcomes(body: impl Fn(&Log) + 'static) -> (Program, impl Fn(&Execution) -> Outcome) {
    let current_log = Rc::new(RefCell::new(Rc::new(Log::default())));
    let program_log = current_log.clone();
    let program = Rc::new(move || {
        let log = Rc::new(Log::default());
        program_log.replace(log.clone());
        body(&log);
    });
    (program, move |execution: &Execution| {
        let failure = execution.get_failure();
        assert!(
            failure.iter().all(|failure| matches!(
                failure.kind,
                FailureKind::Deadlock | FailureKind::Livelock
            )),
            "{failure:?}"
        );
        (
            current_log.borrow().lock().unwrap().clone(),
            failure.map(|failure| failure.kind.get_name()),
        )
    })
}

/// Returns the outcomes that the reduced search finds. It ignores those of redundant executions,
/// which could hide a missing one.
fn collect_reduced_outcomes(body: impl Fn(&Log) + 'static) -> BTreeSet<Outcome> {
    let (program, get_outcome) = record_outcomes(body);
    let (mut search, mut outcomes) = (ReducedSearch::new(program), BTreeSet::new());
    while !search.is_complete() {
        if search.run_next() == RunKind::New {
            outcomes.insert(get_outcome(&search.execution));
        }
    }
    outcomes
}

/// Returns the outcomes of every schedule, or `None` if there are over `max_schedule_count`.
fn collect_all_outcomes(
    body: impl Fn(&Log) + 'static,
    max_schedule_count: usize,
) -> Option<BTreeSet<Outcome>> {
    let (program, get_outcome) = record_outcomes(body);
    let (mut search, mut outcomes) =
        (ExhaustiveSearch::new(Execution::new(program)), BTreeSet::new());
    for _ in 0..=max_schedule_count {
        let Some(execution) = search.run_next() else { return Some(outcomes) };
        outcomes.insert(get_outcome(execution));
    }
    None
}

/// Returns the seeds of a property test: `default_count` of them, times the variable `SEED_FACTOR`.
fn list_seeds(default_count: u64) -> std::ops::Range<u64> {
    0..default_count * std::env::var("SEED_FACTOR").map_or(1, |factor| factor.parse().unwrap())
}
