//! An `RwLock` admits several readers together, and no reader observes a partial write.

use std::sync::{Barrier, RwLock};
use std::thread;

fn check_concurrent_readers() {
    let (lock, barrier) = (RwLock::new(0), Barrier::new(2));
    let read_and_wait = || {
        let _guard = lock.read().unwrap();
        barrier.wait();
        assert!(lock.try_write().is_err());
    };
    thread::scope(|scope| {
        scope.spawn(read_and_wait);
        read_and_wait();
    });
}

fn check_exclusive_writer() {
    let lock = RwLock::new((0, 0));
    thread::scope(|scope| {
        scope.spawn(|| {
            let mut pair = lock.write().unwrap();
            pair.0 += 1;
            thread::yield_now();
            pair.1 += 1;
        });
        scope.spawn(|| assert!(matches!(*lock.read().unwrap(), (0, 0) | (1, 1))));
        if let Ok(pair) = lock.try_read() {
            assert_eq!(pair.0, pair.1);
        }
    });
    assert_eq!(lock.into_inner().unwrap(), (1, 1));
}

fn main() {
    check_concurrent_readers();
    check_exclusive_writer();
}
