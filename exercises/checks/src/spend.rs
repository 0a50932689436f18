#[cfg(not(model_check))]
#[path = "../../answers/spend.rs"]
mod work;

use parking_lot::Mutex;

use crate::support::{TestCase, check_atomicity};

pub const CASES: &[TestCase] = &[
    ("Two threads each spend 3 of 5 eggs.", || check_spenders(5, &[3, 3])),
    ("Two threads each spend 3 of 6 eggs.", || check_spenders(6, &[3, 3])),
    ("Three threads spend 9, 1 and 4 of 4 eggs.", || check_spenders(4, &[9, 1, 4])),
    ("There are no eggs, and two threads spend 0 and 1.", || check_spenders(0, &[0, 1])),
    ("Two threads spend u64::MAX and 1 of 2 eggs.", || check_spenders(2, &[u64::MAX, 1])),
];

fn check_spenders(initial_eggs: u64, prices: &[u64]) {
    let eggs = Mutex::new(initial_eggs);
    let specification =
        |eggs: &mut u64, price| eggs.checked_sub(price).map(|rest| *eggs = rest).is_some();
    let read_eggs = || *eggs.lock();
    check_atomicity(read_eggs, |price| work::spend(&eggs, price), specification, prices);
}
