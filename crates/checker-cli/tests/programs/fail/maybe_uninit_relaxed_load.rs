//! The reader loads the flag with `Relaxed`, so its read of the `MaybeUninit` races with the write.
//! failure: data-race

use std::cell::UnsafeCell;
use std::mem::MaybeUninit;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Relaxed, Release};
use std::thread;

struct Slot(UnsafeCell<MaybeUninit<u64>>);

// SAFETY: deliberately unsound, because `ready` does not order the accesses to the slot.
unsafe impl Sync for Slot {}

fn main() {
    let slot = &Slot(UnsafeCell::new(MaybeUninit::uninit()));
    let ready = AtomicBool::new(false);
    thread::scope(|scope| {
        scope.spawn(|| {
            // SAFETY: no other thread accesses the slot until `ready` is set.
            unsafe { (*slot.0.get()).write(42) };
            ready.store(true, Release);
        });
        if ready.load(Relaxed) {
            // SAFETY: deliberately unsound, because the write does not happen before this read.
            assert_eq!(unsafe { (*slot.0.get()).assume_init() }, 42);
        }
    });
}
