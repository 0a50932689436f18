//! parking_lot's `Condvar` never wakes spuriously, so a single waiter needs no loop.

use parking_lot::{Condvar, Mutex};
use std::thread;
use std::time::Duration;

fn check_wait_without_loop() {
    let (ready, changed) = (Mutex::new(false), Condvar::new());
    thread::scope(|scope| {
        scope.spawn(|| {
            *ready.lock() = true;
            changed.notify_one();
        });
        let mut guard = ready.lock();
        if !*guard {
            changed.wait(&mut guard);
        }
        assert!(*guard);
    });
}

fn check_timed_wait() {
    let (ready, changed) = (Mutex::new(false), Condvar::new());
    assert!(!changed.notify_one());
    thread::scope(|scope| {
        let mut guard = ready.lock();
        scope.spawn(|| {
            *ready.lock() = true;
            changed.notify_all();
        });
        let result = changed.wait_for(&mut guard, Duration::from_millis(1));
        assert!(*guard || result.timed_out());
    });
}

fn main() {
    check_wait_without_loop();
    check_timed_wait();
}
