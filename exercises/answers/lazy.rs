// Double-checked locking. The mutex makes the other threads wait for the first, and the flag lets
// later calls skip the mutex. The flag publishes the value, so it needs `Release` and `Acquire`.

use std::sync::atomic::Ordering::*;
use std::sync::atomic::{AtomicBool, AtomicU64};

use parking_lot::Mutex;

pub struct Lazy {
    value: AtomicU64,
    is_initialized: AtomicBool,
    lock: Mutex<()>,
}

impl Lazy {
    pub fn new() -> Self {
        Self {
            value: AtomicU64::new(0),
            is_initialized: AtomicBool::new(false),
            lock: Mutex::new(()),
        }
    }

    pub fn get(&self, compute: impl FnOnce() -> u64) -> u64 {
        if !self.is_initialized.load(Acquire) {
            let _guard = self.lock.lock();
            if !self.is_initialized.load(Relaxed) {
                self.value.store(compute(), Relaxed);
                self.is_initialized.store(true, Release);
            }
        }
        self.value.load(Relaxed)
    }
}
