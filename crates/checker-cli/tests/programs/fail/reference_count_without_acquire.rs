//! The last owner of a hand-made reference count frees the value without an acquire fence.
//! failure: data-race

use std::cell::UnsafeCell;
use std::sync::atomic::{AtomicPtr, AtomicUsize, Ordering::*};
use std::thread;

fn main() {
    let value = AtomicPtr::new(Box::into_raw(Box::new(UnsafeCell::new(7))));
    let owner_count = AtomicUsize::new(2);
    let read_and_release = || {
        let pointer = value.load(Relaxed);
        // SAFETY: this thread is still an owner.
        assert_eq!(unsafe { *(*pointer).get() }, 7);
        if owner_count.fetch_sub(1, Release) == 1 {
            // SAFETY: none, because the other owner's read does not happen before this.
            drop(unsafe { Box::from_raw(pointer) });
        }
    };
    thread::scope(|scope| {
        scope.spawn(read_and_release);
        read_and_release();
    });
}
