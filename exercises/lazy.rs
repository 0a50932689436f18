// Initialize a value lazily. Several threads call `get` concurrently. Exactly one of them must call
// its `compute`, and all must return that result.
//
// You may change the fields. Do not use `Once`, `OnceLock` or `LazyLock`.
//
// Check it with `cargo exercise lazy`.

use std::sync::atomic::Ordering::*;
use std::sync::atomic::{AtomicBool, AtomicU64};

pub struct Lazy {
    value: AtomicU64,
    is_initialized: AtomicBool,
}

impl Lazy {
    pub fn new() -> Self {
        Self { value: AtomicU64::new(0), is_initialized: AtomicBool::new(false) }
    }

    pub fn get(&self, compute: impl FnOnce() -> u64) -> u64 {
        if !self.is_initialized.swap(true, SeqCst) {
            self.value.store(compute(), SeqCst);
        }
        self.value.load(SeqCst)
    }
}
