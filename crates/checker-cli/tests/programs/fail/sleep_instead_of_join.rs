//! `main` uses `sleep` to wait for a worker, but `sleep` orders nothing.
//! failure: panic

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

static DONE: AtomicBool = AtomicBool::new(false);

fn main() {
    let worker = thread::spawn(|| DONE.store(true, SeqCst));
    thread::sleep(Duration::from_secs(1));
    assert!(DONE.load(SeqCst));
    worker.join().unwrap();
}
