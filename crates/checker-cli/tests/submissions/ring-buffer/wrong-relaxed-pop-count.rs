// Wrong: `pop_count` is Relaxed, so the consumer's slot load does not happen before the producer's overwrite (load buffering).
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
        let index = self.push_count.load(Relaxed);
        if index - self.pop_count.load(Relaxed) == self.slots.len() {
            return false;
        }
        self.slots[index % self.slots.len()].store(sample, Relaxed);
        self.push_count.store(index + 1, Release);
        true
    }

    pub fn try_pop(&self) -> Option<u64> {
        let index = self.pop_count.load(Relaxed);
        if index == self.push_count.load(Acquire) {
            return None;
        }
        let sample = self.slots[index % self.slots.len()].load(Relaxed);
        self.pop_count.store(index + 1, Relaxed);
        Some(sample)
    }
}
