//! The entry point of the process in which a program is checked, and its limits.
//!
//! It reads one `Request` as JSON from standard input. The program may print anything, so the
//! response goes to a file.

mod allocator;

use std::fmt::Debug;
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use model_checker::{
    Budget, Counterexample, FailureKind, Program, Schedule, Verdict, fail_execution,
};
use serde::Deserialize;
use serde_json::{Value, json};

/// The search stops at this share of its timeout, so that its last execution can end before that.
const SEARCH_TIME_SHARE: f64 = 0.9;
/// With no timeout, the limit on each case's search, and on the time of one execution.
const MAX_STEP_COUNT: u64 = 20_000_000;
const EXECUTION_TIMEOUT: Duration = Duration::from_secs(4);

static REQUEST: OnceLock<(Request, Instant)> = OnceLock::new();
/// The calls to the program, for the watchdog.
static CALL_COUNT: AtomicU64 = AtomicU64::new(0);

#[derive(Deserialize)]
struct Request {
    response_path: String,
    timeout_seconds: Option<f64>,
    /// The index of the only case to run.
    case: Option<usize>,
    /// A schedule to replay, instead of a search.
    schedule: Option<String>,
    /// Whether to respond with the state after `schedule`, instead of a verdict.
    #[serde(default)]
    inspect: bool,
}

/// A one-line description, which may be empty, and the function to check.
pub type TestCase = (&'static str, fn());

/// Defines the process's entry point, in a crate that has `#![no_main]`.
#[macro_export]
macro_rules! define_entry_point {
    ($cases:expr) => {
        #[unsafe(export_name = "main")]
        extern "C" fn __checker_entry_point() -> i32 {
            $crate::run_cases($cases)
        }
    };
}

/// What a `main` function can return.
pub trait MainResult {
    /// Fails the execution unless `self` means success.
    fn require_success(self);
}

impl MainResult for () {
    fn require_success(self) {}
}

impl MainResult for ! {
    fn require_success(self) {}
}

impl MainResult for ExitCode {
    fn require_success(self) {
        if self != Self::SUCCESS {
            fail_execution(FailureKind::Exit, "`main` returned a failing exit code".into());
        }
    }
}

impl<T: MainResult, E: Debug> MainResult for Result<T, E> {
    fn require_success(self) {
        match self {
            Ok(value) => value.require_success(),
            Err(error) => {
                fail_execution(FailureKind::Exit, format!("`main` returned Err({error:?})"))
            }
        }
    }
}

/// Checks `cases` in order, up to the first that does not pass. Writes the response, and exits.
pub fn run_cases(cases: &[TestCase]) -> ! {
    let (request, start_time) = REQUEST.get_or_init(|| {
        (serde_json::from_reader(std::io::stdin()).expect("a request"), Instant::now())
    });
    let timeout = request.timeout_seconds.map(Duration::from_secs_f64);
    std::thread::spawn(move || run_watchdog(timeout));

    let (mut execution_count, mut duration, mut response) =
        (0, Duration::ZERO, json!({"verdict": "pass"}));
    for (index, &(description, function)) in
        cases.iter().enumerate().filter(|&(index, _)| request.case.is_none_or(|case| case == index))
    {
        let program: Program = Rc::new(move || {
            CALL_COUNT.fetch_add(1, Relaxed);
            function();
        });
        if let Some(schedule) = &request.schedule {
            exit_with_response(
                replay_schedule(program, schedule, request.inspect)
                    .unwrap_or_else(|message| json!({"error": message})),
            );
        }
        let compute_remaining = |timeout: Duration| {
            Budget::Time(timeout.mul_f64(SEARCH_TIME_SHARE).saturating_sub(start_time.elapsed()))
        };
        let report = model_checker::check(
            program,
            timeout.map_or(Budget::Steps(MAX_STEP_COUNT), compute_remaining),
        );
        (execution_count, duration) =
            (execution_count + report.execution_count, duration + report.duration);
        response = match report.verdict {
            Verdict::Pass(threads) if threads.is_empty() || cases.len() > 1 => continue,
            Verdict::Pass(threads) => {
                json!({"verdict": "pass", "message": format!("Still running when `main` returns: {}.", threads.join(", "))})
            }
            Verdict::Fail(counterexample) => describe_counterexample(&counterexample),
            Verdict::Incomplete(Some(limit)) => describe_interruption("limit", &limit),
            Verdict::Incomplete(None) if timeout.is_some() => {
                describe_interruption("timeout", "the search timed out")
            }
            Verdict::Incomplete(None) => describe_interruption(
                "limit",
                &format!("the search exceeded the limit of {MAX_STEP_COUNT} steps"),
            ),
        };
        (response["case"], response["description"]) = (index.into(), description.into());
        break;
    }
    (response["executions"], response["seconds"]) =
        (execution_count.into(), duration.as_secs_f64().into());
    exit_with_response(response)
}

/// Ends the process at `timeout` or, if there is none, once one execution has taken too long.
fn run_watchdog(timeout: Option<Duration>) -> ! {
    let mut previous_count = 0;
    loop {
        std::thread::sleep(timeout.unwrap_or(EXECUTION_TIMEOUT / 8));
        let call_count = CALL_COUNT.load(Relaxed);
        let is_stalled = || {
            std::thread::sleep(EXECUTION_TIMEOUT);
            CALL_COUNT.load(Relaxed) == call_count
        };
        if timeout.is_some()
            || std::mem::replace(&mut previous_count, call_count) == call_count && is_stalled()
        {
            interrupt_search(
                "timeout",
                "an execution was still running at the timeout: look for a loop with no exit",
            );
        }
    }
}

fn replay_schedule(program: Program, text: &str, inspect: bool) -> Result<Value, String> {
    let schedule: Schedule = text.parse()?;
    let format_error = |index| format!("step {} is impossible in this program", index + 1);
    if inspect {
        return Ok(
            json!({"view": model_checker::inspect_program(program, &schedule).map_err(format_error)?}),
        );
    }
    let counterexample = model_checker::replay(program, &schedule).map_err(format_error)?;
    Ok(
        match counterexample
            .filter(|counterexample| counterexample.failure.kind != FailureKind::Limit)
        {
            Some(counterexample) => describe_counterexample(&counterexample),
            None => {
                json!({"verdict": "incomplete", "message": "this schedule does not fail, and no other was run"})
            }
        },
    )
}

fn describe_counterexample(counterexample: &Counterexample) -> Value {
    let Counterexample { failure, schedule, .. } = counterexample;
    json!({"verdict": "fail", "failure": failure.kind.get_name(), "message": failure.message, "schedule": schedule.to_string(), "steps": counterexample.format_steps()})
}

fn describe_interruption(failure: &str, message: &str) -> Value {
    json!({"verdict": "incomplete", "failure": failure, "message": message})
}

/// Exits in the middle of an execution, with an `incomplete` verdict.
fn interrupt_search(failure: &str, message: &str) -> ! {
    let mut response = describe_interruption(failure, message);
    (response["executions"], response["seconds"]) =
        (CALL_COUNT.load(Relaxed).into(), REQUEST.wait().1.elapsed().as_secs_f64().into());
    exit_with_response(response)
}

fn exit_with_response(response: Value) -> ! {
    // If the watchdog and the search finish together, the second one blocks here.
    static EXIT: OnceLock<!> = OnceLock::new();
    *EXIT.get_or_init(|| {
        std::process::exit(
            std::fs::write(&REQUEST.wait().0.response_path, response.to_string()).is_err().into(),
        )
    })
}
