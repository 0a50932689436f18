//! A test-and-test-and-set lock is correct although its back-off counter changes in each iteration.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::{hint, thread};

fn acquire_lock(locked: &AtomicBool) {
    let mut attempt_count = 0_u64;
    while locked.compare_exchange_weak(false, true, Acquire, Relaxed).is_err() {
        while locked.load(Relaxed) {
            if attempt_count < 4 {
                (0..1 << attempt_count).for_each(|_| hint::spin_loop());
            } else {
                thread::yield_now();
            }
            attempt_count += 1;
        }
    }
}

fn main() {
    let (locked, counter) = (AtomicBool::new(false), AtomicU32::new(0));
    let increment_counter = || {
        acquire_lock(&locked);
        counter.store(counter.load(Relaxed) + 1, Relaxed);
        locked.store(false, Release);
    };
    thread::scope(|scope| {
        scope.spawn(increment_counter);
        scope.spawn(increment_counter);
    });
    assert_eq!(counter.into_inner(), 2);
}
