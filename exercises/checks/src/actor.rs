#[cfg(not(model_check))]
#[path = "../../answers/actor.rs"]
mod work;

use std::thread;

use crossbeam_channel::{Sender, bounded};
use work::ToScore;

use crate::support::{TestCase, check_equal, spawn_named};

pub const CASES: &[TestCase] = &[
    ("One thread adds 3, 0 and 4, and queries before and after each.", check_one_client),
    (
        "One thread adds 10 and queries. Another queries with its receiver dropped, and adds 200.",
        check_two_clients,
    ),
    ("One thread queries through a channel of capacity 0.", check_rendezvous_reply),
    ("The only sender is dropped at once.", || {
        let (_, inbox) = bounded(1);
        check_equal("final score", work::score(inbox), 0)
    }),
];

fn ask_score(to_score: &Sender<ToScore>) -> Option<u64> {
    let (reply_sender, reply) = bounded(1);
    to_score.send(ToScore::Ask(reply_sender)).ok()?;
    reply.recv().ok()
}

fn check_one_client() {
    let (to_score, inbox) = bounded(1);
    thread::scope(|scope| {
        let score = spawn_named(scope, "score", || work::score(inbox));
        let first_reply = ask_score(&to_score);
        let replies = [3, 0, 4].map(move |points| {
            to_score.send(ToScore::Add(points)).ok().and_then(|()| ask_score(&to_score))
        });
        check_equal("reply values", (first_reply, replies), (Some(0), [Some(3), Some(3), Some(7)]));
        check_equal("final score", score.join().unwrap(), 7);
    });
}

fn check_rendezvous_reply() {
    let ((to_score, inbox), (reply_sender, reply)) = (bounded(1), bounded(0));
    thread::scope(|scope| {
        spawn_named(scope, "score", || work::score(inbox));
        _ = to_score.send(ToScore::Ask(reply_sender));
        check_equal("reply value", reply.recv().ok(), Some(0));
        drop(to_score);
    });
}

fn check_two_clients() {
    let (to_score, inbox) = bounded(1);
    let bonus_sender = to_score.clone();
    thread::scope(|scope| {
        let distance = spawn_named(scope, "distance", move || {
            to_score.send(ToScore::Add(10)).ok().and_then(|()| ask_score(&to_score))
        });
        spawn_named(scope, "bonus", move || {
            let (dropped_reply, _) = bounded(1);
            [ToScore::Ask(dropped_reply), ToScore::Add(200)]
                .map(|message| bonus_sender.send(message).is_ok())
        });
        check_equal(
            "final score",
            spawn_named(scope, "score", || work::score(inbox)).join().unwrap(),
            210,
        );
        let reply = distance.join().unwrap();
        assert!(
            matches!(reply, Some(10 | 210)),
            "reply value: expected Some(10) or Some(210), got {reply:?}"
        );
    });
}
