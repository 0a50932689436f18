//! The wait has no predicate, and a `Condvar` stores no token, so an early notification is lost.
//! failure: deadlock

use std::sync::{Condvar, Mutex};
use std::thread;

fn main() {
    let (mutex, changed) = (Mutex::new(()), Condvar::new());
    thread::scope(|scope| {
        scope.spawn(|| changed.notify_one());
        drop(changed.wait(mutex.lock().unwrap()).unwrap());
    });
}
