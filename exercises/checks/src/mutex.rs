#[cfg(not(model_check))]
#[path = "../../answers/mutex.rs"]
mod work;

use parking_lot::Mutex;

use crate::support::{TestCase, check_atomicity};

pub const CASES: &[TestCase] = &[
    ("One thread adds 100, and another adds 200.", || check_adders(0, &[100, 200])),
    ("The score is 7, and three threads add 0, 1 and 1.", || check_adders(7, &[0, 1, 1])),
    ("The score is 5 billion, and one thread adds as much.", || {
        check_adders(5_000_000_000, &[5_000_000_000])
    }),
];

fn check_adders(initial_score: u64, points: &[u64]) {
    let score = Mutex::new(initial_score);
    let specification = |score: &mut u64, points| {
        *score += points;
        *score
    };
    let read_score = || *score.lock();
    check_atomicity(read_score, |points| work::add(&score, points), specification, points);
}
