//! Actor threads and the channels between them. This crate does not depend on the game.
//!
//! An actor uses three operations: [`Inbox::recv`], [`Address::send`] and `?`. They are implemented
//! in `shutdown.rs`, `inbox.rs`, `address.rs` and `spawn.rs`. The calls to [`probe`] in those files
//! lead to [`telemetry`] and [`fault_injection`], which a first reading can skip.

mod address;
pub mod fault_injection;
mod inbox;
mod interval;
mod logging;
mod panic_error;
mod pending_list;
mod precise_wait;
pub mod probe;
#[cfg_attr(feature = "model-check", path = "../../../tests/ring/runtime/semaphore.rs")]
mod semaphore;
mod shutdown;
mod spawn;
mod suspend;
pub mod telemetry;
mod wakeup;

pub use address::{Address, OverflowPolicy};
pub use inbox::{Inbox, PolledInbox};
pub use interval::Interval;
pub use logging::log_warning;
pub use panic_error::ThreadPanicError;
pub use pending_list::PendingList;
pub use semaphore::Semaphore;
pub use shutdown::{ShutdownError, ShutdownSignal};
pub use spawn::Runtime;
pub use suspend::SuspendDetector;
pub use wakeup::{WakeCallback, Wakeup};

/// The prefix of each warning, and the name of the process in a trace.
const PROGRAM_NAME: &str = "dino-run";
