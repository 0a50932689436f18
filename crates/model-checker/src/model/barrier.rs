//! Barriers. The arrivals of one generation commute, except for the last, which is the leader.

use super::{Model, ObjectId, ObjectState};
use crate::clock::{ThreadId, VectorClock};
use crate::operation::{AccessKind, Footprint, Operation, Part, Target};

#[derive(Default)]
pub(crate) struct Barrier {
    pub thread_count: usize,
    waiting_count: usize,
    /// The joined clocks of the current generation's arrivals.
    arrival_clock: VectorClock,
    /// The same for each completed generation.
    generation_clocks: Vec<VectorClock>,
}

impl ObjectState for Barrier {
    fn get_kind(&self) -> &'static str {
        "barrier"
    }

    fn reset(&mut self) {
        self.waiting_count = 0;
        self.arrival_clock = VectorClock::default();
        self.generation_clocks.clear();
    }

    fn format_value(&self, _: &Model) -> String {
        format!("{} of {} waiting", self.waiting_count, self.thread_count)
    }
}

/// Returns the generation to pass to [`Depart`], and whether this thread is its leader.
pub(crate) struct Arrive(pub ObjectId);

impl Operation for Arrive {
    type Output = (u32, bool);

    fn list_accesses(&self, model: &Model, _: ThreadId, _: u32, footprint: &mut Footprint) {
        let barrier: &Barrier = model.objects.get(self.0);
        let generation = barrier.generation_clocks.len() as u32;
        let is_leader = barrier.waiting_count + 1 >= barrier.thread_count;
        let kind = if is_leader { AccessKind::Write } else { AccessKind::Update };
        footprint.add_object(self.0, Part::Generation(generation), kind);
        // With more threads than the barrier's count, this one could have been in the previous one.
        if let Some(previous) = generation.checked_sub(1) {
            footprint.add_object(self.0, Part::Generation(previous), AccessKind::Read);
        }
    }

    fn execute(&self, model: &mut Model, _: u32) -> (u32, bool) {
        let (barrier, clock) = model.borrow_with_clock::<Barrier>(self.0);
        let generation = barrier.generation_clocks.len() as u32;
        barrier.arrival_clock.join(clock);
        barrier.waiting_count += 1;
        let is_leader = barrier.waiting_count >= barrier.thread_count;
        if is_leader {
            barrier.waiting_count = 0;
            barrier.generation_clocks.push(std::mem::take(&mut barrier.arrival_clock));
        }
        (generation, is_leader)
    }

    fn describe(&self) -> (&'static str, Target) {
        ("arrive at", Target::Object(self.0))
    }

    fn is_implicit(&self) -> bool {
        true
    }
}

/// Blocks until `generation` is complete.
pub(crate) struct Depart {
    pub barrier: ObjectId,
    pub generation: u32,
}

impl Operation for Depart {
    type Output = ();

    fn is_blocked(&self, model: &Model, _: ThreadId) -> bool {
        model.objects.get::<Barrier>(self.barrier).generation_clocks.len()
            <= self.generation as usize
    }

    fn list_accesses(&self, _: &Model, _: ThreadId, _: u32, footprint: &mut Footprint) {
        footprint.add_object(self.barrier, Part::Generation(self.generation), AccessKind::Await);
    }

    fn execute(&self, model: &mut Model, _: u32) {
        let (barrier, clock) = model.borrow_with_clock::<Barrier>(self.barrier);
        clock.join(&barrier.generation_clocks[self.generation as usize]);
    }

    fn describe(&self) -> (&'static str, Target) {
        ("pass", Target::Object(self.barrier))
    }
}
