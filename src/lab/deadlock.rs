//! A deadlock without locks: `director` sends four ticks, and `score` replies to each.

use model_checker::facade::{crossbeam_channel, parking_lot, std};

use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender, bounded};
use model_checker::{CheckPhase, Named, Peek};
use rules::Rect;

use super::harness::{
    BROKEN_AND_FIXED, Lab, LabEntryPoints, LabInfo, LabObserver, LabScene, spawn_named,
};

type Tx = Sender<u64>;
type Rx = Receiver<u64>;

fn score(ticks: Rx, replies: Tx) {
    while let Ok(tick) = ticks.recv() {
        replies.send(tick * 10).unwrap();
    }
}

mod broken {
    use super::*;

    /// Sends all four ticks before it receives a reply, so both channels fill.
    pub(crate) fn director(ticks: Tx, replies: Rx) -> u64 {
        let mut points = 0;
        for tick in 1..=4 {
            ticks.send(tick).unwrap();
        }
        for _ in 1..=4 {
            points = replies.recv().unwrap();
        }
        points
    }
}

mod fixed {
    use super::*;

    /// Receives each reply before it sends the next tick, and returns the last reply.
    pub(crate) fn director(ticks: Tx, replies: Rx) -> u64 {
        let mut points = 0;
        for tick in 1..=4 {
            ticks.send(tick).unwrap();
            points = replies.recv().unwrap();
        }
        points
    }
}

pub(crate) static LAB: Lab = Lab {
    info: LabInfo {
        name: "deadlock",
        description: ("Two threads use two bounded channels.", "两个线程通过两个有界通道通信。"),
        goal: ("Deadlock the game without any lock.", "不用任何锁，让游戏死锁。"),
        columns: &["director", "score"],
        variants: BROKEN_AND_FIXED,
    },
    source: include_str!("deadlock.rs"),
    entry_points: LabEntryPoints::Stepped([
        || set_up_lab(broken::director),
        || set_up_lab(fixed::director),
    ]),
};

fn set_up_lab(director: fn(Tx, Rx) -> u64) -> LabObserver {
    let (to_score, ticks) = bounded(1).with_name("ticks");
    let (to_director, replies) = bounded(1).with_name("replies");
    let director_thread = Arc::new(spawn_named("director", move || director(to_score, replies)));
    spawn_named("score", move || score(ticks, to_director));
    let checked_thread = director_thread.clone();
    LabObserver {
        check: Box::new(move |phase| match (phase, checked_thread.peek()) {
            (CheckPhase::Intermediate, _) | (_, Some(40)) => Ok(()),
            _ => Err("director did not return 40, the reply to tick 4".into()),
        }),
        create_scene: Box::new(move |has_failed| match director_thread.peek() {
            Some(_) => LabScene::from_dinosaur_height(0).with_cactus(10),
            None => LabScene::from_dinosaur_height(62).with_cactus(70).annotate_if(
                has_failed,
                Rect::new(44, 142, 58, 58),
                ("Deadlock: both channels full", "死锁：两个通道都满了"),
            ),
        }),
    }
}
