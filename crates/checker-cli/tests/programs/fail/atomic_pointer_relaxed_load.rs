//! The reader loads an `AtomicPtr` with `Relaxed`, so the node that it points to can be stale.
//! failure: panic

use std::sync::atomic::Ordering::{Relaxed, Release};
use std::sync::atomic::{AtomicPtr, AtomicU32};
use std::{ptr, thread};

static NODE: AtomicU32 = AtomicU32::new(0);
static HEAD: AtomicPtr<AtomicU32> = AtomicPtr::new(ptr::null_mut());

fn main() {
    let writer = thread::spawn(|| {
        NODE.store(7, Relaxed);
        HEAD.store(ptr::from_ref(&NODE).cast_mut(), Release);
    });
    if ptr::eq(HEAD.load(Relaxed), &NODE) {
        assert_eq!(NODE.load(Relaxed), 7);
    }
    writer.join().unwrap();
}
