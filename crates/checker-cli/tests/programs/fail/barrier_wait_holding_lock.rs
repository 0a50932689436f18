//! A thread waits at a `Barrier` while it holds the mutex that the other thread needs.
//! failure: deadlock

use std::sync::{Barrier, Mutex};
use std::thread;

fn main() {
    let (total, barrier) = (Mutex::new(0), Barrier::new(2));
    thread::scope(|scope| {
        scope.spawn(|| {
            *total.lock().unwrap() += 1;
            barrier.wait();
        });
        let mut guard = total.lock().unwrap();
        *guard += 1;
        barrier.wait();
    });
}
