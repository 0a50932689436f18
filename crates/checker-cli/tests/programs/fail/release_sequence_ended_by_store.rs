//! A `Relaxed` store ends a release sequence, even on the releasing thread, so `data` can be stale.
//! failure: panic

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::thread;

fn main() {
    let (data, version) = (AtomicU32::new(0), AtomicU32::new(0));
    thread::scope(|scope| {
        scope.spawn(|| {
            data.store(42, Relaxed);
            version.store(1, Release);
            version.store(2, Relaxed);
        });
        if version.load(Acquire) != 0 {
            assert_eq!(data.load(Relaxed), 42);
        }
    });
}
