//! The lane and the dinosaur each run two ticks. In lockstep, the dinosaur clears the cactus.

use model_checker::facade::{crossbeam_channel, parking_lot, std};

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Barrier};

use model_checker::{CheckPhase, Named, Peek};
use rules::Rect;

use super::harness::{
    BROKEN_AND_FIXED, Height, Lab, LabEntryPoints, LabInfo, LabObserver, LabScene, spawn_named,
};

/// The cactus's x after 0, 1 and 2 ticks.
const CACTUS_X: [i32; 3] = [200, 135, 70];
/// The dinosaur's height after 0, 1 and 2 ticks.
const HEIGHT: [Height; 3] = [0, 52, 70];

struct Ticks {
    lane: AtomicU64,
    dinosaur: AtomicU64,
    barrier: Barrier,
}

mod broken {
    use super::*;

    /// Runs two ticks without waiting for the dinosaur.
    pub(crate) fn lane(ticks: &Ticks) {
        for _ in 0..2 {
            ticks.lane.fetch_add(1, SeqCst);
        }
    }

    /// Runs two ticks without waiting for the lane.
    pub(crate) fn dinosaur(ticks: &Ticks) {
        for _ in 0..2 {
            ticks.dinosaur.fetch_add(1, SeqCst);
        }
    }
}

mod fixed {
    use super::*;

    /// Runs two ticks, and blocks after each until the dinosaur has run it too.
    pub(crate) fn lane(ticks: &Ticks) {
        for _ in 0..2 {
            ticks.lane.fetch_add(1, SeqCst);
            ticks.barrier.wait();
        }
    }

    /// Runs two ticks, and blocks after each until the lane has run it too.
    pub(crate) fn dinosaur(ticks: &Ticks) {
        for _ in 0..2 {
            ticks.dinosaur.fetch_add(1, SeqCst);
            ticks.barrier.wait();
        }
    }
}

pub(crate) static LAB: Lab = Lab {
    info: LabInfo {
        name: "barrier",
        description: ("Two threads must run in lockstep.", "两个线程必须同步推进。"),
        goal: (
            "Make the jump fail: run one thread two ticks ahead.",
            "让一个线程领先两拍，使跳跃失败。",
        ),
        columns: &["lane", "dinosaur"],
        variants: BROKEN_AND_FIXED,
    },
    source: include_str!("barrier.rs"),
    entry_points: LabEntryPoints::Stepped([
        || set_up_lab(broken::lane, broken::dinosaur),
        || set_up_lab(fixed::lane, fixed::dinosaur),
    ]),
};

fn set_up_lab(lane: fn(&Ticks), dinosaur: fn(&Ticks)) -> LabObserver {
    let ticks = Arc::new(Ticks {
        lane: AtomicU64::new(0).with_name("lane"),
        dinosaur: AtomicU64::new(0).with_name("dinosaur"),
        barrier: Barrier::new(2).with_name("barrier"),
    });
    let [lane_ticks, dinosaur_ticks, checked_ticks] = [(); 3].map(|()| ticks.clone());
    spawn_named("lane", move || lane(&lane_ticks));
    spawn_named("dinosaur", move || dinosaur(&dinosaur_ticks));
    let count_ticks =
        |ticks: &Ticks| [&ticks.lane, &ticks.dinosaur].map(|count| count.peek().min(2) as usize);
    LabObserver {
        check: Box::new(move |phase| match (phase, count_ticks(&checked_ticks)) {
            (_, [2, 0]) => Err("lane ran tick 2 before dinosaur ran tick 1".into()),
            (_, [0, 2]) => Err("dinosaur ran tick 2 before lane ran tick 1".into()),
            (CheckPhase::Intermediate, _) | (_, [2, 2]) => Ok(()),
            (_, counts) => Err(format!("tick counts are {counts:?}, expected [2, 2]")),
        }),
        create_scene: Box::new(move |has_failed| {
            let [lane_tick, dinosaur_tick] = count_ticks(&ticks);
            let scene = LabScene::from_dinosaur_height(HEIGHT[dinosaur_tick])
                .with_cactus(CACTUS_X[lane_tick]);
            let is_hit = scene.has_collision();
            let text = ("The dinosaur is 2 ticks ahead", "恐龙领先了两拍");
            (scene.with_hit(is_hit))
                .annotate_if(has_failed, Rect::new(44, 134, 58, 58), text)
                .annotate_if(
                    is_hit,
                    Rect::new(44, 200, 66, 60),
                    ("The lane is 2 ticks ahead", "障碍通道领先了两拍"),
                )
        }),
    }
}
