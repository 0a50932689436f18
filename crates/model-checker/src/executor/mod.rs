//! Runs the program's threads as coroutines, one operation at a time, in the order that a caller
//! chooses. Searching, stepping and replaying all drive the same [`Execution`].

mod coroutine;
mod execution;
mod finish;
mod handle;
mod inspection;
mod panics;
mod probe;
mod snapshot;
mod spin;
mod stepping;
mod teardown;

pub(crate) use coroutine::{is_thread_running, perform, perform_at, try_with_model, with_model};
pub use execution::{Execution, MAX_STEP_COUNT, Program};
pub(crate) use handle::{ByteRange, Handle, Storage};
pub use inspection::{ProgramView, inspect_program};
pub use panics::fail_execution;
pub(crate) use panics::{catch_panic, run_thread};
pub use snapshot::{
    ChoiceOption, ObjectSnapshot, OperationInfo, SchedulingState, SourceLine, Step, ThreadSnapshot,
};
pub use stepping::{CheckPhase, Invariant, SteppedExecution};
