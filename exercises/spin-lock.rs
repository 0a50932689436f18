// Build a spin lock. `lock` spins until it is free, and takes it. All that a thread wrote before
// `unlock` must be visible to the next thread after its `lock`.
//
// `SeqCst` and `AcqRel` are stronger than a lock needs, and do not pass. You may change the fields,
// but use only atomics and fences.
//
// Check it with `cargo exercise spin-lock`.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::*;

pub struct SpinLock {
    is_locked: AtomicBool,
}

impl SpinLock {
    pub fn new() -> Self {
        Self { is_locked: AtomicBool::new(false) }
    }

    pub fn lock(&self) {
        while self.is_locked.load(Relaxed) {
            std::hint::spin_loop();
        }
        self.is_locked.store(true, Relaxed);
    }

    pub fn unlock(&self) {
        self.is_locked.store(false, Relaxed);
    }
}
