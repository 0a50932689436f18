//! A fence, which gives a thread's `Relaxed` accesses the synchronization of its own ordering.

use std::sync::atomic::Ordering::{self, SeqCst};

use super::Model;
use super::memory::{is_acquire, is_release};
use super::seq_cst::MemoryEvent;
use crate::operation::{Operation, Target};

pub(crate) struct Fence(pub Ordering);

impl Operation for Fence {
    type Output = ();

    fn execute(&self, model: &mut Model, _: u32) {
        model.record_poll(false);
        let thread = &mut model.threads[model.current_thread];
        if is_acquire(self.0) {
            thread.clock.join(&thread.acquire_fence_clock);
        }
        if is_release(self.0) {
            thread.release_fence_clock = thread.clock.clone();
        }
        if self.0 == SeqCst && !model.is_history_unused {
            model.memory_events.push(MemoryEvent {
                thread: model.current_thread,
                step_index: model.step_count - 1,
                previous_clock: thread.clock.clone(),
                clock: thread.clock.clone(),
                store: None,
                is_write: false,
                is_seq_cst: true,
            });
        }
    }

    fn describe(&self) -> (&'static str, Target) {
        ("fence", Target::None)
    }
}
