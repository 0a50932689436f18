//! `simulate`: one unthrottled run, with no window, audio or storage.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use rules::{
    Autopilot, CourseRequest, Engine, InputAutomation, Mode, Replay, RoundSpec, TickReport,
    review_crash,
};
use runtime::telemetry::RuntimeConfig;
use runtime::{PendingList, Runtime};
use serde_json::json;

use super::PathResolver;
use super::args::{EngineKind, SimulateArgs};
use crate::actors::{DirectorConfig, ToStorage, spawn_game_actors};
use crate::messages::{FinishedRun, TimerEvent};
use crate::model::{OverlayMode, Screen};
use crate::render::{Compositor, Scene};
use crate::state::ui::{Ui, UiEvent};
use crate::state::{InitialPage, RoundManager, StartupConfig, TickMode};

/// The default for `--ticks` with `--autopilot`, which never crashes.
const AUTOPILOT_TICK_LIMIT: u64 = 30_000;

/// Blocks until the run ends, and prints its result to `stdout` as one line of JSON. Fails if
/// options conflict, an output file cannot be written, or an actor panics.
pub(crate) fn run_simulate_command(
    args: SimulateArgs,
    paths: &PathResolver,
    stdout: &mut dyn Write,
) -> Result<()> {
    let SimulateArgs { mode, seed, chaos: jitter_seed, .. } = args;
    let threaded_argument = (jitter_seed.map(|seed| format!("--chaos {seed}")))
        .or_else(|| args.trace.as_ref().map(|path| format!("--trace {}", path.display())));
    if let (EngineKind::Single, Some(argument)) = (args.engine, threaded_argument) {
        bail!("{argument}: invalid with --engine single, expected --engine threads");
    }
    let screenshot_file = paths.prepare_output_file("--screenshot", args.screenshot.as_deref())?;
    let trace_file = paths.prepare_output_file("--trace", args.trace.as_deref())?;
    if let (Some(screenshot_file), Some(trace_path)) = (&screenshot_file, &args.trace) {
        ensure!(
            !screenshot_file.is_at_path(trace_path),
            "--trace {}: is the same file as --screenshot, expected another path",
            trace_path.display()
        );
    }
    let automation = InputAutomation {
        script: args.keys.unwrap_or_default(),
        autopilot: args.autopilot.then(Autopilot::create_perfect),
        last_tick: args.ticks.or(args.autopilot.then_some(AUTOPILOT_TICK_LIMIT)),
    };

    let (last_report, round) = match args.engine {
        EngineKind::Single => {
            let mut engine = Engine::new(RoundSpec::from_mode_and_seed(mode, seed), automation);
            (engine.run_to_end(), engine.round)
        }
        EngineKind::Threads => {
            let runtime = Runtime::new(RuntimeConfig {
                is_tracing: trace_file.is_some(),
                jitter_seed,
                panic_thread_name: None,
                is_polling: true,
            });
            let registry = runtime.registry.clone();
            let run = run_on_threads(runtime, mode, seed, automation)?;
            if let Some((file, path)) = trace_file.zip(args.trace) {
                file.write_trace(&registry)
                    .with_context(|| format!("--trace {}", path.display()))?;
            }
            (run.last_report, run.round)
        }
    };
    let hit = last_report.collision_result.hit;
    let review = hit.and_then(|_| review_crash(&round.create_recording()?));
    let replay = review.map(|review| Arc::new(review.replay));

    if let Some((file, path)) = screenshot_file.zip(args.screenshot) {
        file.write_content(|writer| {
            write_screenshot(&last_report, round.spec, replay.clone(), writer)
        })
        .with_context(|| format!("--screenshot {}: cannot write the file", path.display()))?;
    }
    let tick_context = last_report.collision_result.tick_context;
    let mut result = json!({
        "ticks": tick_context.tick,
        "score": last_report.score.points,
        "speed": tick_context.speed,
        "crashed_into": hit.map(|hit| hit.lane.get_name()),
        "digest": format!("{:016x}", last_report.digest),
    });
    if mode == Mode::Journey {
        result["eggs"] = last_report.score.eggs.collected_count.into();
    }
    if hit.is_some() {
        result["rescue_keys"] =
            replay.and_then(|replay| Some(replay.rescue.as_ref()?.keys.to_string())).into();
    }
    Ok(writeln!(stdout, "{result}")?)
}

/// Returns the configuration of a game that starts directly in a round of `mode` on course `seed`,
/// with default settings.
pub fn create_round_config(
    mode: Mode,
    seed: u64,
    automation: InputAutomation,
    tick_mode: TickMode,
) -> DirectorConfig {
    let course_request = CourseRequest::Seed(seed);
    let startup_config = StartupConfig {
        initial_page: InitialPage::Round(mode, course_request),
        course_request,
        ..StartupConfig::default()
    };
    let round_manager = RoundManager::new(seed, automation);
    DirectorConfig {
        startup_config,
        round_manager,
        tick_mode,
        unsaved_records: PendingList::default(),
    }
}

/// Returns the screen, at time `now`, of a default UI that handled only `events`, all at
/// `event_time`.
pub fn compute_screen_after(
    events: impl IntoIterator<Item = UiEvent>,
    event_time: Instant,
    now: Instant,
) -> Screen {
    let (mut ui, _) = Ui::from_config(StartupConfig::default());
    events.into_iter().for_each(|event| _ = ui.handle_event(event, event_time));
    ui.handle_event(UiEvent::TimeElapsed, now);
    ui.create_screen()
}

/// Plays one unthrottled run on the game's actors, blocks until it ends, shuts `runtime` down, and
/// returns the run. Fails if an actor panics or shutdown precedes the run's end.
pub fn run_on_threads(
    mut runtime: Runtime,
    mode: Mode,
    seed: u64,
    automation: InputAutomation,
) -> Result<FinishedRun> {
    let mut io_actors = spawn_game_actors(
        &mut runtime,
        create_round_config(mode, seed, automation, TickMode::Unthrottled),
    );
    // This thread reads the storage actor's inbox, so it receives the finished run.
    let run =
        std::iter::from_fn(|| io_actors.storage.inbox.recv().ok()).find_map(
            |message| match message {
                ToStorage::SaveRun(run) => Some(*run),
                _ => None,
            },
        );
    runtime.shutdown_and_join()?;
    run.context("the runtime shut down before the run ended")
}

fn write_screenshot(
    last_report: &TickReport,
    spec: RoundSpec,
    replay: Option<Arc<Replay>>,
    writer: &mut dyn Write,
) -> io::Result<()> {
    let timer_event = TimerEvent::from_deadline(Instant::now());
    let crash_event =
        last_report.collision_result.hit.map(|_| UiEvent::RoundOver(last_report.into()));
    // After a crash, draw the frame when the replay has ended.
    let now = timer_event.deadline + Duration::from_mins(crash_event.is_some().into());
    let events = [UiEvent::RoundUpdated(spec)]
        .into_iter()
        .chain(crash_event)
        .chain(replay.map(UiEvent::CrashReviewed));
    let mut scene = Scene::new(compute_screen_after(events, timer_event.deadline, now));
    scene.add_report(last_report, timer_event);
    Ok(Compositor::default().draw_frame(&scene, OverlayMode::Off, now).write_png(writer)?)
}
