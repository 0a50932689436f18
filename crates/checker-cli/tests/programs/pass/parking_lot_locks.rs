//! parking_lot's `try_`, timed and upgradable locks exclude other writers.

use parking_lot::{Mutex, RwLock, RwLockUpgradableReadGuard, RwLockWriteGuard};
use std::thread;
use std::time::Duration;

const TIMEOUT: Duration = Duration::from_millis(1);

fn check_try_lock() {
    let counter = Mutex::new(0);
    let success_count = thread::scope(|scope| {
        let worker = scope.spawn(|| counter.try_lock_for(TIMEOUT).map(|mut count| *count += 1));
        let result = counter.try_lock().map(|mut count| *count += 1);
        [result, worker.join().unwrap()].into_iter().flatten().count()
    });
    assert!(success_count >= 1);
    assert_eq!(counter.into_inner(), success_count);
}

fn check_timeout_on_held_lock() {
    let lock = RwLock::new(0);
    let _guard = lock.upgradable_read();
    thread::scope(|scope| {
        scope.spawn(|| {
            assert!(lock.try_read().is_some());
            assert!(lock.try_upgradable_read().is_none());
            assert!(lock.try_write_for(TIMEOUT).is_none());
        });
    });
}

fn check_upgrade() {
    let lock = RwLock::new(0);
    let increment_value = || {
        let guard = lock.upgradable_read();
        let next = *guard + 1;
        let mut guard = RwLockUpgradableReadGuard::upgrade(guard);
        *guard = next;
        assert_eq!(*RwLockWriteGuard::downgrade(guard), next);
    };
    thread::scope(|scope| {
        scope.spawn(increment_value);
        increment_value();
    });
    assert_eq!(*lock.read(), 2);
}

fn main() {
    check_try_lock();
    check_timeout_on_held_lock();
    check_upgrade();
}
