//! The spin lock is released with `Relaxed`, so the two writes to the `UnsafeCell` are unordered.
//! failure: data-race

use std::cell::UnsafeCell;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Relaxed};
use std::thread;

#[derive(Default)]
struct Counter {
    locked: AtomicBool,
    value: UnsafeCell<u32>,
}

// SAFETY: deliberately unsound, because `locked` does not order the accesses to `value`.
unsafe impl Sync for Counter {}

impl Counter {
    fn increment_value(&self) {
        while self.locked.swap(true, Acquire) {}
        // SAFETY: deliberately unsound, because the previous holder made no release store.
        unsafe { *self.value.get() += 1 };
        self.locked.store(false, Relaxed);
    }
}

fn main() {
    let counter = Counter::default();
    thread::scope(|scope| {
        scope.spawn(|| counter.increment_value());
        scope.spawn(|| counter.increment_value());
    });
    assert_eq!(counter.value.into_inner(), 2);
}
