// Build a queue for one producer thread and one consumer thread, which holds up to `capacity`
// samples. `try_push` returns false if it is full, and `try_pop` returns `None` if it is empty.
// A `try_push` into the space that a `try_pop` freed must see all that the consumer did before.
//
// The consumer is an audio callback, which must never block. You may change the fields, but use only
// atomics.
//
// Check it with `cargo exercise ring-buffer`.

use std::sync::atomic::Ordering::*;
use std::sync::atomic::{AtomicU64, AtomicUsize};

pub struct RingBuffer {
    slots: Vec<AtomicU64>,
    push_count: AtomicUsize,
    pop_count: AtomicUsize,
}

impl RingBuffer {
    pub fn new(capacity: usize) -> Self {
        let slots = (0..capacity).map(|_| AtomicU64::new(0)).collect();
        Self { slots, push_count: AtomicUsize::new(0), pop_count: AtomicUsize::new(0) }
    }

    pub fn try_push(&self, sample: u64) -> bool {
        if self.push_count.load(Relaxed) - self.pop_count.load(Relaxed) == self.slots.len() {
            return false;
        }
        let index = self.push_count.fetch_add(1, Relaxed);
        self.slots[index % self.slots.len()].store(sample, Relaxed);
        true
    }

    pub fn try_pop(&self) -> Option<u64> {
        if self.pop_count.load(Relaxed) == self.push_count.load(Relaxed) {
            return None;
        }
        let index = self.pop_count.fetch_add(1, Relaxed);
        Some(self.slots[index % self.slots.len()].load(Relaxed))
    }
}
