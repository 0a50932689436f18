//! The program assumes that the worker sets the flag within 500 loads.
//! failure: panic

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;

static READY: AtomicBool = AtomicBool::new(false);

fn wait_until_ready() -> bool {
    for _ in 0..500 {
        if READY.load(SeqCst) {
            return true;
        }
        thread::yield_now();
    }
    false
}

fn main() {
    let worker = thread::spawn(|| READY.store(true, SeqCst));
    assert!(wait_until_ready());
    worker.join().unwrap();
}
