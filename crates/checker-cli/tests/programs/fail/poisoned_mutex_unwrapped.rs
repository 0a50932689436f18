//! `main` handles a panic of the worker, but unwraps the lock that this panic poisons.
//! failure: panic

use std::sync::Mutex;
use std::thread;

static JOBS: Mutex<Vec<u32>> = Mutex::new(Vec::new());

fn main() {
    let worker = thread::spawn(|| JOBS.lock().unwrap().pop().expect("the queue is empty"));
    JOBS.lock().unwrap().push(7);
    if worker.join().is_err() {
        assert_eq!(JOBS.lock().unwrap().pop(), Some(7));
    }
}
