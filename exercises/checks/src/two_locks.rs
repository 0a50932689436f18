#[cfg(not(model_check))]
#[path = "../../answers/two-locks.rs"]
mod work;

use std::thread;

use parking_lot::Mutex;

use crate::support::{TestCase, check_equal, run_threads, spawn_named};

pub const CASES: &[TestCase] = &[
    (
        "Two threads transfer 3 and 5 eggs in opposite directions, while the auditor sums the nests.",
        || check_transfers(&[(0, 3), (1, 5)], [12, 8]),
    ),
    ("Two threads transfer 4 and 6 eggs from nest 1, while the auditor sums the nests.", || {
        check_transfers(&[(1, 4), (1, 6)], [20, 0])
    }),
    ("Two threads transfer 0 eggs and all 10, while the auditor sums the nests.", || {
        check_transfers(&[(1, 0), (0, 10)], [0, 20])
    }),
    (
        "One thread transfers 1, 2 and 3 eggs there and back, while another transfers 4.",
        check_repeated_transfers,
    ),
];

/// Each transfer is the index of its source, and the number of eggs.
fn check_transfers(transfers: &[(usize, u64)], expected: [u64; 2]) {
    let nests = [Mutex::new(10), Mutex::new(10)];
    thread::scope(|scope| {
        spawn_named(scope, "auditor", || {
            let (first, second) = (nests[0].lock(), nests[1].lock());
            check_equal("auditor's total", *first + *second, 20);
        });
        run_threads("transfer", transfers.len(), |index| {
            let (from, eggs) = transfers[index];
            work::give(&nests, from, 1 - from, eggs);
        });
    });
    check_equal("eggs per nest", nests.map(Mutex::into_inner), expected);
}

fn check_repeated_transfers() {
    let nests = [Mutex::new(10), Mutex::new(10)];
    let transfers: [&[(usize, u64)]; 2] = [&[(0, 1), (1, 2), (0, 3)], &[(1, 4)]];
    run_threads("transfer", 2, |index| {
        transfers[index].iter().for_each(|&(from, eggs)| work::give(&nests, from, 1 - from, eggs));
    });
    check_equal("eggs per nest", nests.map(Mutex::into_inner), [12, 8]);
}
