//! Runs a free-running lab on a separate runtime, whose threads the overlay can display.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rules::{Engine, InputAutomation, Mode, RoundSpec, TickReport};
use runtime::fault_injection::InjectedFault;
use runtime::telemetry::RuntimeConfig;
use runtime::{Runtime, ShutdownError, ShutdownSignal};

use crate::messages::{LabCounters, LabDisplay, TimerEvent};
use crate::model::LocalizedText;

/// The tick period of the labs, and the interval at which a free-running lab is polled.
pub const TICK_PERIOD: Duration = Duration::from_millis(10);

/// Creates an Easy round on autopilot. The seed is fixed, so every call gives the same round.
pub fn create_engine() -> Engine {
    Engine::new(RoundSpec::from_mode_and_seed(Mode::Easy, 1), InputAutomation::with_autopilot())
}

/// Collects the results of a free-running lab's threads. Clones share one set of results.
#[derive(Clone)]
pub struct LabRecorder {
    results: Arc<Mutex<RecordedResults>>,
    shutdown: ShutdownSignal,
}

#[derive(Default)]
struct RecordedResults {
    failure_count: u64,
    metrics: BTreeMap<&'static str, u64>,
    display: Option<LabDisplay>,
    remark: Option<LocalizedText>,
}

impl LabRecorder {
    /// Displays `report` as the current frame of a running game.
    pub fn show_report(&self, report: TickReport) {
        self.set_display(LabDisplay::Game(report, TimerEvent::from_deadline(Instant::now())));
    }

    /// Replaces the content of the playfield with `display`.
    pub fn set_display(&self, display: LabDisplay) {
        self.results.lock().display = Some(display);
    }

    /// Counts one check, and one failure unless `has_passed`. All variants of a lab use the same
    /// check.
    pub fn record_check(&self, has_passed: bool) {
        self.record_checks(1, u64::from(!has_passed));
    }

    /// Adds `check_count` to the `checks` metric and `failure_count` to the total of failures.
    pub fn record_checks(&self, check_count: u64, failure_count: u64) {
        let mut results = self.results.lock();
        results.failure_count += failure_count;
        *results.metrics.entry("checks").or_default() += check_count;
    }

    /// Overwrites the metric `name`, which is both its on-screen label and its JSON key.
    pub fn set_metric(&self, name: &'static str, value: u64) {
        self.results.lock().metrics.insert(name, value);
    }

    /// Sets a note that explains why the results differ from those in the workbook.
    pub fn set_remark(&self, remark: LocalizedText) {
        self.results.lock().remark = Some(remark);
    }

    /// Blocks for `duration`, in place of real work. Returns an error on shutdown.
    pub fn simulate_work(&self, duration: Duration) -> Result<(), ShutdownError> {
        self.shutdown.sleep(duration)
    }
}

/// One running variant of a free-running lab.
pub struct FreeRunner {
    /// Owns the lab's threads. It is separate from the game's runtime.
    pub runtime: Runtime,
    recorder: LabRecorder,
}

impl FreeRunner {
    /// Creates a runtime from `config`, and calls `spawn_threads` to start the lab on it.
    pub fn start_lab(spawn_threads: fn(&mut Runtime, LabRecorder), config: RuntimeConfig) -> Self {
        let mut runtime = Runtime::new(config);
        let recorder = LabRecorder { results: Arc::default(), shutdown: runtime.shutdown.clone() };
        spawn_threads(&mut runtime, recorder.clone());
        Self { runtime, recorder }
    }

    /// Clears every injected fault if there is one, and otherwise stalls every thread.
    pub fn toggle_pause(&self) {
        let registry = &self.runtime.registry;
        let fault =
            if registry.has_injected_fault() { InjectedFault::None } else { InjectedFault::Stall };
        registry.get_threads().iter().for_each(|thread| thread.fault_switch.set_fault(fault));
    }

    /// Returns a snapshot of the results so far, with the metrics sorted by name.
    pub fn get_counters(&self) -> LabCounters {
        let results = self.recorder.results.lock();
        let metrics = results.metrics.iter().map(|(&name, &value)| (name, value)).collect();
        LabCounters { failure_count: results.failure_count, metrics, remark: results.remark }
    }

    /// Returns the latest display, or `None` until the lab has set one.
    pub fn get_display(&self) -> Option<LabDisplay> {
        self.recorder.results.lock().display.clone()
    }
}
