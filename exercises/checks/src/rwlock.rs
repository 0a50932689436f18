#[cfg(not(model_check))]
#[path = "../../answers/rwlock.rs"]
mod work;

use parking_lot::RwLock;

use crate::support::{TestCase, check_atomicity, check_equal, run_threads};

pub const CASES: &[TestCase] = &[
    ("The high score is 10, and two runs score 50 and 80.", || check_runs(10, &[50, 80])),
    ("The high score is 10, and two runs each score 50.", || check_runs(10, &[50, 50])),
    ("The high score is 10, and two runs score 10 and 11.", || check_runs(10, &[10, 11])),
    ("The high score is 0, and three runs score 50, 50 and 80.", || check_runs(0, &[50, 50, 80])),
    ("The high score is 10, and a run scores 5 while a reader holds the lock.", || {
        check_with_reader(10, 5)
    }),
    ("The high score is 10, and a run scores 10 while a reader holds the lock.", || {
        check_with_reader(10, 10)
    }),
    ("The high score is 0, and a run scores 0 while a reader holds the lock.", || {
        check_with_reader(0, 0)
    }),
];

fn check_runs(initial_score: u64, points: &[u64]) {
    let high_score = RwLock::new(initial_score);
    let specification =
        |best: &mut u64, points: u64| points > std::mem::replace(best, points.max(*best));
    check_atomicity(
        || *high_score.read(),
        |points| work::record(&high_score, points),
        specification,
        points,
    );
}

fn check_with_reader(initial_score: u64, points: u64) {
    let high_score = RwLock::new(initial_score);
    let _read_guard = high_score.read();
    check_equal(
        "return value",
        run_threads("run", 1, |_| work::record(&high_score, points))[0],
        false,
    );
}
