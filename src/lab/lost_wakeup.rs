//! The dinosaur thread waits on a `Condvar` until the jump key is pressed.

use model_checker::facade::{crossbeam_channel, parking_lot, std};

use std::sync::Arc;

use model_checker::{CheckPhase, Named, Peek};
use parking_lot::{Condvar, Mutex};
use rules::Rect;

use super::harness::{
    BROKEN_AND_FIXED, Lab, LabEntryPoints, LabInfo, LabObserver, LabScene, spawn_named,
};

struct Key {
    pressed: Mutex<bool>,
    condvar: Condvar,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Jump,
    Idle,
}

fn player(key: &Key) {
    *key.pressed.lock() = true;
    key.condvar.notify_one();
}

mod broken {
    use super::*;

    /// Waits without checking `pressed` first, so it misses an earlier notification.
    pub(crate) fn dinosaur(key: &Key) -> Action {
        let mut pressed = key.pressed.lock();
        key.condvar.wait(&mut pressed);
        if *pressed { Action::Jump } else { Action::Idle }
    }
}

mod fixed {
    use super::*;

    /// Blocks until `pressed` is true, whether it is set before or after the call.
    pub(crate) fn dinosaur(key: &Key) -> Action {
        let mut pressed = key.pressed.lock();
        while !*pressed {
            key.condvar.wait(&mut pressed);
        }
        if *pressed { Action::Jump } else { Action::Idle }
    }
}

pub(crate) static LAB: Lab = Lab {
    info: LabInfo {
        name: "lost-wakeup",
        description: ("One thread waits on a condition variable.", "一个线程等待条件变量。"),
        goal: (
            "Press the key, but leave the dinosaur thread blocked.",
            "按下跳跃键，却让恐龙线程一直阻塞。",
        ),
        columns: &["player", "dinosaur"],
        variants: BROKEN_AND_FIXED,
    },
    source: include_str!("lost_wakeup.rs"),
    entry_points: LabEntryPoints::Stepped([
        || set_up_lab(broken::dinosaur),
        || set_up_lab(fixed::dinosaur),
    ]),
};

fn set_up_lab(dinosaur: fn(&Key) -> Action) -> LabObserver {
    let key = Arc::new(Key {
        pressed: Mutex::new(false).with_name("pressed"),
        condvar: Condvar::new().with_name("condvar"),
    });
    let player_key = key.clone();
    spawn_named("player", move || player(&player_key));
    let dinosaur_thread = Arc::new(spawn_named("dinosaur", move || dinosaur(&key)));
    let checked_thread = dinosaur_thread.clone();
    LabObserver {
        check: Box::new(move |phase| match (phase, checked_thread.peek()) {
            (CheckPhase::Intermediate, _) | (_, Some(Action::Jump)) => Ok(()),
            _ => Err("pressed is true, but dinosaur did not return Action::Jump".into()),
        }),
        create_scene: Box::new(move |has_failed| match dinosaur_thread.peek() {
            Some(Action::Jump) => LabScene::from_dinosaur_height(60).with_cactus(60),
            _ => LabScene::from_dinosaur_height(0)
                .with_cactus(if has_failed { 84 } else { 190 })
                .with_hit(has_failed)
                .annotate_if(
                    has_failed,
                    Rect::new(44, 200, 76, 60),
                    ("The notification was lost", "通知丢失了"),
                ),
        }),
    }
}
