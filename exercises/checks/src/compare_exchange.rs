#[cfg(not(model_check))]
#[path = "../../answers/compare-exchange.rs"]
mod work;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;

use crate::support::{TestCase, check_atomicity};

pub const CASES: &[TestCase] = &[
    ("There is 1 life, and two obstacles each take one.", || check_hits(1, 2)),
    ("There are no lives, and one obstacle takes one.", || check_hits(0, 1)),
    ("There are 2 lives, and three obstacles each take one.", || check_hits(2, 3)),
    ("There are 3 lives, and three obstacles each take one.", || check_hits(3, 3)),
    ("There are u64::MAX lives, and four obstacles each take one.", || check_hits(u64::MAX, 4)),
];

fn check_hits(initial_lives: u64, hit_count: usize) {
    let lives = AtomicU64::new(initial_lives);
    let specification =
        |lives: &mut u64, _| lives.checked_sub(1).map(|rest| *lives = rest).is_some();
    check_atomicity(
        || lives.load(SeqCst),
        |_| work::take_life(&lives),
        specification,
        &vec![0; hit_count],
    );
}
