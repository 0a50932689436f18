//! The cores and CPU times in the overlay and the trace match the OS's.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};
use std::{fs, thread};

use dino_run::internal::overlay::get_thread_color;
use rules::Rect;
use runtime::Runtime;
use runtime::probe::sleep;
use runtime::telemetry::{Activity, RateSampler, RuntimeConfig};
use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};

use crate::common::{run_under_cpu_load, wait_for_value, wait_until};
use crate::fixture::{FixtureConfig, RuntimeFixture};
use crate::late::{spawn_untraced_game, wait_for_cause};
use crate::overlay::{OverlayFixture, read_pixels};
use crate::trace::{get_nanoseconds, record_simulation_trace};

const TURN_DURATION: Duration = Duration::from_millis(5);
/// The timeline's thread rows, without the name column.
const TIMELINE_ROWS_AREA: Rect = Rect::new(158, 370, 1114, 266);

/// Runs `test` on a thread pinned to one core. The threads and processes that it spawns inherit the
/// CPU affinity.
fn run_on_single_core(test: impl FnOnce() + Send + 'static) {
    let run_pinned = move || {
        let mut cpu_set = CpuSet::new();
        cpu_set.set(sched_getcpu());
        sched_setaffinity(None, &cpu_set).unwrap();
        test()
    };
    thread::spawn(run_pinned).join().unwrap();
}

fn busy_wait(duration: Duration) {
    let start = Instant::now();
    while start.elapsed() < duration {}
}

#[test]
fn timeline_shows_no_overlapping_execution_on_single_core() {
    run_on_single_core(|| {
        let fixture = RuntimeFixture::spawn(FixtureConfig::default());
        fixture.wait_for_messages(40, "director", "reports");
        let (thread_indices, mut drawn_threads) =
            (0..fixture.registry.get_threads().len(), BTreeSet::new());
        for ticks_back in 0..20 {
            let mut panel = OverlayFixture::from_registry(&fixture.registry);
            let canvas = panel.zoom_timeline(ticks_back).draw_overlay();
            for x in TIMELINE_ROWS_AREA.x..TIMELINE_ROWS_AREA.get_right() {
                let column = read_pixels(canvas, Rect { x, w: 1, ..TIMELINE_ROWS_AREA });
                let running: Vec<_> = thread_indices
                    .clone()
                    .filter(|&index| column.contains(&get_thread_color(index)))
                    .collect();
                assert!(running.len() <= 1, "{running:?}");
                drawn_threads.extend(running);
            }
        }
        assert!(drawn_threads.len() >= 8, "{drawn_threads:?}");
    });
}

#[test]
fn trace_cpu_time_does_not_exceed_wall_time_on_single_core() {
    run_on_single_core(|| {
        let mut turns = record_simulation_trace(500);
        turns.retain(|event| event["tdur"].is_number());
        let start = turns.iter().map(|turn| get_nanoseconds(turn, "ts")).min().unwrap();
        let end = turns
            .iter()
            .map(|turn| get_nanoseconds(turn, "ts") + get_nanoseconds(turn, "dur"))
            .max()
            .unwrap();
        assert!(turns.iter().map(|turn| get_nanoseconds(turn, "tdur")).sum::<u64>() <= end - start);
        let cores: BTreeSet<_> = turns.iter().map(|turn| turn["args"]["core"].as_u64()).collect();
        assert_eq!(cores, [Some(sched_getcpu() as u64)].into());
    });
}

#[test]
fn timeline_shows_spinning_turn_on_core_and_sleeping_turn_off_core() {
    run_on_single_core(|| {
        let mut runtime = Runtime::new(RuntimeConfig::default());
        for (name, work) in [("spinner", busy_wait as fn(Duration)), ("sleeper", thread::sleep)] {
            runtime.spawn(name, move || {
                loop {
                    sleep(TURN_DURATION)?;
                    work(TURN_DURATION);
                }
            });
        }
        let mut panel = OverlayFixture::from_registry(&runtime.registry);
        wait_until("the spinner's on-core pixels to exceed 10x the sleeper's", || {
            let pixels = read_pixels(panel.draw_overlay(), TIMELINE_ROWS_AREA);
            let count_on_core_pixels =
                |index| pixels.iter().filter(|&&pixel| pixel == get_thread_color(index)).count();
            count_on_core_pixels(1) > 0 && count_on_core_pixels(0) > 10 * count_on_core_pixels(1)
        });
    });
}

#[test]
fn thread_cpu_share_matches_procfs() {
    let (mut runtime, task_path) =
        (Runtime::new(RuntimeConfig::default()), Arc::new(OnceLock::new()));
    let shared_task_path = task_path.clone();
    runtime.spawn("spinner", move || {
        loop {
            shared_task_path.get_or_init(|| fs::canonicalize("/proc/thread-self").unwrap());
            sleep(TURN_DURATION)?;
            busy_wait(TURN_DURATION);
        }
    });
    let stat_path = wait_for_value("the thread's procfs path", || task_path.get()).join("stat");
    // User plus system time in seconds, as in `top`. The overlay reads a different procfs file.
    let read_cpu_seconds = || -> f64 {
        let fields = fs::read_to_string(&stat_path).unwrap();
        fields.split(' ').skip(13).take(2).map(|field| field.parse::<f64>().unwrap() / 100.0).sum()
    };
    wait_until("the sampled CPU load to match procfs within 10%", || {
        let (mut sampler, initial_cpu_seconds, start) =
            (RateSampler::default(), read_cpu_seconds(), Instant::now());
        sampler.take_sample(&runtime.registry);
        wait_until("one second to elapse", || start.elapsed() > Duration::from_secs(1));
        sampler.take_sample(&runtime.registry);
        let expected = (read_cpu_seconds() - initial_cpu_seconds) / start.elapsed().as_secs_f64();
        sampler
            .compute_cpu_load(0)
            .is_some_and(|load| (load.utilization - expected).abs() < expected / 10.0)
    });
}

/// At the lowest priority, beside threads that spin on its core, a thread is woken and not run.
#[test]
fn starved_thread_is_attributed_to_waiting_for_core() {
    run_on_single_core(|| {
        for name in ["lane:bird", "collision", "render"] {
            let fixture = spawn_untraced_game(rules::Mode::Easy);
            let record = fixture.registry.find_thread(name).unwrap();
            let thread_id = wait_for_value("the thread's ID", || *record.os_thread_id.get()?);
            rustix::process::setpriority_process(rustix::process::Pid::from_raw(thread_id), 19)
                .unwrap();
            run_under_cpu_load(|| {
                _ = wait_for_cause(&fixture.registry, name, Activity::WaitingForCore)
            });
        }
    });
}
