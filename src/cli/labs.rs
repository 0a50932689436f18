//! `lab`: lists the labs, or runs or searches one, with or without a window.

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use model_checker::{Failure, FailureKind, SearchStatus};
use runtime::telemetry::{Registry, RuntimeConfig};
use runtime::{Interval, Runtime};
use serde_json::{Map, Value, json};

use super::play::{SessionOptions, open_window};
use super::{PathResolver, args};
use crate::lab::LABS;
use crate::lab::harness::{
    FreeRunner, LabEntryPoints, LabObserver, LabStart, Stepper, TICK_PERIOD,
};
use crate::messages::{LabCounters, format_step};
use crate::model::{LabKind, LabPage, Language, OverlayMode};
use crate::state::InitialPage;

const HEADLESS_DURATION: Duration = Duration::from_millis(2_500);
const SEARCH_TIMEOUT: Duration = Duration::from_secs(60);

/// Lists the labs if `args.name` is `None`. Otherwise blocks until the lab's window closes, or its
/// headless run or search ends.
///
/// Fails if `--schedule` cannot be followed, if a free-running lab gets `--schedule` or `--search`,
/// or if a search is incomplete or finds a failing schedule.
pub(crate) fn run_lab_command(
    args: args::LabArgs,
    paths: &PathResolver,
    stdout: &mut dyn Write,
) -> Result<()> {
    let Some(lab) = LABS.iter().find(|lab| Some(lab.info.name) == args.name.as_deref()) else {
        let language = args.window.lang.unwrap_or(Language::English);
        for lab in LABS {
            writeln!(
                stdout,
                "{:<16}{}",
                lab.info.name,
                language.select_text(lab.info.description)
            )?;
        }
        return Ok(());
    };
    let page =
        if args.fixed { lab.get_first_page().with_fixed_variant() } else { lab.get_first_page() };
    let schedule = args.schedule.as_ref().map(|text| {
        text.split(',')
            .map(str::trim)
            .filter(|name| !name.is_empty())
            .map(String::from)
            .collect::<Vec<_>>()
    });

    // A headless run has no game threads, so the trace has only the child registries.
    let trace_file = paths
        .prepare_output_file("--trace", args.window.trace.as_deref().filter(|_| args.headless))?;
    let registry = Registry::new(RuntimeConfig {
        is_tracing: trace_file.is_some(),
        ..RuntimeConfig::default()
    });
    let create_stepper = |setup| {
        let stepper = Stepper::new(setup, lab.info.columns, registry.create_child_config());
        registry.attach_child(page.format_title(), &stepper.registry);
        stepper
    };
    let runs = match (&lab.entry_points, &schedule) {
        (LabEntryPoints::Stepped(setups), _) if args.search => {
            return run_search(page, setups[page.variant_index], stdout);
        }
        (LabEntryPoints::Stepped(setups), Some(schedule)) => {
            let mut stepper = create_stepper(setups[page.variant_index]);
            stepper
                .follow_schedule(schedule)
                .map_err(|reason| anyhow!("--schedule {}: {reason}", schedule.join(",")))?;
            vec![summarize_replay(page, &stepper)]
        }
        (LabEntryPoints::Free(_), _) if args.search || schedule.is_some() => {
            let argument =
                args.schedule.map_or("--search".into(), |text| format!("--schedule {text}"));
            bail!(
                "{argument}: {} is free-running and has no schedules, expected a stepped lab",
                page.lab.name
            )
        }
        _ if !args.headless => Vec::new(),
        (LabEntryPoints::Stepped(setups), None) => {
            vec![run_random_schedule(page, create_stepper(setups[page.variant_index]))]
        }
        (LabEntryPoints::Free(setups), _) => {
            // The broken variants divide `HEADLESS_DURATION` equally.
            let variant_indices = page.variant_index
                ..page.with_fixed_variant().variant_index.max(page.variant_index + 1);
            let duration = HEADLESS_DURATION / variant_indices.len() as u32;
            let run_variant = |variant_index| {
                let page = LabPage { variant_index, ..page };
                let runner =
                    FreeRunner::start_lab(setups[variant_index], registry.create_child_config());
                registry.attach_child(page.format_title(), &runner.runtime.registry);
                run_free_lab(page, runner, duration)
            };
            variant_indices.map(run_variant).collect::<Result<_>>()?
        }
    };
    if args.headless {
        if let Some((file, path)) = trace_file.zip(args.window.trace) {
            file.write_trace(&registry).with_context(|| format!("--trace {}", path.display()))?;
        }
        let fault_count: u64 = runs.iter().filter_map(|run| run["faults"].as_u64()).sum();
        return Ok(writeln!(
            stdout,
            "{}",
            json!({"lab": page.lab.name, "faults": fault_count, "runs": runs})
        )?);
    }
    let options = SessionOptions {
        initial_page: InitialPage::Lab(page),
        // A stepped lab opens on its source listing, which the panel would cover.
        overlay_mode: if page.kind == LabKind::FreeRunning {
            OverlayMode::Full
        } else {
            OverlayMode::Off
        },
        lab_start: schedule.map(LabStart::Schedule).unwrap_or_default(),
        ..SessionOptions::default()
    };
    open_window(options, args.window, paths)
}

fn run_search(
    page: LabPage,
    setup_function: fn() -> LabObserver,
    stdout: &mut dyn Write,
) -> Result<()> {
    // On its own thread, because a step that loops forever never returns to the search.
    let (sender, receiver) = crossbeam_channel::bounded(1);
    std::thread::spawn(move || {
        sender.send(
            Stepper::create_search(setup_function).finish(Some(Instant::now() + SEARCH_TIMEOUT)),
        )
    });
    let report = receiver
        .recv_timeout(SEARCH_TIMEOUT + Duration::from_secs(1))
        .context("--search: a thread never reached its next operation")?;
    let shortest = report.shortest_failure.as_ref();
    let is_complete = report.status == SearchStatus::Complete;
    let get_thread_name = |thread: usize| page.lab.columns.get(thread - 1).copied().unwrap_or("?");
    let summary = json!({
        "lab": page.lab.name,
        "schedules": report.schedule_count,
        "failing": report.failure_count,
        "complete": is_complete,
        "shortest": shortest.map(|failure| failure.choices.iter().map(|&choice| format_step(get_thread_name(choice.thread), choice)).collect::<Vec<_>>().join(",")),
        "fault": shortest.map(|shortest| &shortest.failure.message),
    });
    writeln!(stdout, "{summary}").and_then(|()| stdout.flush())?;
    ensure!(
        is_complete,
        "--search: stopped after {} schedules, expected a complete search",
        report.schedule_count
    );
    ensure!(
        report.is_pass(),
        "--search: {} of {} schedules fail, expected 0",
        report.failure_count,
        report.schedule_count
    );
    Ok(())
}

fn summarize_replay(page: LabPage, stepper: &Stepper) -> Map<String, Value> {
    let failure = stepper.get_failure();
    let metrics = vec![("steps", stepper.step_history.len() as u64)];
    let mut summary = create_run_summary(
        page,
        LabCounters { failure_count: failure.is_some().into(), metrics, remark: None },
        failure,
    );
    summary.insert("finished".into(), stepper.get_outcome().is_some().into());
    summary
}

/// Takes one random step per tick for `HEADLESS_DURATION`, at the rate of a live lab in the window.
fn run_random_schedule(page: LabPage, mut stepper: Stepper) -> Map<String, Value> {
    let (runtime, mut interval) =
        (Runtime::new(RuntimeConfig::default()), Interval::from_period(TICK_PERIOD));
    let (end_time, mut failure) = (interval.next_deadline + HEADLESS_DURATION, None);
    while interval.next_deadline < end_time {
        let _ = runtime.shutdown.sleep(interval.next_deadline.duration_since(Instant::now()));
        stepper.step_random_thread();
        failure = failure.or(stepper.get_failure());
        interval.advance_deadline(Instant::now());
    }
    create_run_summary(page, stepper.get_counters().unwrap_or_default(), failure)
}

fn run_free_lab(
    page: LabPage,
    runner: FreeRunner,
    duration: Duration,
) -> Result<Map<String, Value>> {
    let _ = runner.runtime.shutdown.sleep(duration);
    let counters = runner.get_counters();
    runner.runtime.shutdown_and_join()?;
    Ok(create_run_summary(page, counters, None))
}

fn create_run_summary(
    page: LabPage,
    counters: LabCounters,
    failure: Option<Failure>,
) -> Map<String, Value> {
    let mut summary = Map::new();
    summary.insert("design".into(), page.get_label().0.to_lowercase().into());
    summary.insert("faults".into(), counters.failure_count.into());
    summary
        .extend(counters.metrics.into_iter().map(|(name, value)| (name.to_owned(), value.into())));
    summary.extend(counters.remark.map(|(english, _)| ("remark".to_owned(), english.into())));
    if let Some(failure) = failure {
        let key = if failure.kind == FailureKind::Deadlock { "deadlock" } else { "fault" };
        summary.insert(key.into(), failure.message.into());
    }
    summary
}
