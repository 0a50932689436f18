//! Two threads each lock both the distance and the score, which have separate mutexes.

use model_checker::facade::{crossbeam_channel, parking_lot, std};

use std::sync::Arc;

use model_checker::{CheckPhase, Named, Peek};
use parking_lot::Mutex;
use rules::Rect;

use super::harness::{
    BROKEN_AND_FIXED, Lab, LabEntryPoints, LabInfo, LabObserver, LabScene, spawn_named,
};

struct Game {
    /// How far the ground has scrolled, in pixels.
    distance: Mutex<i32>,
    score: Mutex<i32>,
}

fn mover(game: &Game) {
    let mut distance = game.distance.lock();
    *distance += 90;
    let mut score = game.score.lock();
    *score += 100;
}

mod broken {
    use super::*;

    /// Locks `score` and then `distance`, the opposite order to `mover`.
    pub(crate) fn bonus(game: &Game) {
        let mut score = game.score.lock();
        let mut distance = game.distance.lock();
        *score += 200;
        *distance += 30;
    }
}

mod fixed {
    use super::*;

    /// Locks `distance` and then `score`, the same order as `mover`.
    pub(crate) fn bonus(game: &Game) {
        let mut distance = game.distance.lock();
        let mut score = game.score.lock();
        *score += 200;
        *distance += 30;
    }
}

pub(crate) static LAB: Lab = Lab {
    info: LabInfo {
        name: "lock-order",
        description: ("Two threads each acquire two locks.", "两个线程各获取两把锁。"),
        goal: (
            "Block both threads, with the dinosaur in mid-air.",
            "让两个线程都阻塞，恐龙停在半空。",
        ),
        columns: &["mover", "bonus"],
        variants: BROKEN_AND_FIXED,
    },
    source: include_str!("lock_order.rs"),
    entry_points: LabEntryPoints::Stepped([
        || set_up_lab(broken::bonus),
        || set_up_lab(fixed::bonus),
    ]),
};

fn set_up_lab(bonus: fn(&Game)) -> LabObserver {
    let game = Arc::new(Game {
        distance: Mutex::new(0).with_name("distance"),
        score: Mutex::new(0).with_name("score"),
    });
    let [mover_game, bonus_game, observer_game] = [(); 3].map(|()| game.clone());
    spawn_named("mover", move || mover(&mover_game));
    spawn_named("bonus", move || bonus(&bonus_game));
    LabObserver {
        check: Box::new(move |phase| {
            match (phase, observer_game.distance.peek(), observer_game.score.peek()) {
                (CheckPhase::Intermediate, ..) | (_, 120, 300) => Ok(()),
                (_, distance, score) => Err(format!(
                    "distance and score are {distance} and {score}, expected 120 and 300"
                )),
            }
        }),
        create_scene: Box::new(move |has_failed| {
            let distance = game.distance.peek();
            let scene = LabScene::from_dinosaur_height(if distance == 120 { 0 } else { 62 })
                .with_cactus(70 - distance / 2);
            scene.annotate_if(has_failed, Rect::new(44, 142, 58, 58), ("Deadlock", "死锁"))
        }),
    }
}
