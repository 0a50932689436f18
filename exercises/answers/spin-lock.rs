// `swap` tests and sets in one operation. Its `Acquire` pairs with the previous holder's `Release`,
// which orders the two critical sections.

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
        while self.is_locked.swap(true, Acquire) {
            std::hint::spin_loop();
        }
    }

    pub fn unlock(&self) {
        self.is_locked.store(false, Release);
    }
}
