//! A livelock: each lane locks its own row, and backs off if the other's is locked.
//!
//! No thread ever blocks, so this is no deadlock. But as long as they alternate, neither spawns. A
//! schedule fails once both have backed off: by then it has been through a whole cycle.

use model_checker::facade::{crossbeam_channel, parking_lot, std};

use std::sync::Arc;

use model_checker::{Named, Peek};
use parking_lot::Mutex;
use rules::Rect;

use super::harness::{
    BROKEN_AND_FIXED, Lab, LabEntryPoints, LabInfo, LabObserver, LabScene, spawn_named,
};

/// Each lock holds whether its own lane has backed off.
struct Rows {
    ground: Mutex<bool>,
    sky: Mutex<bool>,
}

/// Returns once it has held both rows, and so could spawn a cactus.
fn cacti(rows: &Rows) {
    loop {
        let mut ground = rows.ground.lock();
        if rows.sky.try_lock().is_some() {
            return;
        }
        *ground = true;
    }
}

mod broken {
    use super::*;

    /// Backs off just as `cacti` does.
    pub(crate) fn birds(rows: &Rows) {
        loop {
            let mut sky = rows.sky.lock();
            if rows.ground.try_lock().is_some() {
                return;
            }
            *sky = true;
        }
    }
}

mod fixed {
    use super::*;

    /// Never backs off, so only `cacti` can retry.
    pub(crate) fn birds(rows: &Rows) {
        let _sky = rows.sky.lock();
        let _ground = rows.ground.lock();
    }
}

pub(crate) static LAB: Lab = Lab {
    info: LabInfo {
        name: "livelock",
        description: ("Both threads back off, and retry.", "两个线程都退让，然后重试。"),
        goal: (
            "Make both lanes back off, so nothing spawns.",
            "让两条通道都退让，什么也生成不了。",
        ),
        columns: &["cacti", "birds"],
        variants: BROKEN_AND_FIXED,
    },
    source: include_str!("livelock.rs"),
    entry_points: LabEntryPoints::Stepped([
        || set_up_lab(broken::birds),
        || set_up_lab(fixed::birds),
    ]),
};

fn set_up_lab(birds: fn(&Rows)) -> LabObserver {
    let [ground, sky] = ["ground", "sky"].map(|name| Mutex::new(false).with_name(name));
    let rows = Arc::new(Rows { ground, sky });
    let [cacti_rows, birds_rows] = [(); 2].map(|()| rows.clone());
    let cacti_thread = spawn_named("cacti", move || cacti(&cacti_rows));
    let birds_thread = spawn_named("birds", move || birds(&birds_rows));
    LabObserver {
        check: Box::new(move |_| match (rows.ground.peek(), rows.sky.peek()) {
            (true, true) => {
                Err("livelock: each lane has backed off, and these steps can repeat forever".into())
            }
            _ => Ok(()),
        }),
        create_scene: Box::new(move |has_failed| {
            let text = ("Busy, but nothing spawns", "很忙，却什么也没生成");
            LabScene::from_dinosaur_height(0)
                .with_cactus(cacti_thread.peek().map(|()| 200))
                .with_bird(birds_thread.peek().map(|()| 320))
                .annotate_if(has_failed, Rect::new(110, 196, 50, 62), text)
        }),
    }
}
