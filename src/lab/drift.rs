//! Clock drift: each thread sleeps on its own timer, as in DinosaurRun.
//!
//! Both threads replay the same round. One supplies the dinosaur and the other the obstacles, which
//! take 1 ms longer per tick. A failure is a frame that combines two different ticks.

use std::time::Duration;

use rules::{Engine, Pose, find_first_hit};
use runtime::probe::sleep;
use runtime::{Address, Inbox, OverflowPolicy, Runtime, ShutdownError};

use super::harness::{
    BROKEN_AND_FIXED, Lab, LabEntryPoints, LabInfo, LabRecorder, TICK_PERIOD, create_engine,
};

const EXTRA_WORK_DURATION: Duration = Duration::from_millis(1);

/// A tick number, and the dinosaur's pose at that tick.
type TickPose = (u64, Pose);
type PoseRx = Inbox<TickPose>;
type Exit = Result<(), ShutdownError>;

fn dinosaur(to_obstacles: Address<TickPose>) -> Exit {
    let mut engine = create_engine();
    loop {
        sleep(TICK_PERIOD)?;
        let result = engine.advance_tick().collision_result;
        let tick = result.tick_context.tick;
        to_obstacles.send((tick, result.dinosaur))?;
    }
}

mod broken {
    use super::*;

    pub(crate) const OVERFLOW_POLICY: OverflowPolicy = OverflowPolicy::KeepLatest;

    /// Steps on its own timer with the latest pose, until shutdown.
    pub(crate) fn obstacles(mut rx: PoseRx, recorder: LabRecorder) -> Exit {
        let mut engine = create_engine();
        let mut latest = rx.recv()?;
        loop {
            step_obstacles(&mut engine, latest, &recorder)?;
            sleep(TICK_PERIOD)?;
            let pending = rx.take_pending_messages();
            latest = pending.last().unwrap_or(latest);
        }
    }
}

mod fixed {
    use super::*;

    pub(crate) const OVERFLOW_POLICY: OverflowPolicy = OverflowPolicy::Block;

    /// Steps once for each pose that it receives, until shutdown.
    pub(crate) fn obstacles(mut rx: PoseRx, recorder: LabRecorder) -> Exit {
        let mut engine = create_engine();
        let mut latest = rx.recv()?;
        loop {
            step_obstacles(&mut engine, latest, &recorder)?;
            latest = rx.recv()?;
        }
    }
}

pub(crate) static LAB: Lab = Lab {
    info: LabInfo {
        name: "drift",
        description: ("Each thread sleeps on its own timer.", "每个线程按自己的定时器休眠。"),
        goal: (
            "Watch the jump timing, and ticks_apart, over time.",
            "观察起跳时机和 ticks_apart 随时间的变化。",
        ),
        columns: &["dinosaur", "obstacles"],
        variants: BROKEN_AND_FIXED,
    },
    source: include_str!("drift.rs"),
    entry_points: LabEntryPoints::Free(&[
        |runtime, recorder| {
            spawn_threads(runtime, recorder, broken::OVERFLOW_POLICY, broken::obstacles)
        },
        |runtime, recorder| {
            spawn_threads(runtime, recorder, fixed::OVERFLOW_POLICY, fixed::obstacles)
        },
    ]),
};

fn spawn_threads(
    runtime: &mut Runtime,
    recorder: LabRecorder,
    policy: OverflowPolicy,
    obstacles: fn(PoseRx, LabRecorder) -> Exit,
) {
    let (to_obstacles, rx) = runtime.channel("obstacles", "poses", 1, policy);
    runtime.spawn("dinosaur", || dinosaur(to_obstacles));
    runtime.spawn("obstacles", move || obstacles(rx, recorder));
}

/// Advances `engine` by one tick, and displays its obstacles with the other thread's dinosaur.
fn step_obstacles(
    engine: &mut Engine,
    (dinosaur_tick, dinosaur): TickPose,
    recorder: &LabRecorder,
) -> Exit {
    let mut report = engine.advance_tick();
    recorder.simulate_work(EXTRA_WORK_DURATION)?;
    let result = &mut report.collision_result;
    recorder.record_check(dinosaur_tick == result.tick_context.tick);
    recorder.set_metric("ticks_apart", dinosaur_tick.abs_diff(result.tick_context.tick));
    (result.dinosaur, result.hit) = (dinosaur, find_first_hit(dinosaur, &result.obstacles));
    recorder.show_report(report);
    Ok(())
}
