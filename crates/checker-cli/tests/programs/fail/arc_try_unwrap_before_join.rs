//! The worker signals completion before it drops its `Arc`, so `try_unwrap` can fail.
//! failure: panic

use std::sync::{Arc, mpsc};
use std::thread;

fn main() {
    let value = Arc::new(7);
    let clone = Arc::clone(&value);
    let (sender, receiver) = mpsc::channel();
    let worker = thread::spawn(move || sender.send(*clone).unwrap());
    receiver.recv().unwrap();
    assert_eq!(Arc::try_unwrap(value), Ok(7));
    worker.join().unwrap();
}
