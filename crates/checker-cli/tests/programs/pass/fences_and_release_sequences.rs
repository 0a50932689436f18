//! Fences and release sequences order `Relaxed` accesses.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicU32, fence};
use std::thread;

fn check_message_passing() {
    let (data, flag) = (AtomicU32::new(0), AtomicU32::new(0));
    thread::scope(|scope| {
        scope.spawn(|| {
            data.store(42, Relaxed);
            fence(Release);
            flag.store(1, Relaxed);
        });
        if flag.load(Relaxed) == 1 {
            fence(Acquire);
            assert_eq!(data.load(Relaxed), 42);
        }
    });
}

fn check_store_buffering() {
    let (x, y) = (AtomicU32::new(0), AtomicU32::new(0));
    let store_then_load = |own: &AtomicU32, other: &AtomicU32| {
        own.store(1, Relaxed);
        fence(SeqCst);
        other.load(Relaxed)
    };
    thread::scope(|scope| {
        let worker = scope.spawn(|| store_then_load(&x, &y));
        assert_ne!(store_then_load(&y, &x) + worker.join().unwrap(), 0);
    });
}

fn check_release_sequence() {
    let (data, flag) = (AtomicU32::new(0), AtomicU32::new(0));
    thread::scope(|scope| {
        scope.spawn(|| {
            data.store(42, Relaxed);
            flag.store(1, Release);
        });
        scope.spawn(|| flag.fetch_add(2, Relaxed));
        if flag.load(Acquire) == 3 {
            assert_eq!(data.load(Relaxed), 42);
        }
    });
}

fn main() {
    check_message_passing();
    check_store_buffering();
    check_release_sequence();
}
