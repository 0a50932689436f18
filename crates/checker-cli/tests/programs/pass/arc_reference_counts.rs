//! The last owner of an `Arc` drops or unwraps the value once, after every other owner's access.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::thread;

static DROP_COUNT: AtomicU32 = AtomicU32::new(0);

struct Counter(AtomicU32);

impl Drop for Counter {
    fn drop(&mut self) {
        assert_eq!(self.0.load(Relaxed), 2);
        DROP_COUNT.fetch_add(1, Relaxed);
    }
}

fn check_last_owner_drops() {
    let counter = Arc::new(Counter(AtomicU32::new(0)));
    let handles = [Arc::clone(&counter), counter]
        .map(|counter| thread::spawn(move || counter.0.fetch_add(1, Relaxed)));
    for handle in handles {
        handle.join().unwrap();
    }
    assert_eq!(DROP_COUNT.load(Relaxed), 1);
}

fn check_try_unwrap_after_join() {
    let value = Arc::new(7);
    let clone = Arc::clone(&value);
    let worker = thread::spawn(move || assert_eq!(Arc::strong_count(&clone), 2));
    worker.join().unwrap();
    assert_eq!(Arc::strong_count(&value), 1);
    assert_eq!(Arc::try_unwrap(value), Ok(7));
}

fn check_upgrade_during_drop() {
    let value = Arc::new(7);
    let weak = Arc::downgrade(&value);
    let worker = thread::spawn(move || weak.upgrade().and_then(Arc::into_inner));
    let results = (Arc::into_inner(value), worker.join().unwrap());
    assert!(matches!(results, (Some(7), None) | (None, Some(7))));
}

fn main() {
    check_last_owner_drops();
    check_try_unwrap_after_join();
    check_upgrade_during_drop();
}
