#[cfg(not(model_check))]
#[path = "../../answers/spawn.rs"]
mod work;

use std::sync::{Arc, Barrier};

use crate::support::{TestCase, check_equal};

pub const CASES: &[TestCase] = &[
    ("Two jobs return 30 and 12, and each blocks until both have started.", || {
        check_jobs([30, 12])
    }),
    ("Two jobs return 0 and 5 billion, and each blocks until both have started.", || {
        check_jobs([0, 5_000_000_000])
    }),
    ("Two jobs return 7 and 0, and each blocks until both have started.", || check_jobs([7, 0])),
];

fn check_jobs(results: [u64; 2]) {
    let barrier = Arc::new(Barrier::new(2));
    let [cacti, birds] = results.map(|result| {
        let barrier = barrier.clone();
        Box::new(move || {
            barrier.wait();
            result
        })
    });
    check_equal("total", work::total(cacti, birds), results[0] + results[1]);
}
