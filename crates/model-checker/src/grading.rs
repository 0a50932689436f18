//! What a check, such as that of an exercise, needs beyond the real libraries. Outside an execution
//! these do nothing, so the same check also runs on the real libraries.

use std::panic::Location;

use crate::executor::{fail_execution, is_thread_running, perform, try_with_model, with_model};
use crate::failure::FailureKind;
use crate::model::thread::AwaitIdle;
use crate::source::format_location;

/// Something that an exercise can rule out, such as the primitive that it asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// Any library's `Mutex`.
    Mutex,
    /// Any library's `RwLock`.
    RwLock,
    /// Any library's channel.
    Channel,
    /// `std::sync::Barrier`.
    Barrier,
    /// `Once`, `OnceLock` and `LazyLock`.
    Once,
    /// The orderings `SeqCst` and `AcqRel`.
    StrongOrdering,
    /// Waiting in a loop that polls, instead of blocking.
    Polling,
}

/// Makes the rest of the execution fail if it uses any of `features`.
pub fn forbid_features(features: &[Feature]) {
    try_with_model(|model| model.forbidden_features.extend(features));
}

/// For the rest of the execution, only a timeout of zero can expire.
pub fn disable_timeouts() {
    try_with_model(|model| model.are_timeouts_disabled = true);
}

/// Blocks until every other thread is blocked or has exited, and returns true. That orders no
/// memory. Outside an execution, returns false at once.
#[track_caller]
pub fn wait_until_others_block() -> bool {
    if is_thread_running() {
        with_model(|model| model.idle_waiter = Some(model.current_thread));
        perform(&AwaitIdle);
    }
    is_thread_running()
}

/// Fails the execution if `feature` is forbidden.
#[inline]
#[track_caller]
pub(crate) fn require_allowed(feature: Feature) {
    if with_model(|model| model.forbidden_features.contains(&feature)) {
        let name = match feature {
            Feature::Mutex => "a `Mutex`",
            Feature::RwLock => "a library's `RwLock`",
            Feature::Channel => "a library's channel",
            Feature::Barrier => "a library's `Barrier`",
            Feature::Once => "`Once`, `OnceLock` or `LazyLock`",
            Feature::StrongOrdering => "`SeqCst` or `AcqRel`",
            Feature::Polling => "polling",
        };
        let location = format_location(Location::caller());
        fail_execution(
            FailureKind::Forbidden,
            format!("{location} uses {name}, which this exercise does not allow"),
        );
    }
}
