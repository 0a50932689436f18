//! A relaxed spin lock, whose holder performs another operation between `get` and its write.
//! failure: data-race

use std::cell::UnsafeCell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

#[derive(Default)]
struct Counter(AtomicBool, UnsafeCell<u32>);

// SAFETY: none, because the lock orders nothing.
unsafe impl Sync for Counter {}

impl Counter {
    fn increment_value(&self) {
        while self.0.swap(true, Relaxed) {}
        let value = self.1.get();
        thread::yield_now();
        // SAFETY: as above.
        unsafe { *value += 1 };
        self.0.store(false, Relaxed);
    }
}

fn main() {
    let counter = Counter::default();
    thread::scope(|scope| {
        scope.spawn(|| counter.increment_value());
        counter.increment_value();
    });
}
