#[cfg(not(model_check))]
#[path = "../../answers/barrier.rs"]
mod work;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use model_checker::{Feature, forbid_features};

use crate::support::{TestCase, check_equal, run_threads};

pub const CASES: &[TestCase] = &[
    ("Two threads run two rounds.", || check_rounds(2, 2)),
    ("One thread runs three rounds.", || check_rounds(1, 3)),
    ("Three threads run one round.", || check_rounds(3, 1)),
    ("Two threads run three rounds.", || check_rounds(2, 3)),
    ("Three threads run two rounds.", || check_rounds(3, 2)),
];

fn check_rounds(thread_count: usize, round_count: usize) {
    forbid_features(&[Feature::Barrier, Feature::Polling]);
    let barrier = work::Barrier::new(thread_count);
    let arrivals: Vec<_> =
        (0..round_count * thread_count).map(|_| AtomicBool::new(false)).collect();
    let results = run_threads("thread", thread_count, |index| {
        let run_round = |arrivals: &[AtomicBool]| {
            arrivals[index].store(true, Relaxed);
            let is_leader = barrier.wait();
            check_equal(
                "all had arrived when `wait` returned",
                arrivals.iter().all(|has_arrived| has_arrived.load(Relaxed)),
                true,
            );
            is_leader
        };
        arrivals.chunks(thread_count).map(run_round).collect::<Vec<_>>()
    });
    for round in 0..round_count {
        check_equal(
            "calls that returned true in one round",
            results.iter().filter(|results| results[round]).count(),
            1,
        );
    }
}
