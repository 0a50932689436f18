//! Store buffering with `SeqCst`: at least one thread reads the store of the other.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;

static X: AtomicBool = AtomicBool::new(false);
static Y: AtomicBool = AtomicBool::new(false);

fn main() {
    let first = thread::spawn(|| {
        X.store(true, SeqCst);
        Y.load(SeqCst)
    });
    let second = thread::spawn(|| {
        Y.store(true, SeqCst);
        X.load(SeqCst)
    });
    assert_ne!((first.join().unwrap(), second.join().unwrap()), (false, false));
}
