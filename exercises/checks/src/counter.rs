#[cfg(not(model_check))]
#[path = "../../answers/counter.rs"]
mod work;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;

use crate::support::{TestCase, check_atomicity};

pub const CASES: &[TestCase] = &[
    ("The counter is 4, and two threads each increment it.", || check_callers(4, 2)),
    ("The counter is 0, and three threads each increment it.", || check_callers(0, 3)),
    ("The counter is u32::MAX, and four threads each increment it.", || {
        check_callers(u32::MAX.into(), 4)
    }),
];

fn check_callers(initial_count: u64, caller_count: usize) {
    let rounds = AtomicU64::new(initial_count);
    let specification = |count: &mut u64, _| {
        *count += 1;
        *count
    };
    check_atomicity(
        || rounds.load(SeqCst),
        |_| work::next_round(&rounds),
        specification,
        &vec![0; caller_count],
    );
}
