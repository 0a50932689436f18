//! A panic poisons the locks that its own thread holds, and no lock of another thread.

use std::sync::{Mutex, PoisonError, RwLock};
use std::thread;

/// Locks a mutex in its destructor, so other threads can run during unwinding.
struct Cleanup<'a>(&'a Mutex<u32>);

impl Drop for Cleanup<'_> {
    fn drop(&mut self) {
        *self.0.lock().unwrap() += 1;
    }
}

fn main() {
    let (poisoned, unpoisoned, read_locked) = (Mutex::new(0), Mutex::new(0), RwLock::new(0));
    thread::scope(|scope| {
        let worker = scope.spawn(|| {
            let _cleanup = Cleanup(&unpoisoned);
            let _read_guard = read_locked.read().unwrap();
            let mut guard = poisoned.lock().unwrap();
            *guard = 1;
            panic!("expected panic");
        });
        let mut guard = unpoisoned.lock().unwrap();
        assert!(poisoned.lock().map_or(true, |value| *value == 0));
        assert!(!thread::panicking());
        *guard += 1;
        drop(guard);
        assert!(worker.join().is_err());
    });
    assert_eq!(*unpoisoned.lock().unwrap(), 2);
    assert!(poisoned.is_poisoned() && !read_locked.is_poisoned());
    assert_eq!(*poisoned.lock().unwrap_or_else(PoisonError::into_inner), 1);
    poisoned.clear_poison();
    assert!(poisoned.lock().is_ok());
}
