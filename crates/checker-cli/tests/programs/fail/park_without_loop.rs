//! `park` is not in a loop, so a spurious wakeup lets the worker continue before the flag is set.
//! failure: panic

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;

static READY: AtomicBool = AtomicBool::new(false);

fn main() {
    let worker = thread::spawn(|| {
        thread::park();
        assert!(READY.load(SeqCst));
    });
    READY.store(true, SeqCst);
    worker.thread().unpark();
    worker.join().unwrap();
}
