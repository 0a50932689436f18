#[cfg(not(model_check))]
#[path = "../../answers/scope.rs"]
mod work;

use std::sync::Barrier;

use crate::support::{TestCase, check_equal};

pub const CASES: &[TestCase] = &[
    ("There are two nests, and each count blocks until both have started.", || {
        check_nests(&[vec![5, 4], vec![1]])
    }),
    ("There are no nests.", || check_nests(&[])),
    ("There is one nest.", || check_nests(&[vec![7]])),
    ("There are six nests, of which two are equal and one is empty.", || {
        check_nests(&[vec![3], vec![], vec![3], vec![1, 1], vec![0], vec![9]])
    }),
];

fn check_nests(nests: &[Vec<u64>]) {
    let barrier = Barrier::new(nests.len());
    let compute_count = |nest: &[u64]| 1 + 10 * nest.iter().sum::<u64>();
    let count = |nest: &[u64]| {
        barrier.wait();
        compute_count(nest)
    };
    check_equal(
        "counts",
        work::count_eggs(nests, &count),
        nests.iter().map(|nest| compute_count(nest)).collect(),
    );
}
