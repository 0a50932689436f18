//! Release and acquire order a write to a `MaybeUninit`, and two unordered reads are no data race.

use std::cell::UnsafeCell;
use std::mem::MaybeUninit;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::thread;

struct Slot(UnsafeCell<MaybeUninit<u64>>);

// SAFETY: the only write precedes the store to `ready`, and every read follows a load of it.
unsafe impl Sync for Slot {}

fn main() {
    let slot = &Slot(UnsafeCell::new(MaybeUninit::uninit()));
    let ready = AtomicBool::new(false);
    let read_slot = || {
        if ready.load(Acquire) {
            // SAFETY: `ready` is set, so the write happened before this read.
            assert_eq!(unsafe { (*slot.0.get()).assume_init() }, 42);
        }
    };
    thread::scope(|scope| {
        scope.spawn(read_slot);
        scope.spawn(read_slot);
        // SAFETY: no reader accesses the slot until `ready` is set.
        unsafe { (*slot.0.get()).write(42) };
        ready.store(true, Release);
    });
}
