//! Shutdown by disconnection: `director` sends the last pose, and then joins `collision`.

use model_checker::facade::{crossbeam_channel, parking_lot, std};

use std::sync::Arc;
use std::thread::JoinHandle;

use crossbeam_channel::{Receiver, Sender, bounded};
use model_checker::{CheckPhase, Named, Peek};
use rules::Rect;

use super::harness::{
    BROKEN_AND_FIXED, Height, Lab, LabEntryPoints, LabInfo, LabObserver, LabScene, spawn_named,
};

type Tx = Sender<Height>;
type Handle = JoinHandle<u32>;

fn collision(poses: Receiver<Height>) -> u32 {
    let mut pose_count = 0;
    while let Ok(_pose) = poses.recv() {
        pose_count += 1;
    }
    pose_count
}

mod broken {
    use super::*;

    /// Joins `collision` while it still owns the sender, so the channel never disconnects.
    pub(crate) fn director(poses: Tx, collision: Handle) -> u32 {
        poses.send(62).unwrap();
        poses.send(0).unwrap();
        collision.join().unwrap()
    }
}

mod fixed {
    use super::*;

    /// Disconnects the channel, joins `collision`, and returns how many poses that received.
    pub(crate) fn director(poses: Tx, collision: Handle) -> u32 {
        poses.send(62).unwrap();
        poses.send(0).unwrap();
        drop(poses);
        collision.join().unwrap()
    }
}

pub(crate) static LAB: Lab = Lab {
    info: LabInfo {
        name: "hang-up",
        description: ("One thread joins another at shutdown.", "退出时，一个线程等待另一个结束。"),
        goal: ("The player has quit. Make the shutdown hang.", "玩家已经退出。让退出过程挂起。"),
        columns: &["collision", "director"],
        variants: BROKEN_AND_FIXED,
    },
    source: include_str!("hang_up.rs"),
    entry_points: LabEntryPoints::Stepped([
        || set_up_lab(broken::director),
        || set_up_lab(fixed::director),
    ]),
};

fn set_up_lab(director: fn(Tx, Handle) -> u32) -> LabObserver {
    let (to_collision, poses) = bounded(2).with_name("poses");
    let collision_thread = spawn_named("collision", move || collision(poses));
    let director_thread =
        Arc::new(spawn_named("director", move || director(to_collision, collision_thread)));
    let checked_thread = director_thread.clone();
    LabObserver {
        check: Box::new(move |phase| match (phase, checked_thread.peek()) {
            (CheckPhase::Intermediate, _) | (_, Some(2)) => Ok(()),
            _ => Err("director returned before collision received both poses".into()),
        }),
        create_scene: Box::new(move |has_failed| {
            let area = Rect::new(44, 202, 58, 58);
            LabScene::from_dinosaur_height(0)
                .annotate_if(true, area, ("Shutting down...", "正在退出……"))
                .annotate_if(has_failed, area, ("Shutdown is deadlocked", "退出过程死锁"))
                .annotate_if(
                    director_thread.peek().is_some(),
                    area,
                    ("Shutdown complete", "退出完成"),
                )
        }),
    }
}
