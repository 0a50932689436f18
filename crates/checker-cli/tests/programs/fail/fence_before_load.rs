//! The acquire fence precedes the load of the flag, so it synchronizes with nothing.
//! failure: panic

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32, fence};
use std::thread;

fn main() {
    let (data, ready) = (AtomicU32::new(0), AtomicBool::new(false));
    thread::scope(|scope| {
        scope.spawn(|| {
            data.store(42, Relaxed);
            fence(Release);
            ready.store(true, Relaxed);
        });
        fence(Acquire);
        if ready.load(Relaxed) {
            assert_eq!(data.load(Relaxed), 42);
        }
    });
}
