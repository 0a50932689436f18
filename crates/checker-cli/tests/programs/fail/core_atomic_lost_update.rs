//! A `core::sync::atomic` counter is incremented by a load and a store, so an update can be lost.
//! failure: panic

use core::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::thread;

fn main() {
    let counter = AtomicU32::new(0);
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| counter.store(counter.load(SeqCst) + 1, SeqCst));
        }
    });
    assert_eq!(counter.into_inner(), 2);
}
