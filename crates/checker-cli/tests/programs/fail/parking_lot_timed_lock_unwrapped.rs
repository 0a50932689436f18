//! `try_lock_for` is unwrapped, although it can time out while the other thread holds the lock.
//! failure: panic

use parking_lot::Mutex;
use std::thread;
use std::time::Duration;

fn main() {
    let counter = Mutex::new(0);
    thread::scope(|scope| {
        scope.spawn(|| *counter.lock() += 1);
        *counter.try_lock_for(Duration::from_secs(60)).unwrap() += 1;
    });
}
