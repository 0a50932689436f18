//! How a thread ends: by returning, by panicking, or by being cancelled when its execution is over.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::{is_thread_running, perform, try_with_model, with_model};
use crate::failure::{Failure, FailureKind};
use crate::model::thread::{Exit, Halt, Return};
use crate::source::format_location;

/// The payload with which a cancelled thread unwinds.
struct Cancellation;

/// Makes a panic in a checked thread go to its model. A search may meet it a thousand times.
pub(super) fn install_panic_hook() {
    static INSTALLATION: Once = Once::new();
    INSTALLATION.call_once(|| {
        let previous_hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let location = info.location().map(format_location);
            let message = info.payload_as_str().unwrap_or("the payload is not a string");
            let text = format!("at {}: {message}", location.unwrap_or_default());
            if !is_thread_running() || try_with_model(|model| model.record_panic(text)).is_none() {
                previous_hook(info);
            }
        }));
    });
}

pub(super) fn begin_cancellation() -> ! {
    with_model(|model| model.get_current_thread().is_panicking = true);
    panic::resume_unwind(Box::new(Cancellation))
}

/// Like `catch_unwind`, except that it lets a cancellation pass.
pub(crate) fn catch_panic<R>(action: impl FnOnce() -> R) -> std::thread::Result<R> {
    let was_panicking = with_model(|model| model.get_current_thread().is_panicking);
    panic::catch_unwind(AssertUnwindSafe(action)).map_err(|payload| {
        if payload.is::<Cancellation>() {
            panic::resume_unwind(payload);
        }
        with_model(|model| model.get_current_thread().is_panicking = was_panicking);
        payload
    })
}

/// The whole life of a thread: `body`, the destructors of its thread-locals, and its exit.
pub(crate) fn run_thread(body: impl FnOnce()) {
    // A panic stays in the model until it is handled, so the results are not needed.
    let _ = panic::catch_unwind(AssertUnwindSafe(body));
    if with_model(|model| !model.is_cancelled && !model.get_current_thread().locals.is_empty()) {
        let _ = panic::catch_unwind(|| perform(&Return));
    }
    let take_local = || {
        with_model(|model| {
            model.get_current_thread().locals.iter_mut().rev().find_map(|(_, value)| value.take())
        })
    };
    while let Some(local) = take_local() {
        let _ = panic::catch_unwind(AssertUnwindSafe(|| drop(local)));
    }
    if !with_model(|model| model.is_cancelled) {
        let _ = panic::catch_unwind(|| perform(&Exit));
    }
}

/// Ends the execution with a failure. It must be called from one of its threads.
#[track_caller]
pub fn fail_execution(kind: FailureKind, message: String) -> ! {
    with_model(|model| {
        let cause_step_counts = vec![model.step_count];
        model.record_failure(Failure { cause_step_counts, ..Failure::new(kind, message) })
    });
    perform(&Halt)
}
