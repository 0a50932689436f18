// Build a barrier that can be used again and again. `wait` blocks until `thread_count` threads have
// called it, and then returns true in exactly one of them. The same threads use it in every round.
//
// You may change the fields. Do not use the library's `Barrier`, and do not wait by polling.
//
// Check it with `cargo exercise barrier`.

use parking_lot::{Condvar, Mutex};

pub struct Barrier {
    thread_count: usize,
    arrived_count: Mutex<usize>,
    all_arrived: Condvar,
}

impl Barrier {
    pub fn new(thread_count: usize) -> Self {
        Self { thread_count, arrived_count: Mutex::new(0), all_arrived: Condvar::new() }
    }

    pub fn wait(&self) -> bool {
        let mut arrived_count = self.arrived_count.lock();
        *arrived_count += 1;
        if *arrived_count == self.thread_count {
            *arrived_count = 0;
            self.all_arrived.notify_all();
            return true;
        }
        while *arrived_count != 0 {
            self.all_arrived.wait(&mut arrived_count);
        }
        false
    }
}
