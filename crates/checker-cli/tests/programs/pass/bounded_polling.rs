//! Loops with a retry limit or a deadline terminate, even if no thread sets their flag.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::thread;
use std::time::{Duration, Instant};

fn poll_flag(flag: &AtomicBool, attempt_limit: u32) -> bool {
    (0..attempt_limit).any(|_| flag.load(Acquire))
}

fn check_retry_limits() {
    let flag = AtomicBool::new(false);
    assert!(!poll_flag(&flag, 500));
    let worker_result = thread::scope(|scope| {
        let worker = scope.spawn(|| flag.swap(true, Release));
        if poll_flag(&flag, 3) {
            assert!(flag.load(Acquire));
        }
        worker.join().unwrap()
    });
    assert!(!worker_result && poll_flag(&flag, 1));
}

fn check_deadline() {
    let flag = AtomicBool::new(false);
    let timeout = Duration::from_millis(20);
    let start = Instant::now();
    while !flag.load(Acquire) && start.elapsed() < timeout {
        thread::yield_now();
    }
    assert!(start.elapsed() >= timeout);
}

fn main() {
    check_retry_limits();
    check_deadline();
}
