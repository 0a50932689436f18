//! `spawn` and `join` order `Relaxed` accesses, and each thread has its own name and ID.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::thread::{self, Builder};
use std::time::Duration;

static VALUE: AtomicU32 = AtomicU32::new(0);

fn check_nested_spawn() {
    VALUE.store(1, Relaxed);
    let outer = thread::spawn(|| {
        assert_eq!(VALUE.load(Relaxed), 1);
        thread::sleep(Duration::from_millis(1));
        thread::spawn(|| VALUE.store(2, Relaxed))
    });
    outer.join().unwrap().join().unwrap();
    assert_eq!(VALUE.load(Relaxed), 2);
}

fn check_builder() {
    let builder = Builder::new().name("worker".into()).stack_size(256 * 1024);
    let handle = builder.spawn(thread::current).unwrap();
    let expected_id = handle.thread().id();
    while !handle.is_finished() {
        thread::yield_now();
    }
    let worker = handle.join().unwrap();
    assert_eq!((worker.name(), worker.id()), (Some("worker"), expected_id));
    assert_ne!(worker.id(), thread::current().id());
}

fn check_scoped_borrows() {
    let (mut left, mut right) = (0, 0);
    thread::scope(|scope| {
        Builder::new().spawn_scoped(scope, || left = 1).unwrap();
        scope.spawn(|| {
            scope.spawn(|| right = 2);
        });
    });
    assert_eq!((left, right), (1, 2));
}

fn main() {
    check_nested_spawn();
    check_builder();
    check_scoped_borrows();
}
