//! A slow consumer: `game` produces a frame every 10 ms, and `painter` takes 30 ms for each.
//!
//! A failure is a frame that is painted while at least two newer ones are queued.

use std::time::Duration;

use rules::TickReport;
use runtime::probe::sleep;
use runtime::telemetry::ChannelStats;
use runtime::{Address, Inbox, OverflowPolicy, Runtime, ShutdownError};

use super::harness::{Lab, LabEntryPoints, LabInfo, LabRecorder, TICK_PERIOD, create_engine};
use crate::model::LabVariant;

const PAINT_DURATION: Duration = Duration::from_millis(30);

type Endpoints = (Address<TickReport>, Inbox<TickReport>);

mod unbounded {
    use super::*;

    /// The queue grows without limit, and so does the latency.
    pub(crate) fn create_channel(runtime: &Runtime) -> Endpoints {
        let (capacity, policy) = (0, OverflowPolicy::Unbounded);
        runtime.channel("painter", "frames", capacity, policy)
    }
}

mod blocking {
    use super::*;

    /// A full queue blocks the producer, which slows to the rate of the consumer.
    pub(crate) fn create_channel(runtime: &Runtime) -> Endpoints {
        let (capacity, policy) = (4, OverflowPolicy::Block);
        runtime.channel("painter", "frames", capacity, policy)
    }
}

mod fixed {
    use super::*;

    /// A new frame replaces the queued one, so the producer never blocks.
    pub(crate) fn create_channel(runtime: &Runtime) -> Endpoints {
        let (capacity, policy) = (1, OverflowPolicy::KeepLatest);
        runtime.channel("painter", "frames", capacity, policy)
    }
}

fn produce_frames(
    to_painter: Address<TickReport>,
    recorder: LabRecorder,
) -> Result<(), ShutdownError> {
    let mut engine = create_engine();
    loop {
        sleep(TICK_PERIOD)?;
        let report = engine.advance_tick();
        recorder.set_metric("ticks", report.collision_result.tick_context.tick);
        to_painter.send(report)?;
    }
}

type PainterArgs<'a> = (Inbox<TickReport>, &'a ChannelStats, LabRecorder);

fn painter(args: PainterArgs) -> Result<(), ShutdownError> {
    let (mut frames, stats, recorder) = args;
    loop {
        let frame = frames.recv()?;
        let queue_length = stats.get_queue_length();
        recorder.record_check(queue_length < 2);
        recorder.set_metric("queued", queue_length as u64);
        recorder.simulate_work(PAINT_DURATION)?;
        recorder.show_report(frame);
    }
}

pub(crate) static LAB: Lab = Lab {
    info: LabInfo {
        name: "backpressure",
        description: ("A slow consumer and three overflow policies.", "慢消费者与三种溢出策略。"),
        goal: (
            "The consumer is too slow. Compare the three policies.",
            "消费者太慢。比较三种策略。",
        ),
        columns: &["create_channel", "painter"],
        variants: &[
            LabVariant {
                module_name: "unbounded",
                label: ("BROKEN: unbounded", "有缺陷：无界通道"),
            },
            LabVariant {
                module_name: "blocking", label: ("BROKEN: blocking", "有缺陷：阻塞通道")
            },
            LabVariant {
                module_name: "fixed", label: ("FIXED: keep latest", "已修正：只留最新")
            },
        ],
    },
    source: include_str!("backpressure.rs"),
    entry_points: LabEntryPoints::Free(&[
        |runtime, recorder| spawn_threads(unbounded::create_channel(runtime), runtime, recorder),
        |runtime, recorder| spawn_threads(blocking::create_channel(runtime), runtime, recorder),
        |runtime, recorder| spawn_threads(fixed::create_channel(runtime), runtime, recorder),
    ]),
};

fn spawn_threads((to_painter, frames): Endpoints, runtime: &mut Runtime, recorder: LabRecorder) {
    let (stats, game_recorder) = (runtime.registry.get_channels().remove(0), recorder.clone());
    runtime.spawn("game", || produce_frames(to_painter, game_recorder));
    runtime.spawn("painter", move || painter((frames, &stats, recorder)));
}
