use std::sync::{Condvar, Mutex};

pub struct Semaphore(Mutex<usize>, Condvar);

impl Semaphore {
    pub fn new(permits: usize) -> Self {
        Self(Mutex::new(permits), Condvar::new())
    }

    pub fn acquire(&self) {
        *self.1.wait_while(self.0.lock().unwrap(), |permits| *permits == 0).unwrap() -= 1;
    }

    pub fn release(&self) {
        *self.0.lock().unwrap() += 1;
        self.1.notify_all();
    }
}
