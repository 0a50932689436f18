//! The counts of an `Arc`. The real `Arc` does the counting, and the model orders the changes.
//!
//! Clones and drops commute, except for the last drop, which decides who runs the destructor.

use super::{Model, ObjectId, ObjectState};
use crate::clock::{ThreadId, VectorClock};
use crate::operation::{AccessKind, Footprint, Operation, Part, Target};

/// The joined clocks of the drops so far.
#[derive(Default)]
pub(crate) struct ReferenceCount(VectorClock);

impl ObjectState for ReferenceCount {
    fn get_kind(&self) -> &'static str {
        "arc"
    }

    fn reset(&mut self) {
        *self = Self::default();
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CountAction {
    Increment,
    Decrement,
    /// A relaxed read, such as `strong_count`.
    Read,
    /// A change that depends on the counts, such as `try_unwrap` or `upgrade`.
    Exchange,
}

/// The scheduling point before the real `Arc` performs `action`.
pub(crate) struct CountAccess<'a> {
    pub object: ObjectId,
    pub action: CountAction,
    pub get_strong_count: &'a dyn Fn() -> usize,
}

impl CountAccess<'_> {
    fn get_access_kind(&self) -> AccessKind {
        match self.action {
            CountAction::Read => AccessKind::Read,
            CountAction::Exchange => AccessKind::Write,
            CountAction::Decrement if (self.get_strong_count)() == 1 => AccessKind::Write,
            CountAction::Decrement | CountAction::Increment => AccessKind::Update,
        }
    }
}

impl Operation for CountAccess<'_> {
    type Output = ();

    fn list_accesses(&self, _: &Model, _: ThreadId, _: u32, footprint: &mut Footprint) {
        footprint.add_object(self.object, Part::State, self.get_access_kind());
    }

    fn execute(&self, model: &mut Model, _: u32) {
        let (count, clock) = model.borrow_with_clock::<ReferenceCount>(self.object);
        if self.get_access_kind() == AccessKind::Write {
            clock.join(&count.0);
        }
        if self.action == CountAction::Decrement {
            count.0.join(clock);
        }
        if self.is_implicit() {
            model.record_poll(false);
        } else {
            model.record_poll((self.get_strong_count)() as u64);
            model.add_detail(|_| format!("the strong count is {}", (self.get_strong_count)()));
        }
    }

    fn describe(&self) -> (&'static str, Target) {
        ("count", Target::Object(self.object))
    }

    fn is_implicit(&self) -> bool {
        matches!(self.action, CountAction::Increment | CountAction::Decrement)
    }
}
