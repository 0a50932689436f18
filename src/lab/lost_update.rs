//! Two threads add to one score. Every access holds the lock, so there is no data race.

use model_checker::facade::{crossbeam_channel, parking_lot, std};

use std::sync::Arc;

use model_checker::{CheckPhase, Named, Peek};
use parking_lot::Mutex;
use rules::Rect;

use super::harness::{
    BROKEN_AND_FIXED, Lab, LabEntryPoints, LabInfo, LabObserver, LabScene, spawn_named,
};

type Score = Mutex<u64>;

mod broken {
    use super::*;

    /// Adds 100, but releases the lock between the read and the write.
    pub(crate) fn distance(score: &Score) {
        let current = *score.lock();
        let sum = current + 100;
        *score.lock() = sum;
    }

    /// Adds 200, but releases the lock between the read and the write.
    pub(crate) fn bonus(score: &Score) {
        let current = *score.lock();
        let sum = current + 200;
        *score.lock() = sum;
    }
}

mod fixed {
    use super::*;

    /// Adds 100 in one critical section.
    pub(crate) fn distance(score: &Score) {
        let mut guard = score.lock();
        let current = *guard;
        let sum = current + 100;
        *guard = sum;
    }

    /// Adds 200 in one critical section.
    pub(crate) fn bonus(score: &Score) {
        let mut guard = score.lock();
        let current = *guard;
        let sum = current + 200;
        *guard = sum;
    }
}

pub(crate) static LAB: Lab = Lab {
    info: LabInfo {
        name: "lost-update",
        description: ("Two threads add to one score.", "两个线程累加同一个得分。"),
        goal: (
            "The jump needs 300 points. Make the score end lower.",
            "跳跃需要 300 分。让最终得分不足 300。",
        ),
        columns: &["distance", "bonus"],
        variants: BROKEN_AND_FIXED,
    },
    source: include_str!("lost_update.rs"),
    entry_points: LabEntryPoints::Stepped([
        || set_up_lab(broken::distance, broken::bonus),
        || set_up_lab(fixed::distance, fixed::bonus),
    ]),
};

fn set_up_lab(distance: fn(&Score), bonus: fn(&Score)) -> LabObserver {
    let score = Arc::new(Mutex::new(0).with_name("score"));
    let [distance_score, bonus_score, checked_score] = [(); 3].map(|()| score.clone());
    spawn_named("distance", move || distance(&distance_score));
    spawn_named("bonus", move || bonus(&bonus_score));
    LabObserver {
        check: Box::new(move |phase| match (phase, checked_score.peek()) {
            (CheckPhase::Intermediate, _) | (_, 300) => Ok(()),
            (_, points) => Err(format!("score is {points}, expected 300 (100 + 200)")),
        }),
        create_scene: Box::new(move |has_failed| match score.peek() {
            300 => LabScene::from_dinosaur_height(60).with_cactus(60),
            _ if has_failed => {
                LabScene::from_dinosaur_height(0).with_cactus(84).with_hit(true).annotate_if(
                    true,
                    Rect::new(44, 200, 76, 60),
                    ("Lost update: no jump", "更新丢失：无法起跳"),
                )
            }
            points => LabScene::from_dinosaur_height(0).with_cactus(220 - points as i32 / 3),
        }),
    }
}
