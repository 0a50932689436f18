//! A model checker for ordinary Rust: it runs a threaded program under every schedule, and under
//! every reordering that the memory model allows.
//!
//! The program is compiled against the [`facade`] instead of the real libraries. Each call into
//! the facade suspends its thread at an *operation* (`operation.rs`), whose meaning is defined in
//! `model/`. An [`Execution`] (`executor/`) resumes one thread at a time, and `search/` decides
//! which. Start with [`check`]. The course's chapter on the checker has a reading order.

#![cfg_attr(unsized_arc, feature(coerce_unsized, dispatch_from_dyn, unsize))]

mod clock;
mod executor;
pub mod facade;
mod failure;
mod grading;
mod model;
mod operation;
mod report;
mod schedule;
mod search;
mod source;

pub use clock::{MAX_THREAD_COUNT, ThreadId};
pub use executor::{
    CheckPhase, ChoiceOption, Execution, Invariant, MAX_STEP_COUNT, ObjectSnapshot, OperationInfo,
    Program, ProgramView, SchedulingState, SourceLine, Step, SteppedExecution, ThreadSnapshot,
    fail_execution, inspect_program,
};
pub use facade::inspection::{Named, Peek};
pub use failure::{Failure, FailureKind};
pub use grading::{Feature, disable_timeouts, forbid_features, wait_until_others_block};
pub use schedule::{Choice, Schedule};
pub use search::{
    Budget, Counterexample, ExhaustiveSearch, FailingSchedule, ReducedSearch, Report, RunKind,
    Schedulable, SearchStatus, SearchSummary, Verdict, check, replay,
};
