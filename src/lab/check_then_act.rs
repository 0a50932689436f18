//! Two lanes each spawn an obstacle if the road segment ahead is still empty.
//!
//! The dinosaur can jump over a cactus or run under a bird, but it cannot pass both at once.

use model_checker::facade::{crossbeam_channel, parking_lot, std};

use std::sync::Arc;

use model_checker::{CheckPhase, Named, Peek};
use parking_lot::Mutex;
use rules::Rect;

use super::harness::{
    BROKEN_AND_FIXED, Lab, LabEntryPoints, LabInfo, LabObserver, LabScene, spawn_named,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Obstacle {
    Cactus,
    Bird,
}

type Road = Mutex<Vec<Obstacle>>;

mod broken {
    use super::*;

    /// Spawns a cactus if `road` was empty. It releases the lock after the check.
    pub(crate) fn cacti(road: &Road) {
        let is_empty = road.lock().is_empty();
        if is_empty {
            road.lock().push(Obstacle::Cactus);
        }
    }

    /// Spawns a bird if `road` was empty. It releases the lock after the check.
    pub(crate) fn birds(road: &Road) {
        let is_empty = road.lock().is_empty();
        if is_empty {
            road.lock().push(Obstacle::Bird);
        }
    }
}

mod fixed {
    use super::*;

    /// Spawns a cactus if `road` is empty, in one critical section.
    pub(crate) fn cacti(road: &Road) {
        let mut road = road.lock();
        let is_empty = road.is_empty();
        if is_empty {
            road.push(Obstacle::Cactus);
        }
    }

    /// Spawns a bird if `road` is empty, in one critical section.
    pub(crate) fn birds(road: &Road) {
        let mut road = road.lock();
        let is_empty = road.is_empty();
        if is_empty {
            road.push(Obstacle::Bird);
        }
    }
}

pub(crate) static LAB: Lab = Lab {
    info: LabInfo {
        name: "check-then-act",
        description: (
            "Two lanes check a list, then push to it.",
            "两条障碍通道先检查列表，再写入。",
        ),
        goal: ("Make both lanes spawn at the same position.", "让两条通道在同一位置生成障碍。"),
        columns: &["cacti", "birds"],
        variants: BROKEN_AND_FIXED,
    },
    source: include_str!("check_then_act.rs"),
    entry_points: LabEntryPoints::Stepped([
        || set_up_lab(broken::cacti, broken::birds),
        || set_up_lab(fixed::cacti, fixed::birds),
    ]),
};

fn set_up_lab(cacti: fn(&Road), birds: fn(&Road)) -> LabObserver {
    let road = Arc::new(Mutex::new(Vec::new()).with_name("road"));
    let [cacti_road, birds_road, checked_road] = [(); 3].map(|()| road.clone());
    spawn_named("cacti", move || cacti(&cacti_road));
    spawn_named("birds", move || birds(&birds_road));
    LabObserver {
        check: Box::new(move |phase| match checked_road.peek().len() {
            2 => Err("road has 2 obstacles, expected 1: both lanes read it as empty".into()),
            0 if phase == CheckPhase::Final => Err("road has 0 obstacles, expected 1".into()),
            _ => Ok(()),
        }),
        create_scene: Box::new(move |has_failed| {
            let get_x = |obstacle, x| road.peek().contains(&obstacle).then_some(x);
            let scene = LabScene::from_dinosaur_height(if has_failed { 40 } else { 0 });
            let x = if has_failed { 90 } else { 170 };
            let text = ("Both lanes spawned here", "两条通道都在此生成障碍");
            let area = Rect::new(84, 152, 58, 108);
            let scene = scene
                .with_cactus(get_x(Obstacle::Cactus, x + 4))
                .with_bird(get_x(Obstacle::Bird, x));
            scene.with_hit(has_failed).annotate_if(has_failed, area, text)
        }),
    }
}
