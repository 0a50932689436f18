//! The whole check of a program: the reduced search, random schedules, and the verdict.

use std::time::{Duration, Instant};

use super::random::RandomSearch;
use super::reduced::ReducedSearch;
use super::simplify::simplify_schedule;
use crate::executor::{Execution, Program, Step, ThreadSnapshot};
use crate::failure::{Failure, FailureKind};
use crate::schedule::Schedule;

/// A depth-first search varies the end of a schedule first. So once it has run for this many
/// executions, one in `RANDOM_INTERVAL` is random, to find a bug near the start sooner.
const RANDOM_START_COUNT: u64 = 64;
const RANDOM_INTERVAL: u64 = 32;

/// When a search gives up.
#[derive(Clone, Copy, Debug)]
pub enum Budget {
    /// After this time.
    Time(Duration),
    /// After this many steps in all, so that the verdict does not depend on the machine.
    Steps(u64),
}

/// The result of a check.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// The search finished, and no execution failed. The names are those of any threads that may
    /// still be running when `main` returns.
    Pass(Vec<String>),
    /// An execution failed.
    Fail(Box<Counterexample>),
    /// No execution failed, but the budget ran out, or else an execution exceeded the described limit.
    Incomplete(Option<String>),
}

/// A failing execution.
#[derive(Clone, Debug)]
pub struct Counterexample {
    /// What went wrong.
    pub failure: Failure,
    /// The choices that [`replay`] needs to repeat it.
    pub schedule: Schedule,
    /// The steps of that schedule.
    pub steps: Vec<Step>,
    /// The threads after those steps.
    pub threads: Vec<ThreadSnapshot>,
}

/// A verdict, and what it took.
#[derive(Clone, Debug)]
pub struct Report {
    /// The result.
    pub verdict: Verdict,
    /// How many times the search ran the program.
    pub execution_count: u64,
    /// The time of the search, without that of describing a failure.
    pub duration: Duration,
}

/// Searches the schedules of `program` until one fails, all have run, or `budget` is spent.
///
/// It does not return if a thread loops forever without any operation.
///
/// ```
/// use model_checker::facade::std::sync::atomic::{AtomicBool, Ordering::Relaxed};
/// use model_checker::facade::std::thread;
/// use model_checker::{Budget, Verdict, check};
///
/// let publish_with_relaxed = || {
///     let (data, is_ready) = (AtomicBool::new(false), AtomicBool::new(false));
///     thread::scope(|scope| {
///         scope.spawn(|| [&data, &is_ready].map(|flag| flag.store(true, Relaxed)));
///         assert!(!is_ready.load(Relaxed) || data.load(Relaxed));
///     });
/// };
/// let report = check(std::rc::Rc::new(publish_with_relaxed), Budget::Steps(1_000));
/// assert!(matches!(report.verdict, Verdict::Fail(_)));
/// ```
pub fn check(program: Program, budget: Budget) -> Report {
    let (start_time, mut execution_count, mut step_count) = (Instant::now(), 0, 0);
    let (mut reduced_search, mut random_search) =
        (ReducedSearch::new(program.clone()), RandomSearch::new());
    let (mut limit_message, mut unjoined_threads) = (None, Vec::new());
    let verdict = loop {
        execution_count += 1;
        if limit_message.is_some()
            || execution_count > RANDOM_START_COUNT && execution_count % RANDOM_INTERVAL == 0
        {
            random_search.run_next(&mut reduced_search.execution);
        } else {
            reduced_search.run_next();
        }
        let execution = &mut reduced_search.execution;
        step_count += execution.get_schedule().0.len() as u64;
        let failure = execution.get_failure().filter(|failure| {
            failure.kind != FailureKind::Limit || execution.get_probe_failure().is_none()
        });
        match failure
            .map(|failure| (execution.get_schedule().clone(), failure))
            .or_else(|| execution.get_probe_failure().cloned())
        {
            Some((_, Failure { kind: FailureKind::Limit, message, .. })) => {
                limit_message = Some(message)
            }
            Some((schedule, failure)) => {
                let duration = start_time.elapsed();
                execution.abandon();
                let verdict = Verdict::Fail(Box::new(explain_failure(program, schedule, failure)));
                return Report { verdict, execution_count, duration };
            }
            None if unjoined_threads.is_empty() => {
                unjoined_threads = execution.list_unjoined_threads()
            }
            None => {}
        }
        let is_spent = match budget {
            Budget::Time(timeout) => start_time.elapsed() >= timeout,
            Budget::Steps(max_step_count) => step_count >= max_step_count,
        };
        if reduced_search.is_complete() && limit_message.is_none() {
            break Verdict::Pass(unjoined_threads);
        } else if is_spent {
            break Verdict::Incomplete(limit_message);
        }
    };
    Report { verdict, execution_count, duration: start_time.elapsed() }
}

/// Runs `program` once: along `schedule`, and then to its end. Returns the failure, if it fails.
///
/// # Errors
///
/// Returns the index of the first choice that is impossible.
pub fn replay(program: Program, schedule: &Schedule) -> Result<Option<Counterexample>, usize> {
    let mut execution = Execution::new(program).with_tracing();
    let result = execution.replay(schedule).map(|()| {
        let (steps, threads) = (execution.get_steps().to_vec(), execution.get_threads());
        execution.finish();
        execution.get_failure().map(|failure| Counterexample {
            failure,
            schedule: schedule.clone(),
            steps,
            threads,
        })
    });
    execution.abandon();
    result
}

/// Describes `failure` by the simplified schedule or, if that fails differently, by `schedule`.
fn explain_failure(program: Program, schedule: Schedule, failure: Failure) -> Counterexample {
    let mut execution = Execution::new(program.clone());
    let simplified_schedule = simplify_schedule(&mut execution, &schedule, &failure);
    execution.abandon();
    let reproduce = |schedule: &Schedule| {
        replay(program.clone(), schedule)
            .ok()?
            .filter(|replayed| replayed.failure.kind == failure.kind)
    };
    simplified_schedule
        .as_ref()
        .and_then(reproduce)
        .or_else(|| reproduce(&schedule))
        .unwrap_or_else(|| {
            let message = format!("a replay of the schedule did not fail as it had: {failure}");
            let failure = match failure.kind {
                FailureKind::Nondeterminism => failure,
                _ => Failure::new(FailureKind::Nondeterminism, message),
            };
            Counterexample { failure, schedule, steps: Vec::new(), threads: Vec::new() }
        })
}
