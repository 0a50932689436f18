//! Runs a stepped lab. Its modes differ only in the policy that chooses the next thread.

use std::sync::Arc;
use std::time::{Duration, Instant};

use model_checker::{
    Choice, Execution, ExhaustiveSearch, Failure, Schedulable, SearchStatus, SearchSummary,
    SteppedExecution, ThreadSnapshot,
};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use rules::Engine;
use runtime::Interval;
use runtime::telemetry::{Registry, RuntimeConfig, ThreadRecord};

use super::picker::Picker;
use super::{LabObserver, LabScene, TICK_PERIOD, create_engine};
use crate::messages::{ExecutedStep, LabCounters, LabDisplay, TimerEvent, format_step};
use crate::model::LabAction;

/// Time between the steps of a replayed failure, long enough to read each one.
pub(super) const PLAYBACK_STEP_INTERVAL: Duration = Duration::from_millis(800);
/// How long a failure is displayed before the next random schedule starts.
const FAILURE_DISPLAY_DURATION: Duration = Duration::from_millis(1_200);
/// A search runs in slices of this length, so that commands are handled in between.
const SEARCH_TIME_SLICE: Duration = Duration::from_millis(50);

enum SchedulingPolicy {
    Manual,
    /// Replays the shortest failing schedule, once the search has finished.
    ShortestFailure {
        next_step_time: Instant,
    },
    /// A seeded random choice on each tick, while the autopilot plays.
    Random {
        tick_interval: Interval,
        engine: Box<Engine>,
        latest_display: Option<Box<LabDisplay>>,
    },
}

/// A search over every schedule of a stepped lab.
type LabSearch = ExhaustiveSearch<SteppedExecution<LabObserver>>;

/// One running variant of a stepped lab, with its schedule so far.
///
/// The execution's thread 0 is the setup function, so the thread in column `n` is `n + 1`.
pub struct Stepper {
    setup_function: fn() -> LabObserver,
    /// Records each step as a turn of its thread. The steps of a search are not recorded.
    pub registry: Arc<Registry>,
    /// The record of each column's thread.
    thread_records: Vec<Arc<ThreadRecord>>,
    execution: SteppedExecution<LabObserver>,
    /// The steps so far, oldest first.
    pub step_history: Vec<ExecutedStep>,
    picker: Picker,
    policy: SchedulingPolicy,
    /// Whether the user chose every step so far.
    is_manual_schedule: bool,
    search: Option<LabSearch>,
    rng: Pcg32,
    /// The number of random schedules that have finished, and the number that failed.
    random_run_counts: (u64, u64),
}

impl Stepper {
    /// Runs `setup_function`, and each of its threads up to its first operation. `thread_names`
    /// are their names, and `config` configures the registry.
    pub fn new(
        setup_function: fn() -> LabObserver,
        thread_names: &[&'static str],
        config: RuntimeConfig,
    ) -> Self {
        let registry = Arc::new(Registry::new(config));
        Self {
            setup_function,
            thread_records: thread_names.iter().map(|name| registry.add_coroutine(name)).collect(),
            registry,
            execution: SteppedExecution::new(setup_function),
            step_history: Vec::new(),
            picker: Picker::default(),
            policy: SchedulingPolicy::Manual,
            is_manual_schedule: true,
            search: None,
            rng: Pcg32::seed_from_u64(1),
            random_run_counts: (0, 0),
        }
    }

    /// Creates a search over every schedule of `setup_function`.
    pub fn create_search(setup_function: fn() -> LabObserver) -> LabSearch {
        ExhaustiveSearch::new(SteppedExecution::new(setup_function))
    }

    /// Returns the current execution. Undo and restart replace its state.
    pub fn get_execution(&self) -> &Execution {
        self.execution.get_execution()
    }

    /// Returns a snapshot of each of the lab's threads, in spawn order.
    pub fn get_threads(&self) -> Vec<ThreadSnapshot> {
        self.get_execution().get_threads().split_off(1)
    }

    /// Returns the failure that has ended the schedule, if any.
    pub fn get_failure(&self) -> Option<Failure> {
        self.get_execution().get_failure()
    }

    /// Applies `action`. Any action first stops a replay or a random run that is in progress.
    /// Stepping a thread that is not runnable has no other effect.
    pub fn apply_action(&mut self, action: LabAction) {
        let now = Instant::now();
        let previous_policy = std::mem::replace(&mut self.policy, SchedulingPolicy::Manual);
        let was_picking = !matches!(action, LabAction::Step(_)) && self.picker.cancel_selection();
        match action {
            LabAction::Step(index) => {
                let list_options = || self.execution.list_options(index + 1);
                if let Some(choice) =
                    self.picker.press_button(index, self.thread_records.len(), list_options)
                {
                    self.take_step(choice);
                }
            }
            LabAction::Undo if was_picking => {}
            // Execution is deterministic, so undo is a replay of all but the last step.
            LabAction::Undo => self.replay_steps(self.step_history.len().saturating_sub(1)),
            LabAction::Restart => self.replay_steps(0),
            LabAction::ExploreAll => {
                _ = self.search.get_or_insert_with(|| Self::create_search(self.setup_function))
            }
            LabAction::ShowFailure => {
                self.apply_action(LabAction::ExploreAll);
                self.replay_steps(0);
                self.policy = SchedulingPolicy::ShortestFailure {
                    next_step_time: now + PLAYBACK_STEP_INTERVAL,
                };
            }
            LabAction::ToggleAutoRun
                if matches!(previous_policy, SchedulingPolicy::Random { .. }) => {}
            LabAction::ToggleAutoRun => {
                self.policy = SchedulingPolicy::Random {
                    tick_interval: Interval::from_period(TICK_PERIOD),
                    engine: Box::new(create_engine()),
                    latest_display: None,
                };
            }
        }
    }

    /// Takes the steps in `schedule`, each of which is as `format_step` writes it. Returns an
    /// error at the first one that is impossible, and keeps the steps before it.
    pub fn follow_schedule(&mut self, schedule: &[String]) -> Result<(), String> {
        for (step_number, name) in (1..).zip(schedule) {
            let (threads, choices) = (self.get_threads(), self.execution.list_choices());
            let names: Vec<_> = choices
                .iter()
                .map(|&choice| format_step(&threads[choice.thread - 1].name, choice))
                .collect();
            let Some(index) = names.iter().position(|other| other == name) else {
                return Err(match names[..] {
                    [] => format!("the schedule is already over at step {step_number}, `{name}`"),
                    _ => format!(
                        "`{name}` cannot take step {step_number}; only {} can",
                        names.join(" or ")
                    ),
                });
            };
            self.take_automatic_step(choices[index]);
        }
        Ok(())
    }

    /// Returns the result that each thread's button picks, while the user is picking one.
    pub(super) fn list_option_labels(&self) -> Vec<String> {
        self.picker.list_labels(self.thread_records.len())
    }

    /// Takes one step of a seeded random schedule, after restarting if the last one has finished.
    pub fn step_random_thread(&mut self) {
        if self.is_finished() {
            self.replay_steps(0);
        }
        if let Some(&choice) = self.execution.list_choices().choose(&mut self.rng) {
            self.take_automatic_step(choice);
        }
        self.random_run_counts.0 += u64::from(self.is_finished());
        self.random_run_counts.1 += u64::from(self.get_failure().is_some());
    }

    /// Returns when [`Self::run_due_work`] next has work, or `None` if it has none pending.
    pub fn get_deadline(&self) -> Option<Instant> {
        match &self.policy {
            _ if self.is_searching() => Some(Instant::now()),
            SchedulingPolicy::Manual => None,
            SchedulingPolicy::ShortestFailure { next_step_time } => Some(*next_step_time),
            SchedulingPolicy::Random { tick_interval, .. } => Some(tick_interval.next_deadline),
        }
    }

    /// Advances an unfinished search by one time slice. If none is left running and the deadline
    /// has passed, takes the next step of a replay or a random run.
    pub fn run_due_work(&mut self) {
        let now = Instant::now();
        if let Some(search) = &mut self.search {
            search.run_until(Some(now + SEARCH_TIME_SLICE));
        }
        if self.is_searching() || self.get_deadline().is_none_or(|deadline| now < deadline) {
            return;
        }
        if matches!(self.policy, SchedulingPolicy::Random { .. }) {
            self.step_random_thread();
        }
        let has_failed = self.get_failure().is_some();
        match &mut self.policy {
            SchedulingPolicy::Manual => {}
            SchedulingPolicy::ShortestFailure { next_step_time } => {
                *next_step_time = now + PLAYBACK_STEP_INTERVAL;
                let shortest = self
                    .get_exploration_report()
                    .and_then(|report| report.shortest_failure.as_ref());
                let next_choice = shortest
                    .and_then(|failure| failure.choices.get(self.step_history.len()).copied());
                match next_choice.filter(|choice| self.execution.list_choices().contains(choice)) {
                    Some(choice) => self.take_automatic_step(choice),
                    None => self.policy = SchedulingPolicy::Manual,
                }
            }
            SchedulingPolicy::Random { tick_interval, latest_display, .. } if has_failed => {
                (tick_interval.next_deadline, *latest_display) =
                    (now + FAILURE_DISPLAY_DURATION, None);
            }
            SchedulingPolicy::Random { tick_interval, engine, latest_display } => {
                let timer_event = TimerEvent {
                    deadline: tick_interval.advance_deadline(now),
                    period: TICK_PERIOD,
                };
                *latest_display =
                    Some(Box::new(LabDisplay::Game(engine.advance_tick(), timer_event)));
            }
        }
    }

    /// Returns the autopilot's latest frame during a random run, and otherwise the lab's scene.
    pub fn get_display(&self) -> LabDisplay {
        match &self.policy {
            SchedulingPolicy::Random { latest_display: Some(display), .. } => {
                LabDisplay::clone(display)
            }
            _ => {
                let has_failed = self.get_failure().is_some();
                let scene =
                    self.execution.with_observer(|observer| (observer.create_scene)(has_failed));
                scene.unwrap_or_else(|| LabScene::from_dinosaur_height(0)).into_display()
            }
        }
    }

    /// Returns the result of the schedule, with the failure message as its error, or `None` while
    /// it is unfinished. A random schedule that passes also gives `None`: at 100 steps a second,
    /// a banner for each would only flicker.
    pub fn get_outcome(&self) -> Option<Result<(), String>> {
        match (self.get_failure(), &self.policy) {
            (Some(failure), _) => Some(Err(failure.message)),
            (None, SchedulingPolicy::Random { .. }) => None,
            (None, _) => self.is_finished().then_some(Ok(())),
        }
    }

    /// Returns the search's results so far, or `None` if no search has been started.
    pub fn get_exploration_report(&self) -> Option<&SearchSummary> {
        self.search.as_ref().map(|search| &search.summary)
    }

    /// Returns the totals of the random schedules, or `None` until one has finished.
    pub fn get_counters(&self) -> Option<LabCounters> {
        let (schedule_count, failure_count) = self.random_run_counts;
        (schedule_count > 0).then(|| LabCounters {
            failure_count,
            metrics: vec![("checks", schedule_count)],
            remark: None,
        })
    }

    /// Returns whether the schedule has failed and the user chose all of its steps.
    pub fn has_manual_failure(&self) -> bool {
        self.is_manual_schedule && self.get_failure().is_some()
    }

    fn is_finished(&self) -> bool {
        self.execution.list_choices().is_empty()
    }

    fn is_searching(&self) -> bool {
        self.get_exploration_report().is_some_and(|report| report.status == SearchStatus::Running)
    }

    fn take_automatic_step(&mut self, choice: Choice) {
        self.is_manual_schedule = false;
        self.take_step(choice);
    }

    fn take_step(&mut self, choice: Choice) {
        let step_index = self.get_execution().get_steps().len();
        match self.thread_records.get(choice.thread - 1) {
            Some(record) => record.record_turn(|| self.execution.apply_choice(choice)),
            None => self.execution.apply_choice(choice),
        }
        // A livelock removes the steps of its loop.
        if let Some(step) = self.get_execution().get_steps().get(step_index).cloned() {
            let object_after = self
                .get_execution()
                .get_objects()
                .into_iter()
                .find(|object| object.name == step.operation.object);
            self.step_history.push(ExecutedStep { step, object_after });
        }
    }

    /// Restarts the execution, and replays its first `step_count` steps.
    fn replay_steps(&mut self, step_count: usize) {
        let history = std::mem::take(&mut self.step_history);
        self.execution.restart();
        history[..step_count].iter().for_each(|executed| self.take_step(executed.step.choice));
        self.is_manual_schedule |= step_count == 0;
    }
}
