//! A worker calls `exit(0)`, which ends the process before `main` checks the result.
//! failure: exit

use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::{process, thread};

static RESULT: AtomicU32 = AtomicU32::new(0);

fn main() {
    let worker = thread::spawn(|| {
        RESULT.store(42, SeqCst);
        process::exit(0);
    });
    worker.join().unwrap();
    assert_eq!(RESULT.load(SeqCst), 42);
}
