//! `compare_exchange_weak` is not retried, so both threads can fail to become the leader.
//! failure: panic

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;

fn main() {
    let elected = AtomicBool::new(false);
    let claim_leadership = || elected.compare_exchange_weak(false, true, SeqCst, SeqCst).is_ok();
    thread::scope(|scope| {
        let worker = scope.spawn(claim_leadership);
        assert_ne!(claim_leadership(), worker.join().unwrap());
    });
}
