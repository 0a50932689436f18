#[cfg(not(model_check))]
#[path = "../../answers/channel.rs"]
mod work;

use std::thread;

use crossbeam_channel::bounded;

use crate::support::{TestCase, check_equal, spawn_named};

pub const CASES: &[TestCase] = &[
    ("One thread sends 5, 6 and 7, and another collects the output.", || {
        check_pipeline(&[5, 6, 7])
    }),
    ("The sender disconnects without sending anything.", || check_pipeline(&[])),
    ("One thread sends 3, 0, 0 and 4 billion, and another collects the output.", || {
        check_pipeline(&[3, 0, 0, 4_000_000_000])
    }),
    ("One thread sends 5 and 1, and receives each output before it goes on.", check_round_trips),
];

fn check_pipeline(numbers: &[u64]) {
    let (to_double, inbox) = bounded(1);
    let (to_next, doubled) = bounded(1);
    thread::scope(|scope| {
        spawn_named(scope, "source", move || {
            numbers.iter().for_each(|&number| _ = to_double.send(number))
        });
        spawn_named(scope, "double", || work::double(inbox, to_next));
        let output: Vec<_> = doubled.into_iter().collect();
        check_equal("output", output, numbers.iter().map(|number| 2 * number).collect());
    });
}

fn check_round_trips() {
    let (to_double, inbox) = bounded(1);
    let (to_next, doubled) = bounded(1);
    thread::scope(|scope| {
        spawn_named(scope, "double", || work::double(inbox, to_next));
        let output = [5, 1]
            .map(move |number| to_double.send(number).ok().and_then(|()| doubled.recv().ok()));
        check_equal("output", output, [Some(10), Some(2)]);
    });
}
