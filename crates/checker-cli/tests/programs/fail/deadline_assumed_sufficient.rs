//! The program assumes that the worker sets the flag before a deadline.
//! failure: panic

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};
use std::{hint, thread};

static READY: AtomicBool = AtomicBool::new(false);

fn main() {
    let worker = thread::spawn(|| READY.store(true, SeqCst));
    let deadline = Instant::now() + Duration::from_secs(5);
    while !READY.load(SeqCst) {
        assert!(Instant::now() < deadline, "the deadline expired before `READY` was set");
        hint::spin_loop();
    }
    worker.join().unwrap();
}
