#[cfg(not(model_check))]
#[path = "../../answers/semaphore.rs"]
mod work;

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use model_checker::{Feature, forbid_features};
use work::Semaphore;

use crate::support::{TestCase, check_equal, run_threads};

pub const CASES: &[TestCase] = &[
    ("There is one permit, and two threads each take it twice.", || check_limit(1, 2, 2)),
    ("There is no permit. Two threads each acquire, and a third releases twice.", || {
        check_signals(0, 2)
    }),
    ("There is one permit, and three threads each take it once.", || check_limit(1, 3, 1)),
    ("There are two permits, and three threads each take one.", || check_limit(2, 3, 1)),
    ("There are two permits. Three threads each acquire, and a fourth releases once.", || {
        check_signals(2, 3)
    }),
    ("There are 5 permits. One thread releases 3 more, and then acquires 8.", check_accumulation),
];

fn create_semaphore(permits: usize) -> Semaphore {
    forbid_features(&[Feature::Channel, Feature::Polling]);
    Semaphore::new(permits)
}

fn check_limit(permits: usize, thread_count: usize, repeat_count: usize) {
    let (semaphore, holder_count) = (create_semaphore(permits), AtomicUsize::new(0));
    run_threads("holder", thread_count, |_| {
        for _ in 0..repeat_count {
            semaphore.acquire();
            let count = holder_count.fetch_add(1, Relaxed) + 1;
            assert!(count <= permits, "holders at once: expected at most {permits}, got {count}");
            holder_count.fetch_sub(1, Relaxed);
            semaphore.release();
        }
    });
}

fn check_signals(permits: usize, waiter_count: usize) {
    let (semaphore, available_count) = (create_semaphore(permits), AtomicUsize::new(permits));
    run_threads("thread", waiter_count + 1, |index| {
        if index < waiter_count {
            semaphore.acquire();
            check_equal(
                "a permit was there to take",
                available_count.fetch_sub(1, Relaxed) > 0,
                true,
            );
            return;
        }
        for _ in permits..waiter_count {
            available_count.fetch_add(1, Relaxed);
            semaphore.release();
        }
    });
}

fn check_accumulation() {
    let semaphore = create_semaphore(5);
    (0..3).for_each(|_| semaphore.release());
    (0..8).for_each(|_| semaphore.acquire());
}
