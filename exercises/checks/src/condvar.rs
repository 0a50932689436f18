#[cfg(not(model_check))]
#[path = "../../answers/condvar.rs"]
mod work;

use std::thread;

use parking_lot::Condvar;

use crate::support::{TestCase, check_equal, run_threads, spawn_named};

pub const CASES: &[TestCase] = &[
    ("One thread pushes 7, 0 and 8, and another pops three times.", || {
        check_queue(&[&[7, 0, 8]], 1)
    }),
    ("One thread pushes two cues, and two threads each pop one.", || check_queue(&[&[7, 8]], 2)),
    ("Two threads each push a cue, and two threads each pop one.", || {
        check_queue(&[&[5], &[5]], 2)
    }),
    ("One thread pushes three cues, and three threads each pop one.", || {
        check_queue(&[&[1, 2, 3]], 3)
    }),
    (
        "A thread pops from an empty queue, and must wait on `not_empty` instead of polling.",
        check_waiting,
    ),
];

fn check_queue(batches: &[&[u64]], consumer_count: usize) {
    let (cues, not_empty, expected) = (work::Cues::default(), Condvar::new(), batches.concat());
    let mut popped = thread::scope(|scope| {
        for (number, batch) in (1..).zip(batches) {
            spawn_named(scope, &format!("pusher {number}"), || {
                batch.iter().for_each(|&cue| work::push(&cues, &not_empty, cue))
            });
        }
        let pop_share = |_| {
            (0..expected.len() / consumer_count)
                .map(|_| work::pop(&cues, &not_empty))
                .collect::<Vec<_>>()
        };
        run_threads("popper", consumer_count, pop_share).concat()
    });
    if consumer_count > 1 {
        popped.sort();
    }
    check_equal("popped cues", popped, expected);
    check_equal("cues left in the queue", cues.into_inner().len(), 0);
}

fn check_waiting() {
    let (cues, not_empty) = (work::Cues::default(), Condvar::new());
    thread::scope(|scope| {
        spawn_named(scope, "popper", || check_equal("popped cue", work::pop(&cues, &not_empty), 9));
        while !not_empty.notify_one() {}
        work::push(&cues, &not_empty, 9);
    });
}
