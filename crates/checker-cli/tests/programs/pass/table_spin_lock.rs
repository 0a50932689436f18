//! Two threads increment an `UnsafeCell` under a spin lock that never yields.

use std::cell::UnsafeCell;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::thread;

#[derive(Default)]
struct Counter {
    locked: AtomicBool,
    value: UnsafeCell<u32>,
}

// SAFETY: only the thread that set `locked` accesses `value`.
unsafe impl Sync for Counter {}

impl Counter {
    fn increment_value(&self) {
        while self.locked.swap(true, Acquire) {}
        // SAFETY: this thread holds the lock.
        unsafe { *self.value.get() += 1 };
        self.locked.store(false, Release);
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
