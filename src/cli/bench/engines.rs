//! The overhead of threading, relative to the single-threaded engine and to a ring of empty
//! messages.

use std::thread;
use std::time::Duration;

use anyhow::Result;
use crossbeam_channel::bounded;
use rules::{Engine, InputAutomation, Mode, RoundSpec};
use runtime::telemetry::{RuntimeConfig, ThreadEvent};
use runtime::{OverflowPolicy, Runtime};

use super::{Metric, compute_median, measure_time};
use crate::cli::run_on_threads;

const REPEAT_COUNT: u64 = 5;
const THREADED_TICK_COUNT: u64 = 20_000;
const SINGLE_THREAD_TICK_COUNT: u64 = 1_000_000;

/// Measures the median tick rate of each engine and of the baseline ring, and the overhead of
/// telemetry. Fails if an actor panics.
pub(crate) fn measure_engines() -> Result<Vec<Metric>> {
    let create_automation = |tick_count| InputAutomation {
        last_tick: Some(tick_count),
        ..InputAutomation::with_autopilot()
    };
    let compute_rate =
        |tick_count: u64, duration: Duration| tick_count as f64 / duration.as_secs_f64();
    let (mut single_rates, mut threaded_rates, mut baseline_rates) =
        (Vec::new(), Vec::new(), Vec::new());
    // Interleaved, so that transient system load affects all three equally.
    for seed in 0..REPEAT_COUNT {
        let (last_report, elapsed) = measure_time(|| {
            Engine::new(
                RoundSpec::from_mode_and_seed(Mode::Hard, seed),
                create_automation(SINGLE_THREAD_TICK_COUNT),
            )
            .run_to_end()
        });
        single_rates.push(compute_rate(last_report.collision_result.tick_context.tick, elapsed));
        let (run, elapsed) = measure_time(|| {
            run_on_threads(
                Runtime::new(RuntimeConfig { is_polling: true, ..RuntimeConfig::default() }),
                Mode::Hard,
                seed,
                create_automation(THREADED_TICK_COUNT),
            )
        });
        threaded_rates
            .push(compute_rate(run?.last_report.collision_result.tick_context.tick, elapsed));
        baseline_rates.push(compute_rate(
            THREADED_TICK_COUNT,
            measure_time(|| run_baseline_ring(THREADED_TICK_COUNT)).1,
        ));
    }
    let (single_rate, threaded_rate, baseline_rate) = (
        compute_median(single_rates),
        compute_median(threaded_rates),
        compute_median(baseline_rates),
    );
    let (seconds_per_message, messages_per_tick) =
        (measure_telemetry_overhead()?, count_messages_per_tick()?);
    Ok(vec![
        ("single-threaded engine".into(), format!("{single_rate:.0} ticks/s")),
        ("threaded engine, unthrottled".into(), format!("{threaded_rate:.0} ticks/s")),
        ("baseline ring of empty messages".into(), format!("{baseline_rate:.0} rounds/s")),
        ("threaded engine / baseline ring".into(), format!("{:.2}", threaded_rate / baseline_rate)),
        ("telemetry for one message".into(), format!("{:.0} ns", seconds_per_message * 1e9)),
        (
            format!("telemetry for {messages_per_tick} messages per tick at 100 Hz"),
            format!("{:.3}% of a core", seconds_per_message * messages_per_tick as f64 * 1e4),
        ),
    ])
}

/// Runs the ring's topology on plain channels, with no work, shutdown signal, telemetry or views.
fn run_baseline_ring(round_count: u64) {
    let pose_count = 1 + Mode::Hard.iter_lanes().count();
    thread::scope(|scope| {
        let (to_collision, poses) = bounded(pose_count);
        let (to_score, collision_results) = bounded(1);
        let (to_director, reports) = bounded(1);
        let mut to_movers = Vec::new();
        for mover_index in 0..=pose_count {
            let (to_mover, ticks) = bounded(1);
            to_movers.push(to_mover);
            // The last mover is the background, which sends no pose.
            let to_collision = (mover_index < pose_count).then(|| to_collision.clone());
            scope.spawn(move || {
                ticks
                    .iter()
                    .try_for_each(|()| to_collision.iter().try_for_each(|sender| sender.send(())))
            });
        }
        drop(to_collision);
        scope.spawn(move || {
            poses
                .iter()
                .skip(pose_count - 1)
                .step_by(pose_count)
                .try_for_each(|()| to_score.send(()))
        });
        scope.spawn(move || collision_results.iter().try_for_each(|()| to_director.send(())));
        for _ in 0..round_count {
            to_movers.iter().for_each(|to_mover| _ = to_mover.try_send(()));
            reports.recv().expect("the ring's threads outlive this loop");
        }
    });
}

/// Returns the seconds that an instrumented send and receive take in excess of a plain pair.
fn measure_telemetry_overhead() -> Result<f64> {
    const MESSAGE_COUNT: i32 = 500_000;
    let (sender, receiver) = bounded(1);
    let plain_time = measure_time(|| {
        (0..MESSAGE_COUNT).all(|message| sender.send(message).is_ok() && receiver.recv().is_ok())
    })
    .1;

    let runtime = Runtime::new(RuntimeConfig::default());
    let (address, mut inbox) = runtime.channel("bench", "loop", 1, OverflowPolicy::Block);
    let mut instrumented_time = Duration::ZERO;
    runtime.register_current_thread("bench")(|| {
        instrumented_time = measure_time(|| {
            (0..MESSAGE_COUNT).all(|message| address.send(message).is_ok() && inbox.recv().is_ok())
        })
        .1
    })?;
    Ok(instrumented_time.saturating_sub(plain_time).as_secs_f64() / f64::from(MESSAGE_COUNT))
}

/// Counts both received messages and those sent to actors that a headless run does not spawn.
fn count_messages_per_tick() -> Result<usize> {
    const TICK_COUNT: u64 = 100;
    let runtime = Runtime::new(RuntimeConfig::default());
    let registry = runtime.registry.clone();
    run_on_threads(
        runtime,
        Mode::Hard,
        0,
        InputAutomation { last_tick: Some(TICK_COUNT), ..InputAutomation::default() },
    )?;
    let events = registry
        .get_threads()
        .into_iter()
        .flat_map(|thread| thread.get_events_since(registry.start_time));
    let received_count = events.filter(|event| matches!(event, ThreadEvent::Received(_))).count();
    let unread_count: usize = registry
        .get_channels()
        .iter()
        .map(|channel| channel.get_queue_length() + channel.get_drop_count() as usize)
        .sum();
    Ok((received_count + unread_count) / TICK_COUNT as usize)
}
