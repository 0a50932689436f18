//! Two readers spin on one flag, with and without `yield_now`, and both exit after the store.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::{hint, thread};

fn main() {
    let (data, ready) = (AtomicU32::new(0), AtomicBool::new(false));
    let read_data = |back_off: fn()| {
        while !ready.load(Acquire) {
            back_off();
        }
        assert_eq!(data.load(Relaxed), 42);
    };
    thread::scope(|scope| {
        scope.spawn(|| read_data(hint::spin_loop));
        scope.spawn(|| read_data(thread::yield_now));
        scope.spawn(|| {
            data.store(42, Relaxed);
            ready.store(true, Release);
        });
    });
}
