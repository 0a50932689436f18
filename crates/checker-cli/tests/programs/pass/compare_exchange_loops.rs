//! Retry loops around `compare_exchange_weak` and `try_update` lose no update.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::thread;

fn double_value(value: &AtomicU32) {
    let mut current = value.load(Relaxed);
    while let Err(actual) = value.compare_exchange_weak(current, current * 2, Relaxed, Relaxed) {
        current = actual;
    }
}

fn check_weak_loop() {
    let value = AtomicU32::new(1);
    thread::scope(|scope| {
        scope.spawn(|| double_value(&value));
        double_value(&value);
    });
    assert_eq!(value.into_inner(), 4);
}

fn check_try_update() {
    let permits = AtomicU32::new(1);
    let take_permit = || permits.try_update(Relaxed, Relaxed, |count| count.checked_sub(1)).is_ok();
    thread::scope(|scope| {
        let worker = scope.spawn(take_permit);
        assert_ne!(take_permit(), worker.join().unwrap());
    });
    assert_eq!(permits.into_inner(), 0);
}

fn main() {
    check_weak_loop();
    check_try_update();
}
