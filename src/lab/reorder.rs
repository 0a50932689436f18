//! Store buffering: each lane sets its own flag, and spawns only if the other's is still clear.
//!
//! In every interleaving of the four operations, at least one lane loads `true`. But a core may
//! hold a store in its store buffer while it executes a later load. The `store-buffer` lab steps
//! through that, and this one runs it on real cores. A failure is a trial in which both lanes spawned.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;

use rules::Rect;
use runtime::probe::sleep;
use runtime::{Runtime, ShutdownError, ShutdownSignal};

use super::harness::{
    BROKEN_AND_FIXED, Lab, LabEntryPoints, LabInfo, LabRecorder, LabScene, TICK_PERIOD,
};
use crate::messages::LabDisplay;

const TRIALS_PER_TICK: u64 = 500;

#[derive(Default)]
struct Flags {
    cactus: AtomicBool,
    bird: AtomicBool,
}

mod broken {
    use super::*;

    /// Returns whether to spawn a cactus. The load may be reordered before the store.
    pub(crate) fn cacti(flags: &Flags) -> bool {
        flags.cactus.store(true, Release);
        let is_other_set = flags.bird.load(Acquire);
        !is_other_set
    }

    /// Returns whether to spawn a bird. The load may be reordered before the store.
    pub(crate) fn birds(flags: &Flags) -> bool {
        flags.bird.store(true, Release);
        let is_other_set = flags.cactus.load(Acquire);
        !is_other_set
    }
}

mod fixed {
    use super::*;

    /// Returns whether to spawn a cactus. All `SeqCst` operations have one total order.
    pub(crate) fn cacti(flags: &Flags) -> bool {
        flags.cactus.store(true, SeqCst);
        let is_other_set = flags.bird.load(SeqCst);
        !is_other_set
    }

    /// Returns whether to spawn a bird. All `SeqCst` operations have one total order.
    pub(crate) fn birds(flags: &Flags) -> bool {
        flags.bird.store(true, SeqCst);
        let is_other_set = flags.cactus.load(SeqCst);
        !is_other_set
    }
}

pub(crate) static LAB: Lab = Lab {
    info: LabInfo {
        name: "reorder",
        description: ("Two atomic flags, on two CPU cores.", "两个原子标志，两个 CPU 核心。"),
        goal: (
            "Only the first lane may spawn. Watch for both spawning.",
            "只有先到的一方可以生成障碍。观察双方是否同时生成。",
        ),
        columns: &["cacti", "birds"],
        variants: BROKEN_AND_FIXED,
    },
    source: include_str!("reorder.rs"),
    entry_points: LabEntryPoints::Free(&[
        |runtime, recorder| spawn_threads(runtime, recorder, broken::cacti, broken::birds),
        |runtime, recorder| spawn_threads(runtime, recorder, fixed::cacti, fixed::birds),
    ]),
};

#[derive(Default)]
struct SharedState {
    flags: Flags,
    bird_spawned: AtomicBool,
    arrival_count: AtomicU64,
}

impl SharedState {
    /// A spin barrier for two threads. A blocked thread would wake too late to race.
    fn wait_at_barrier(&self, shutdown: &ShutdownSignal) -> Result<(), ShutdownError> {
        let target_count = (self.arrival_count.fetch_add(1, SeqCst) + 1).next_multiple_of(2);
        for spin_count in 1_u64.. {
            if self.arrival_count.load(SeqCst) >= target_count {
                break;
            } else if spin_count % 2_000 == 0 {
                shutdown.ensure_running()?;
                thread::yield_now();
            }
        }
        Ok(())
    }
}

fn spawn_threads(
    runtime: &mut Runtime,
    recorder: LabRecorder,
    cacti: fn(&Flags) -> bool,
    birds: fn(&Flags) -> bool,
) {
    let core_count = thread::available_parallelism().map_or(1, usize::from);
    recorder.set_metric("cores", core_count as u64);
    if core_count == 1 {
        recorder.set_remark(SINGLE_CORE_REMARK);
    }
    let state = Arc::new(SharedState::default());
    let (birds_state, shutdown, birds_shutdown) =
        (state.clone(), runtime.shutdown.clone(), runtime.shutdown.clone());

    runtime.spawn("cacti", move || {
        let mut total_failure_count = 0;
        loop {
            sleep(TICK_PERIOD)?;
            let mut failure_count = 0;
            for _ in 0..TRIALS_PER_TICK {
                state.wait_at_barrier(&shutdown)?;
                let cactus_spawned = cacti(&state.flags);
                state.wait_at_barrier(&shutdown)?;
                failure_count += u64::from(cactus_spawned && state.bird_spawned.load(SeqCst));
                state.flags.cactus.store(false, SeqCst);
                state.flags.bird.store(false, SeqCst);
            }
            total_failure_count += failure_count;
            recorder.record_checks(TRIALS_PER_TICK, failure_count);
            recorder.set_display(create_display(total_failure_count > 0));
        }
    });
    runtime.spawn("birds", move || {
        loop {
            sleep(TICK_PERIOD)?;
            for _ in 0..TRIALS_PER_TICK {
                birds_state.wait_at_barrier(&birds_shutdown)?;
                birds_state.bird_spawned.store(birds(&birds_state.flags), SeqCst);
                birds_state.wait_at_barrier(&birds_shutdown)?;
            }
        }
    });
}

const SINGLE_CORE_REMARK: (&str, &str) = (
    "No failures on one core: a core always sees its own stores.",
    "单核上不会出错：一个核心总能读到自己的写入。",
);

fn create_display(has_failed: bool) -> LabDisplay {
    let text = ("Both loads returned false", "两次读取都返回 false");
    (LabScene::from_dinosaur_height(if has_failed { 40 } else { 60 })
        .with_cactus(94)
        .with_bird(has_failed.then_some(90)))
    .with_hit(has_failed)
    .annotate_if(has_failed, Rect::new(84, 152, 58, 108), text)
    .into_display()
}
