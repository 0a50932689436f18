//! The lab harness: the types that define a lab, and its runners. `docs/labs/new-lab.md` shows how
//! to write a lab.

mod free_runner;
mod manager;
mod picker;
mod program_stepper;
mod scene;
mod source_listing;
mod stepper;
mod user_program;

pub use free_runner::{FreeRunner, LabRecorder, TICK_PERIOD, create_engine};
pub use manager::{LabConfig, LabManager, LabStart};
pub use program_stepper::ProgramStepper;
pub use scene::{Height, LabScene};
pub use stepper::Stepper;
pub use user_program::UserProgram;

use model_checker::facade::std as std_facade;
use model_checker::{CheckPhase, Invariant};
use runtime::Runtime;

pub use crate::model::LabInfo;
use crate::model::{LabKind, LabPage, LabVariant};

/// The definition of one lab.
pub struct Lab {
    /// Its name, on-screen text, code columns and variants.
    pub info: LabInfo,
    /// The text of the lab's file, from which the code columns are extracted.
    pub source: &'static str,
    /// Its entry points, which also determine whether it is stepped or free-running.
    pub entry_points: LabEntryPoints,
}

/// The entry point of each variant, in the order of `info.variants`.
pub enum LabEntryPoints {
    /// Scheduled by the model checker. Each function spawns the variant's threads.
    Stepped([fn() -> LabObserver; 2]),
    /// Scheduled by the OS. Each function spawns the variant's threads on the given runtime.
    Free(&'static [fn(&mut Runtime, LabRecorder)]),
}

/// The variants of a lab whose code is in `mod broken` and `mod fixed`.
pub const BROKEN_AND_FIXED: &[LabVariant] = &[
    LabVariant { module_name: "broken", label: ("BROKEN", "有缺陷") },
    LabVariant { module_name: "fixed", label: ("FIXED", "已修正") },
];

/// Checks and draws a stepped lab. Both callbacks run outside its threads.
pub struct LabObserver {
    /// Runs after every step. An `Err` fails the schedule with that message.
    pub check: Box<dyn Fn(CheckPhase) -> Result<(), String>>,
    /// Builds the scene from the shared state. The argument is whether the schedule has failed.
    pub create_scene: Box<dyn Fn(bool) -> LabScene>,
}

impl Invariant for LabObserver {
    fn check_invariant(&self, phase: CheckPhase) -> Result<(), String> {
        (self.check)(phase)
    }
}

/// Spawns a thread of a stepped lab. `name` must be that of the next column.
pub fn spawn_named<T: Send + 'static>(
    name: &str,
    body: impl FnOnce() -> T + Send + 'static,
) -> std_facade::thread::JoinHandle<T> {
    std_facade::thread::Builder::new()
        .name(name.into())
        .spawn(body)
        .expect("the model checker can always spawn a thread")
}

impl Lab {
    /// Returns the page for variant 0, which is a broken variant.
    pub fn get_first_page(&'static self) -> LabPage {
        let kind = match self.entry_points {
            LabEntryPoints::Stepped(_) => LabKind::Stepped,
            LabEntryPoints::Free(_) => LabKind::FreeRunning,
        };
        LabPage { lab: &self.info, kind, variant_index: 0 }
    }
}
