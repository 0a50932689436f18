use std::cell::UnsafeCell;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

pub struct RingBuffer {
    slots: Box<[UnsafeCell<u64>]>,
    head: AtomicUsize,
    tail: AtomicUsize,
}

// SAFETY: the producer owns the slots from `tail` to `head`, and the consumer the others.
unsafe impl Sync for RingBuffer {}

impl RingBuffer {
    pub fn new(capacity: usize) -> Self {
        Self {
            slots: (0..=capacity).map(|_| UnsafeCell::new(0)).collect(),
            head: 0.into(),
            tail: 0.into(),
        }
    }

    pub fn try_push(&self, sample: u64) -> bool {
        let tail = self.tail.load(SeqCst);
        let next_tail = (tail + 1) % self.slots.len();
        let has_space = next_tail != self.head.load(SeqCst);
        if has_space {
            // SAFETY: the consumer does not read this slot until `tail` has passed it.
            unsafe { *self.slots[tail].get() = sample };
            self.tail.store(next_tail, SeqCst);
        }
        has_space
    }

    pub fn try_pop(&self) -> Option<u64> {
        let head = self.head.load(SeqCst);
        // SAFETY: the producer does not write this slot until `head` has passed it.
        let sample =
            (head != self.tail.load(SeqCst)).then(|| unsafe { *self.slots[head].get() })?;
        self.head.store((head + 1) % self.slots.len(), SeqCst);
        Some(sample)
    }
}
