//! Release and acquire do not order a store before a later load, so both loads can return `false`.
//! failure: panic

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::thread;

fn store_then_load(own: &AtomicBool, other: &AtomicBool) -> bool {
    own.store(true, Release);
    other.load(Acquire)
}

fn main() {
    let (x, y) = (AtomicBool::new(false), AtomicBool::new(false));
    thread::scope(|scope| {
        let worker = scope.spawn(|| store_then_load(&x, &y));
        assert_ne!((store_then_load(&y, &x), worker.join().unwrap()), (false, false));
    });
}
