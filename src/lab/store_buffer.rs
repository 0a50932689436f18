//! Store buffering: each lane sets its own flag, and spawns only if the other's is still clear.
//!
//! In every interleaving, at least one lane loads `true`. But unless all four operations are
//! `SeqCst`, both loads may be stale. The `reorder` lab runs the same code on real cores.

use model_checker::facade::{crossbeam_channel, parking_lot, std};

use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release, SeqCst};

use model_checker::{Named, Peek};
use rules::Rect;

use super::harness::{
    BROKEN_AND_FIXED, Lab, LabEntryPoints, LabInfo, LabObserver, LabScene, spawn_named,
};

struct Flags {
    cactus: AtomicBool,
    bird: AtomicBool,
}

mod broken {
    use super::*;

    /// Returns whether to spawn a cactus. The load may miss the other lane's store.
    pub(crate) fn cacti(flags: &Flags) -> bool {
        flags.cactus.store(true, Release);
        !flags.bird.load(Acquire)
    }

    /// Returns whether to spawn a bird. The load may miss the other lane's store.
    pub(crate) fn birds(flags: &Flags) -> bool {
        flags.bird.store(true, Release);
        !flags.cactus.load(Acquire)
    }
}

mod fixed {
    use super::*;

    /// Returns whether to spawn a cactus. All `SeqCst` operations have one total order.
    pub(crate) fn cacti(flags: &Flags) -> bool {
        flags.cactus.store(true, SeqCst);
        !flags.bird.load(SeqCst)
    }

    /// Returns whether to spawn a bird. All `SeqCst` operations have one total order.
    pub(crate) fn birds(flags: &Flags) -> bool {
        flags.bird.store(true, SeqCst);
        !flags.cactus.load(SeqCst)
    }
}

pub(crate) static LAB: Lab = Lab {
    info: LabInfo {
        name: "store-buffer",
        description: ("Each lane misses the other's store.", "两条通道都没看到对方的写入。"),
        goal: (
            "Only one lane may spawn. Make both spawn.",
            "只允许一条通道生成障碍。让两条都生成。",
        ),
        columns: &["cacti", "birds"],
        variants: BROKEN_AND_FIXED,
    },
    source: include_str!("store_buffer.rs"),
    entry_points: LabEntryPoints::Stepped([
        || set_up_lab(broken::cacti, broken::birds),
        || set_up_lab(fixed::cacti, fixed::birds),
    ]),
};

fn set_up_lab(cacti: fn(&Flags) -> bool, birds: fn(&Flags) -> bool) -> LabObserver {
    let [cactus, bird] = ["cactus", "bird"].map(|name| AtomicBool::new(false).with_name(name));
    let flags = Arc::new(Flags { cactus, bird });
    let [cacti_flags, birds_flags] = [(); 2].map(|()| flags.clone());
    let lanes = Rc::new([
        spawn_named("cacti", move || cacti(&cacti_flags)),
        spawn_named("birds", move || birds(&birds_flags)),
    ]);
    let list_spawns = move || lanes.each_ref().map(|lane| lane.peek() == Some(true));
    let list_checked_spawns = list_spawns.clone();
    LabObserver {
        check: Box::new(move |_| match list_checked_spawns() {
            [true, true] => Err("both lanes read false, although both flags are true".into()),
            _ => Ok(()),
        }),
        create_scene: Box::new(move |has_failed| {
            // A lane that dropped the last `Arc` would acquire the other's view.
            let _flags = &flags;
            let [cactus_x, bird_x] = list_spawns().map(|has_spawned| has_spawned.then_some(100));
            let text = ("No way past both", "两个都躲不过");
            let scene = LabScene::from_dinosaur_height(0).with_cactus(cactus_x).with_bird(bird_x);
            scene.annotate_if(has_failed, Rect::new(95, 150, 56, 110), text)
        }),
    }
}
