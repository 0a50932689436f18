//! The worker parks once for each `unpark`, but two early calls leave only one token.
//! failure: deadlock

use std::thread;

fn main() {
    let worker = thread::spawn(|| {
        thread::park();
        thread::park();
    });
    worker.thread().unpark();
    worker.thread().unpark();
    worker.join().unwrap();
}
