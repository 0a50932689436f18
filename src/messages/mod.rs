//! The types that exist to be sent. `Tick`, `PoseUpdate`, `CollisionResult` and `TickReport` from
//! `rules` are sent too, as are some types from `model`. All are plain data.
//!
//! Read `tick.rs` and `view.rs` with the actors. A first reading can skip the other files.

mod audio;
mod input;
mod lab;
mod labels;
mod storage;
mod tick;
mod view;

pub use audio::MusicState;
pub(crate) use audio::{AudioState, DeviceFailed};
pub(crate) use input::ToggleFullScreen;
pub use input::{FaultInjectionStatus, Input, InputSource, Timestamped};
pub(crate) use lab::{
    Annotation, Chart, ExecutedStep, LabCounters, LabDisplay, ProgramListing, SourceLine,
    format_step,
};
pub use lab::{DiffKind, LabCommand, LabSolved, LabView};
pub(crate) use storage::LeaderboardRequest;
pub use storage::{FinishedRun, GhostRequest, GhostResponse, RunRecord};
pub(crate) use tick::GhostTick;
pub use tick::{RedrawRequest, TimerEvent, TimerInterval};
pub use view::{AnyView, View};
