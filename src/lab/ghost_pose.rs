//! Message passing: `ghost` stores its pose and then sets a flag. `render` draws it if the flag is
//! set.
//!
//! No interleaving of the four operations fails. But `Relaxed` orders nothing between two atomics,
//! so `render` may load the new flag and then the old height.

use model_checker::facade::{crossbeam_channel, parking_lot, std};

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicI32};

use model_checker::{Named, Peek};
use rules::Rect;

use super::harness::{
    BROKEN_AND_FIXED, Height, Lab, LabEntryPoints, LabInfo, LabObserver, LabScene, spawn_named,
};

struct Pose {
    height: AtomicI32,
    is_ready: AtomicBool,
}

mod broken {
    use super::*;

    /// Publishes a pose in the air, with no ordering.
    pub(crate) fn ghost(pose: &Pose) {
        pose.height.store(70, Relaxed);
        pose.is_ready.store(true, Relaxed);
    }

    /// Returns the height to draw, which may be older than the flag.
    pub(crate) fn render(pose: &Pose) -> Option<Height> {
        if !pose.is_ready.load(Relaxed) {
            return None;
        }
        Some(pose.height.load(Relaxed))
    }
}

mod fixed {
    use super::*;

    /// Publishes a pose in the air. `Release` carries the earlier store with the flag.
    pub(crate) fn ghost(pose: &Pose) {
        pose.height.store(70, Relaxed);
        pose.is_ready.store(true, Release);
    }

    /// Returns the height to draw. `Acquire` receives what the flag carries.
    pub(crate) fn render(pose: &Pose) -> Option<Height> {
        if !pose.is_ready.load(Acquire) {
            return None;
        }
        Some(pose.height.load(Relaxed))
    }
}

pub(crate) static LAB: Lab = Lab {
    info: LabInfo {
        name: "ghost-pose",
        description: ("A pose is published through Relaxed.", "用 Relaxed 发布姿势。"),
        goal: ("Make render draw the ghost inside the cactus.", "让渲染线程把幽灵画进仙人掌里。"),
        columns: &["ghost", "render"],
        variants: BROKEN_AND_FIXED,
    },
    source: include_str!("ghost_pose.rs"),
    entry_points: LabEntryPoints::Stepped([
        || set_up_lab(broken::ghost, broken::render),
        || set_up_lab(fixed::ghost, fixed::render),
    ]),
};

fn set_up_lab(ghost: fn(&Pose), render: fn(&Pose) -> Option<Height>) -> LabObserver {
    let height = AtomicI32::new(0).with_name("height");
    let pose = Arc::new(Pose { height, is_ready: AtomicBool::new(false).with_name("is_ready") });
    let [ghost_pose, render_pose] = [(); 2].map(|()| pose.clone());
    spawn_named("ghost", move || ghost(&ghost_pose));
    let render_thread = spawn_named("render", move || render(&render_pose));
    LabObserver {
        check: Box::new(move |_| match render_thread.peek() {
            Some(Some(0)) => Err("render read the new flag (true) with the old height (0)".into()),
            _ => Ok(()),
        }),
        create_scene: Box::new(move |has_failed| {
            let height = if has_failed { 0 } else { pose.height.peek() };
            let cactus_x = if pose.height.peek() > 0 { 80 } else { 200 };
            let text = ("Drawn at the old height", "画在了旧的高度");
            let scene = LabScene::from_dinosaur_height(height).with_cactus(cactus_x);
            scene.annotate_if(has_failed, Rect::new(44, 200, 76, 60), text)
        }),
    }
}
