#[cfg(not(model_check))]
#[path = "../../answers/lazy.rs"]
mod work;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use model_checker::{Feature, forbid_features};

use crate::support::{TestCase, check_equal, run_threads};

pub const CASES: &[TestCase] = &[
    ("Two threads get the value. One would compute 5, and the other 8.", || check_callers(&[5, 8])),
    ("Two threads get the value. One would compute 0, and the other u64::MAX.", || {
        check_callers(&[0, u64::MAX])
    }),
    ("Three threads get the value, and would compute 1, 2 and 3.", || check_callers(&[1, 2, 3])),
];

fn check_callers(values: &[u64]) {
    forbid_features(&[Feature::Once]);
    let (lazy, other_lazy, was_computed) =
        (work::Lazy::new(), work::Lazy::new(), AtomicBool::new(false));
    let results = run_threads("caller", values.len(), |index| {
        let mut computed_value = None;
        let result = lazy.get(|| {
            check_equal(
                "`compute` had already been called",
                was_computed.swap(true, Relaxed),
                false,
            );
            *computed_value.insert(values[index])
        });
        (result, computed_value)
    });
    let expected = results.iter().find_map(|&(_, computed_value)| computed_value);
    results.iter().for_each(|&(result, _)| check_equal("returned value", Some(result), expected));
    check_equal("value of a later call", Some(lazy.get(|| 99)), expected);
    check_equal("value of another `Lazy`", other_lazy.get(|| 99), 99);
}
