//! Waits on std's `Condvar` that recheck their predicate tolerate spurious wakeups and timeouts.

use std::sync::{Condvar, Mutex};
use std::thread;
use std::time::Duration;

const TIMEOUT: Duration = Duration::from_millis(1);

fn check_notify_all() {
    let (ready, changed) = (Mutex::new(false), Condvar::new());
    thread::scope(|scope| {
        scope.spawn(|| {
            let mut guard = ready.lock().unwrap();
            while !*guard {
                guard = changed.wait(guard).unwrap();
            }
        });
        scope.spawn(|| {
            let guard = ready.lock().unwrap();
            let (guard, result) = changed.wait_timeout_while(guard, TIMEOUT, |r| !*r).unwrap();
            assert_eq!(*guard, !result.timed_out());
        });
        *ready.lock().unwrap() = true;
        changed.notify_all();
    });
}

fn check_timeout_without_notification() {
    let (mutex, changed) = (Mutex::new(7), Condvar::new());
    let (guard, _) = changed.wait_timeout(mutex.lock().unwrap(), TIMEOUT).unwrap();
    assert_eq!(*guard, 7);
}

fn main() {
    check_notify_all();
    check_timeout_without_notification();
}
