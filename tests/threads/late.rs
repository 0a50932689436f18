//! The flight recorder and the critical path name the right thread and the right activity.

use std::sync::Arc;
use std::time::{Duration, Instant};

use dino_run::internal::model::Language;
use dino_run::internal::overlay::{format_late_path, format_tick_path};
use rules::Mode;
use runtime::fault_injection::InjectedFault;
use runtime::probe::sleep;
use runtime::telemetry::{
    Activity, CriticalPath, EventSnapshot, Incident, LATE_TICK_THRESHOLD, LateSubject, Registry,
    RuntimeConfig,
};
use runtime::{Address, OverflowPolicy, Runtime};

use crate::common::{TestKey, wait_for_value, wait_until};
use crate::fixture::{FixtureConfig, RuntimeFixture};

const DELAY: Duration = Duration::from_millis(40);

/// Without tracing, so that only what a closed overlay records is available.
pub(crate) fn spawn_untraced_game(mode: Mode) -> RuntimeFixture {
    RuntimeFixture::spawn(FixtureConfig {
        mode,
        runtime_config: RuntimeConfig::default(),
        ..Default::default()
    })
}

fn assert_parts_add_up(path: &CriticalPath) {
    assert_eq!(path.parts.iter().map(|part| part.duration).sum::<Duration>(), path.get_duration());
    assert!(
        path.hops
            .array_windows()
            .all(|[earlier, later]| earlier.time_range.end == later.time_range.start)
    );
}

/// Blocks until the latest incident has this cause. A busy machine adds incidents of its own.
pub(crate) fn wait_for_cause(
    registry: &Registry,
    thread_name: &str,
    activity: Activity,
) -> Arc<Incident> {
    wait_for_value(&format!("{thread_name}, {activity:?}"), || {
        registry.record_incidents(Instant::now() - DELAY);
        let incident = registry.list_incidents().into_iter().next()?;
        assert_parts_add_up(&incident.path);
        let cause = incident.path.find_cause()?;
        ((cause.thread_name, cause.activity) == (thread_name, activity)).then_some(incident)
    })
}

#[test]
fn delay_in_each_thread_that_a_frame_shows_is_attributed_to_that_thread_alone() {
    let lanes = rules::LaneId::iter_all().map(|lane| lane.get_config().thread_name);
    for name in
        ["clock", "director", "dinosaur", "background", "ghost", "collision", "score", "render"]
            .into_iter()
            .chain(lanes)
    {
        let fixture =
            spawn_untraced_game(if name == "lane:cactus" { Mode::Easy } else { Mode::Journey });
        fixture.send_ghost();
        fixture.inject_fault(name, InjectedFault::Delay(DELAY));
        let incident = wait_for_cause(&fixture.registry, name, Activity::Injected);
        assert_eq!(matches!(incident.subject, LateSubject::Frame(_)), name == "render");
        let line = format_late_path(incident.subject, &incident.path, Language::English);
        assert!(
            line.contains(&format!(" late: {name} had "))
                && line.ends_with("ms of injected delay."),
            "{line}"
        );
        for incident in fixture.registry.list_incidents() {
            assert!(
                incident
                    .path
                    .parts
                    .iter()
                    .all(|part| part.activity != Activity::Injected || part.thread_name == name)
            );
        }
    }
}

#[test]
fn on_time_tick_names_no_thread_and_threads_outside_ring_are_on_no_path() {
    let fixture =
        RuntimeFixture::spawn(FixtureConfig { has_io_actors: true, ..Default::default() });
    for name in ["audio", "storage", "lab", "gamepad"] {
        fixture.inject_fault(name, InjectedFault::Delay(DELAY));
    }
    fixture.tap_key(TestKey::M);
    wait_until("100 ticks", || fixture.count_ticks() > 100);
    let snapshot = EventSnapshot::capture_since(&fixture.registry, fixture.registry.start_time);
    for report in snapshot.iter_tick_reports().take(90) {
        let path = CriticalPath::from_tick_report(&snapshot, report).unwrap();
        assert_parts_add_up(&path);
        assert_eq!(path.time_range.end, report.receive_time);
        let names: Vec<_> =
            path.hops.iter().map(|hop| snapshot.threads[hop.thread_index].0).collect();
        std::assert_matches!(
            names[..],
            ["clock", "director", _, "collision", "score", "director"]
                | ["director", _, "collision", "score", "director"]
        );
        assert_eq!(
            path.sum_durations(Activity::Injected) + path.sum_durations(Activity::Blocked),
            Duration::ZERO
        );
        let line = format_tick_path(Some(1), &path, Language::English);
        assert_eq!(line.contains(':'), path.get_duration() >= LATE_TICK_THRESHOLD, "{line}");
    }
}

/// Spawns a ring of one thread, `worker`, which calls `work` before it sends each view. `work` gets
/// the address of a channel of capacity 1 whose receiver takes one message each `DELAY`.
fn spawn_worker(work: fn(&Address<i32>)) -> Runtime {
    let mut runtime = Runtime::new(RuntimeConfig::default());
    let (to_reports, _) = runtime.channel("main", "reports", 1, OverflowPolicy::KeepLatest);
    let mut view_inbox = runtime.create_polled_inbox("main");
    let to_views = view_inbox.add_channel("views", 1, OverflowPolicy::KeepLatest, |view: i32| view);
    let (to_logger, logger_inbox) = runtime.channel("logger", "lines", 1, OverflowPolicy::Block);
    runtime.describe_ring::<i32, i32>(&to_reports, &view_inbox);
    runtime.spawn("worker", move || {
        loop {
            sleep(Duration::from_millis(1))?;
            work(&to_logger);
            to_views.send(0)?;
        }
    });
    runtime.spawn("logger", move || {
        loop {
            sleep(DELAY)?;
            logger_inbox.take_pending_messages().next();
        }
    });
    runtime
}

#[test]
fn full_channel_is_attributed_to_blocked_sender_and_named() {
    let runtime = spawn_worker(|to_logger| _ = to_logger.send(0));
    let incident = wait_for_cause(&runtime.registry, "worker", Activity::Blocked);
    let line = format_late_path(incident.subject, &incident.path, Language::English);
    assert!(
        line.contains("worker was blocked for ") && line.contains(" on logger: lines"),
        "{line}"
    );
}

#[test]
fn long_computation_is_attributed_to_running_where_cpu_clock_is_precise() {
    let runtime = spawn_worker(|_| {
        let start = Instant::now();
        while start.elapsed() < DELAY {}
    });
    wait_for_cause(
        &runtime.registry,
        "worker",
        if cfg!(windows) { Activity::Unknown } else { Activity::Running },
    );
}

#[test]
fn frame_that_sleeps_is_attributed_to_display_only_where_os_reports_core_wait() {
    let mut runtime = Runtime::new(RuntimeConfig::default());
    runtime.spawn("presenter", || {
        loop {
            sleep(Duration::ZERO)?;
            runtime::probe::begin_frame(1, Some(Instant::now()..Instant::now() + DELAY / 2));
            std::thread::sleep(DELAY);
        }
    });
    wait_for_cause(
        &runtime.registry,
        "presenter",
        if cfg!(target_os = "linux") { Activity::WaitingForDisplay } else { Activity::Unknown },
    );
}

#[test]
fn recorder_keeps_latest_and_twelve_worst_and_counts_each_late_tick_once() {
    let fixture = spawn_untraced_game(Mode::Easy);
    fixture.stall_thread("lane:bird");
    fixture.wait_for_messages(30, "director", "timer");
    fixture.inject_fault("lane:bird", InjectedFault::Delay(LATE_TICK_THRESHOLD));
    let early_incident = wait_for_cause(&fixture.registry, "lane:bird", Activity::Injected);
    wait_until("40 late ticks", || fixture.registry.count_incidents().late_tick_count >= 40);
    fixture.tap_key(TestKey::Enter);
    fixture.wait_until_idle();

    // Both the lane's view and the score's are late in each of those ticks.
    let tick_count = fixture.get_channel_stats("reports").get_send_count();
    assert!(fixture.registry.count_incidents().late_tick_count <= tick_count);
    let durations: Vec<_> = fixture
        .registry
        .list_incidents()
        .iter()
        .map(|incident| incident.path.get_duration())
        .collect();
    assert!(
        (12..=13).contains(&durations.len())
            && durations[1..].is_sorted_by(|longer, shorter| longer >= shorter)
    );
    assert!(durations.iter().max() >= Some(&early_incident.path.get_duration()));
}
