//! One-time initialization. Only the choice of the initializing thread needs exploring: the
//! threads that find it complete commute.

use super::{Model, ObjectId, ObjectState};
use crate::clock::{ThreadId, ThreadSet, VectorClock};
use crate::operation::{AccessKind, Footprint, Operation, Part, Target};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum OnceStatus {
    #[default]
    Incomplete,
    Running(ThreadId),
    Poisoned,
    Complete,
}

#[derive(Default)]
pub(crate) struct Once {
    status: OnceStatus,
    clock: VectorClock,
}

impl ObjectState for Once {
    fn get_kind(&self) -> &'static str {
        "once"
    }

    fn reset(&mut self) {
        *self = Self::default();
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OnceAction {
    /// Blocks while another initializer runs, and then starts one unless it is complete.
    Begin,
    /// Ends this thread's initializer, with the given status.
    End(OnceStatus),
    Inspect,
    AwaitCompletion,
}

/// Returns the status that it found.
pub(crate) struct OnceAccess(pub ObjectId, pub OnceAction);

impl Operation for OnceAccess {
    type Output = OnceStatus;

    fn is_blocked(&self, model: &Model, _: ThreadId) -> bool {
        match (self.1, model.objects.get::<Once>(self.0).status) {
            (OnceAction::Begin, status) => matches!(status, OnceStatus::Running(_)),
            (OnceAction::AwaitCompletion, status) => status != OnceStatus::Complete,
            _ => false,
        }
    }

    fn list_accesses(&self, model: &Model, _: ThreadId, _: u32, footprint: &mut Footprint) {
        let is_complete = model.objects.get::<Once>(self.0).status == OnceStatus::Complete;
        if self.1 == OnceAction::Begin {
            let kind = if is_complete { AccessKind::Read } else { AccessKind::Write };
            footprint.add_object(self.0, Part::Acquisition, kind);
        }
        let kind = match self.1 {
            OnceAction::Begin | OnceAction::AwaitCompletion => AccessKind::Await,
            OnceAction::End(_) => AccessKind::Write,
            OnceAction::Inspect => AccessKind::Read,
        };
        footprint.add_object(self.0, Part::Release, kind);
    }

    fn execute(&self, model: &mut Model, _: u32) -> OnceStatus {
        let thread = model.current_thread;
        let (once, clock) = model.borrow_with_clock::<Once>(self.0);
        let status = once.status;
        clock.join(&once.clock);
        match self.1 {
            OnceAction::End(new_status) => (once.status, once.clock) = (new_status, clock.clone()),
            OnceAction::Begin if status != OnceStatus::Complete => {
                once.status = OnceStatus::Running(thread)
            }
            _ => {
                let is_complete = status == OnceStatus::Complete;
                model.record_poll(is_complete);
                model.add_detail(
                    |_| if is_complete { "is initialized" } else { "is uninitialized" },
                );
            }
        }
        status
    }

    fn describe(&self) -> (&'static str, Target) {
        let verb = match self.1 {
            OnceAction::Begin | OnceAction::End(_) => "initialize",
            OnceAction::Inspect | OnceAction::AwaitCompletion => "get",
        };
        (verb, Target::Object(self.0))
    }

    fn is_implicit(&self) -> bool {
        matches!(self.1, OnceAction::End(_))
    }

    fn find_blockers(&self, model: &Model) -> Option<ThreadSet> {
        let OnceStatus::Running(thread) = model.objects.get::<Once>(self.0).status else {
            return None;
        };
        Some([thread].into_iter().collect())
    }
}
