//! A writer that waits between two read locks of one thread blocks the second of them.
//! failure: deadlock

use std::sync::RwLock;
use std::thread;

fn main() {
    let lock = RwLock::new(0);
    thread::scope(|scope| {
        scope.spawn(|| *lock.write().unwrap() += 1);
        let outer = lock.read().unwrap();
        let inner = lock.read().unwrap();
        assert_eq!(*outer, *inner);
    });
}
