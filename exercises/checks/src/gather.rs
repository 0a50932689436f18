#[cfg(not(model_check))]
#[path = "../../answers/gather.rs"]
mod work;

use std::thread;

use crossbeam_channel::bounded;
use work::Posed;

use crate::support::{TestCase, check_equal, spawn_named};

pub const CASES: &[TestCase] = &[
    ("The dinosaur is at heights 0 and 70, and the cactus at 200 and 60.", || {
        check_ticks(&[(0, 200), (70, 60)])
    }),
    ("There are no ticks.", || check_ticks(&[])),
    ("There are three ticks, with repeated values and zeros.", || {
        check_ticks(&[(5, 0), (5, 0), (0, 5)])
    }),
    ("There are five ticks.", || check_ticks(&[(9, 1), (3, 8), (7, 2), (1, 9), (4, 4)])),
];

fn check_ticks(ticks: &[(u64, u64)]) {
    let (dinosaur_sender, poses) = bounded(2);
    let lane_sender = dinosaur_sender.clone();
    thread::scope(|scope| {
        spawn_named(scope, "dinosaur", move || {
            ticks
                .iter()
                .for_each(|&(height, _)| _ = dinosaur_sender.send(Posed::Dinosaur { height }))
        });
        spawn_named(scope, "lane", move || {
            ticks.iter().for_each(|&(_, x)| _ = lane_sender.send(Posed::Lane { x }))
        });
        let collision = spawn_named(scope, "collision", || work::collision(poses));
        check_equal("(height, x) per tick", &collision.join().unwrap()[..], ticks);
    });
}
