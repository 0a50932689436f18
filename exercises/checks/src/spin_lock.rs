#[cfg(not(model_check))]
#[path = "../../answers/spin-lock.rs"]
mod work;

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use model_checker::{Feature, forbid_features};

use crate::support::{TestCase, check_equal, run_threads};

pub const CASES: &[TestCase] = &[
    ("Two threads each increment a counter under the lock.", || check_counter(2, 1)),
    ("Two threads each increment it twice.", || check_counter(2, 2)),
    ("Three threads each increment it once.", || check_counter(3, 1)),
];

fn check_counter(thread_count: usize, repeat_count: usize) {
    forbid_features(&[Feature::Mutex, Feature::RwLock, Feature::Channel, Feature::StrongOrdering]);
    let (lock, counter) = (work::SpinLock::new(), AtomicUsize::new(0));
    run_threads("thread", thread_count, |_| {
        for _ in 0..repeat_count {
            lock.lock();
            counter.store(counter.load(Relaxed) + 1, Relaxed);
            lock.unlock();
        }
    });
    check_equal("counter", counter.into_inner(), thread_count * repeat_count);
}
