//! A torn read: `collision` reads the world field by field while `mover` advances it by one tick.
//!
//! Before the tick, the cactus is far ahead. After it, the dinosaur is above the cactus. Neither
//! state has a collision.

use model_checker::facade::{crossbeam_channel, parking_lot, std};

use std::sync::Arc;

use model_checker::{Named, Peek};
use parking_lot::Mutex;
use rules::Rect;

use super::harness::{
    BROKEN_AND_FIXED, Height, Lab, LabEntryPoints, LabInfo, LabObserver, LabScene, spawn_named,
};

struct World {
    height: Mutex<Height>,
    cactus_x: Mutex<i32>,
}

fn has_collision(height: Height, cactus_x: i32) -> bool {
    LabScene::from_dinosaur_height(height).with_cactus(cactus_x).has_collision()
}

mod broken {
    use super::*;

    /// Advances one tick, in a separate critical section for each field.
    pub(crate) fn mover(world: &World) {
        *world.height.lock() = 70;
        *world.cactus_x.lock() = 60;
    }

    /// Returns whether there is a hit. Its two reads may come from different ticks.
    pub(crate) fn collision(world: &World) -> bool {
        let height = *world.height.lock();
        let cactus_x = *world.cactus_x.lock();
        has_collision(height, cactus_x)
    }
}

mod fixed {
    use super::*;

    /// Advances one tick while it holds both locks.
    pub(crate) fn mover(world: &World) {
        let mut height = world.height.lock();
        let mut cactus_x = world.cactus_x.lock();
        (*height, *cactus_x) = (70, 60);
    }

    /// Returns whether there is a hit. It holds both locks, so it reads a consistent state.
    pub(crate) fn collision(world: &World) -> bool {
        let height = world.height.lock();
        let cactus_x = world.cactus_x.lock();
        has_collision(*height, *cactus_x)
    }
}

pub(crate) static LAB: Lab = Lab {
    info: LabInfo {
        name: "torn",
        description: ("Shared state is read field by field.", "逐个字段读取共享状态。"),
        goal: (
            "Make collision detect a hit that never happened.",
            "让碰撞线程检测到并未发生的碰撞。",
        ),
        columns: &["mover", "collision"],
        variants: BROKEN_AND_FIXED,
    },
    source: include_str!("torn.rs"),
    entry_points: LabEntryPoints::Stepped([
        || set_up_lab(broken::mover, broken::collision),
        || set_up_lab(fixed::mover, fixed::collision),
    ]),
};

fn set_up_lab(mover: fn(&World), collision: fn(&World) -> bool) -> LabObserver {
    let (height, cactus_x) =
        (Mutex::new(0).with_name("height"), Mutex::new(200).with_name("cactus_x"));
    let world = Arc::new(World { height, cactus_x });
    let [mover_world, collision_world] = [(); 2].map(|()| world.clone());
    spawn_named("mover", move || mover(&mover_world));
    let collision_thread = spawn_named("collision", move || collision(&collision_world));
    LabObserver {
        check: Box::new(move |_| match collision_thread.peek() {
            Some(true) => {
                Err("collision read the old height (0) with the new cactus_x (60)".into())
            }
            _ => Ok(()),
        }),
        create_scene: Box::new(move |has_failed| {
            let scene = LabScene::from_dinosaur_height(world.height.peek())
                .with_cactus(world.cactus_x.peek());
            let text = ("Collision read the old height", "碰撞线程读到了旧的高度");
            scene.with_hit(has_failed).annotate_if(has_failed, Rect::new(48, 206, 48, 52), text)
        }),
    }
}
