// Build a counting semaphore. `acquire` blocks until there is a permit, and takes it. `release` adds
// one, and any thread may call it, whether it has acquired one or not.
//
// You may change the fields. Do not use a channel, and do not wait by polling.
//
// Check it with `cargo exercise semaphore`.

use parking_lot::{Condvar, Mutex};

pub struct Semaphore {
    permits: Mutex<usize>,
    available: Condvar,
}

impl Semaphore {
    pub fn new(permits: usize) -> Self {
        Self { permits: Mutex::new(permits), available: Condvar::new() }
    }

    pub fn acquire(&self) {
        let mut permits = self.permits.lock();
        if *permits == 0 {
            self.available.wait(&mut permits);
        }
        *permits -= 1;
    }

    pub fn release(&self) {
        let mut permits = self.permits.lock();
        *permits += 1;
        if *permits == 1 {
            self.available.notify_one();
        }
    }
}
