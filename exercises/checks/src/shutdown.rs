#[cfg(not(model_check))]
#[path = "../../answers/shutdown.rs"]
mod work;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::thread::{Builder, JoinHandle};

use crossbeam_channel::bounded;

use crate::support::{TestCase, check_equal};

pub const CASES: &[TestCase] = &[
    ("The ticks score 10 and 20, and the score thread's final reports are 100 and 200.", || {
        check_ring(10, &[100, 200])
    }),
    ("The ticks score 10 and 20, and the score thread's final report is 300.", || {
        check_ring(10, &[300])
    }),
    ("The ticks score 7 and 14, and there is no final report.", || check_ring(7, &[])),
    ("The ticks score nothing, and the final reports are 0, 5, 5 and 1.", || {
        check_ring(0, &[0, 5, 5, 1])
    }),
];

/// Returns the thread, and a flag that it sets once `body` has dropped its channels.
fn spawn_stage(
    name: &str,
    body: impl FnOnce() + Send + 'static,
) -> (JoinHandle<()>, Arc<AtomicBool>) {
    let has_exited = Arc::new(AtomicBool::new(false));
    let flag = has_exited.clone();
    let handle = Builder::new().name(name.into()).spawn(move || {
        body();
        flag.store(true, SeqCst);
    });
    (handle.unwrap(), has_exited)
}

fn check_ring(points_per_tick: u64, final_reports: &'static [u64]) {
    let (to_mover, ticks) = bounded(1);
    let (to_score, poses) = bounded(1);
    let (to_director, reports) = bounded(1);
    let (mover, has_mover_exited) =
        spawn_stage("mover", move || ticks.iter().for_each(|tick: u64| _ = to_score.send(tick)));
    let (score, has_score_exited) = spawn_stage("score", move || {
        let tick_points = poses.iter().map(|tick| points_per_tick * tick);
        tick_points
            .chain(final_reports.iter().copied())
            .for_each(|points| _ = to_director.send(points));
    });
    let points = work::director(to_mover, reports, vec![mover, score]);
    check_equal(
        "sum of the reports",
        points,
        3 * points_per_tick + final_reports.iter().sum::<u64>(),
    );
    check_equal(
        "score thread exited before director returned",
        has_score_exited.load(SeqCst),
        true,
    );
    check_equal(
        "mover thread exited before director returned",
        has_mover_exited.load(SeqCst),
        true,
    );
}
