use std::sync::{Condvar, Mutex};

pub struct Barrier(usize, Mutex<usize>, Condvar);

impl Barrier {
    pub fn new(thread_count: usize) -> Self {
        Self(thread_count, Mutex::new(0), Condvar::new())
    }

    pub fn wait(&self) -> bool {
        let mut total = self.1.lock().unwrap();
        *total += 1;
        let (ticket, target) = (*total, total.next_multiple_of(self.0));
        if ticket == target {
            self.2.notify_all();
        }
        drop(self.2.wait_while(total, |total| *total < target));
        ticket == target
    }
}
