//! `park` and `unpark`.

use super::Model;
use crate::clock::ThreadId;
use crate::operation::{AccessKind, Blocking, Footprint, Likelihood, Operation, Part, Target};

/// The first half of `park`, which returns whether it wakes spuriously. Deciding that before the
/// thread blocks means that a spurious wakeup can never hide a deadlock.
pub(crate) struct BeginPark;

impl Operation for BeginPark {
    type Output = bool;

    fn count_alternatives(&self, _: &Model, _: ThreadId) -> u32 {
        2
    }

    fn may_be_spurious(&self) -> bool {
        true
    }

    fn classify_alternative(&self, _: &Model, _: ThreadId, alternative: u32) -> Option<Likelihood> {
        Some(if alternative == 0 { Likelihood::Ordinary } else { Likelihood::Spurious })
    }

    fn execute(&self, model: &mut Model, alternative: u32) -> bool {
        model.record_poll(alternative);
        if alternative == 1 {
            model.record_spurious_event("wakes spuriously");
        }
        alternative == 1
    }

    fn describe(&self) -> (&'static str, Target) {
        ("park", Target::None)
    }
}

/// The second half of `park`. Returns whether it consumed the token, and so did not time out.
pub(crate) struct ConsumeParkToken(pub Blocking);

impl Operation for ConsumeParkToken {
    type Output = bool;

    fn is_blocked(&self, model: &Model, thread: ThreadId) -> bool {
        self.0 == Blocking::Forever && model.threads[thread].park_token.is_none()
    }

    fn list_accesses(&self, _: &Model, thread: ThreadId, _: u32, footprint: &mut Footprint) {
        footprint.add_thread(thread, Part::ParkToken, AccessKind::Write);
    }

    fn execute(&self, model: &mut Model, _: u32) -> bool {
        let thread = model.get_current_thread();
        let token = thread.park_token.take().inspect(|clock| thread.clock.join(clock));
        if token.is_none() {
            model.record_poll(false);
            model.add_detail(|_| "times out");
        }
        token.is_some()
    }

    fn describe(&self) -> (&'static str, Target) {
        ("be unparked", Target::None)
    }

    fn is_implicit(&self) -> bool {
        self.0 == Blocking::Forever
    }
}

pub(crate) struct Unpark(pub ThreadId);

impl Operation for Unpark {
    type Output = ();

    fn list_accesses(&self, _: &Model, _: ThreadId, _: u32, footprint: &mut Footprint) {
        footprint.add_thread(self.0, Part::ParkToken, AccessKind::Write);
    }

    fn execute(&self, model: &mut Model, _: u32) {
        let clock = model.get_current_thread().clock.clone();
        let token = &mut model.threads[self.0].park_token;
        let had_token = token.is_some();
        token.get_or_insert_default().join(&clock);
        if had_token {
            model.record_poll(true);
        }
    }

    fn describe(&self) -> (&'static str, Target) {
        ("unpark", Target::Thread(self.0))
    }
}
