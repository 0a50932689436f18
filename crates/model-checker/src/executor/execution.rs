//! One run of the program, a step at a time. A step is one operation, and the code up to the next.

use std::cell::{Ref, RefCell};

use std::rc::Rc;

use corosensei::stack::DefaultStack;

use super::coroutine::{Command, Fiber, is_replayable};
use super::panics::{install_panic_hook, run_thread};
use super::probe::ProbeResults;
use super::snapshot::Step;
use super::spin::{Restriction, SpinDetector};
use crate::clock::{ThreadId, ThreadSet};
use crate::failure::{Failure, FailureKind};
use crate::grading::Feature;
use crate::model::Model;
use crate::operation::{Footprint, Likelihood, Operation, SourceLocation};
use crate::schedule::{Choice, Schedule};

/// The limit on the steps of one execution.
pub const MAX_STEP_COUNT: usize = 100_000;
/// The limit on the spurious wakeups and failures that a search puts in one execution.
const MAX_SPURIOUS_EVENT_COUNT: u32 = 2;

/// The `main` function of the checked program. It is called once for each execution.
pub type Program = Rc<dyn Fn()>;

/// The threads of a program, each suspended before its next operation.
pub struct Execution {
    program: Program,
    pub(super) model: RefCell<Model>,
    pub(super) fibers: Vec<Fiber>,
    pub(super) free_stacks: Vec<DefaultStack>,
    /// A description of each step. `None` unless tracing is enabled.
    pub(super) trace: Option<Vec<Step>>,
    /// Indexed by thread. It can be longer than `fibers`, so that its allocations are reused.
    pub(super) spin_detectors: Vec<SpinDetector>,
    pub(super) probe_results: ProbeResults,
    /// The step count at the latest observation that was new to its thread.
    pub(super) progress_step_count: usize,
}

impl Execution {
    /// Creates an execution with no threads. [`Self::restart`] starts it.
    ///
    /// If `program` uses a static, no other execution of it may be in progress at the same time.
    pub fn new(program: Program) -> Self {
        install_panic_hook();
        Self {
            program,
            model: RefCell::default(),
            fibers: Vec::new(),
            free_stacks: Vec::new(),

            trace: None,
            spin_detectors: Vec::new(),
            probe_results: ProbeResults::default(),
            progress_step_count: 0,
        }
    }

    /// Makes each step record its description, for [`Self::get_steps`].
    pub fn with_tracing(mut self) -> Self {
        self.trace = Some(Vec::new());
        self
    }

    /// Discards the current run, and runs `main` up to its first operation.
    pub fn restart(&mut self) {
        self.rewind(0);
    }

    /// Returns to the state after the first `step_count` steps. A thread cannot be rewound, so this
    /// runs them again, but keeps what was recorded about them.
    pub(crate) fn rewind(&mut self, step_count: usize) {
        let mut schedule = std::mem::take(&mut self.model.get_mut().schedule);
        self.tear_down();
        schedule.0.truncate(step_count);
        self.trace.iter_mut().for_each(|steps| steps.truncate(step_count));
        self.spin_detectors.iter_mut().for_each(|detector| detector.rewind(step_count));
        self.progress_step_count = step_count;
        let (model, program) = (self.model.get_mut(), self.program.clone());
        model.reset();
        (model.schedule, model.detail) = (schedule, self.trace.as_ref().map(|_| String::new()));
        model.add_thread(None, None, Box::new(move || run_thread(|| program())));
        self.start_spawned_threads();
        while let model = self.model.get_mut()
            && let Some(&choice) = model.schedule.0.get(model.step_count)
        {
            let pending = self.fibers.get(choice.thread).and_then(Fiber::get_pending_operation);
            let Some((_, location)) =
                pending.filter(|&(operation, _)| is_replayable(operation, model, choice))
            else {
                model.schedule.0.truncate(model.step_count);
                return self.record_divergence();
            };
            let alternative = model.begin_step(location);
            self.fibers[choice.thread].resume(&self.model, Command::Run(alternative));
            self.start_spawned_threads();
        }
    }

    /// Restarts, and follows `schedule`. Returns the index of its first impossible choice.
    pub fn replay(&mut self, schedule: &Schedule) -> Result<(), usize> {
        self.restart();
        for (index, &choice) in schedule.0.iter().enumerate() {
            self.classify_choice(choice).ok_or(index)?;
            self.execute_choice(choice);
        }
        // Polling is a failure of the last step, if it is forbidden.
        if let Some(choice) = schedule
            .0
            .last()
            .filter(|_| self.get_model().forbidden_features.contains(&Feature::Polling))
        {
            self.detect_loop(choice.thread);
        }
        Ok(())
    }

    /// Returns the choices so far.
    pub fn get_schedule(&self) -> Ref<'_, Schedule> {
        Ref::map(self.model.borrow(), |model| &model.schedule)
    }

    /// Returns the failure that has ended the execution, if any.
    pub fn get_failure(&self) -> Option<Failure> {
        self.model.borrow().failure.clone()
    }

    #[inline]
    pub(crate) fn has_failed(&self) -> bool {
        self.model.borrow().failure.is_some()
    }

    pub(crate) fn record_failure(&mut self, kind: FailureKind, message: String) {
        self.model.get_mut().record_failure(Failure::new(kind, message));
    }

    pub(crate) fn get_model(&self) -> Ref<'_, Model> {
        self.model.borrow()
    }

    pub(crate) fn count_threads(&self) -> usize {
        self.fibers.len()
    }

    #[inline]
    pub(crate) fn get_pending_operation(
        &self,
        thread: ThreadId,
    ) -> Option<(&dyn Operation, SourceLocation)> {
        self.fibers.get(thread)?.get_pending_operation()
    }

    /// Returns the threads that are neither blocked nor finished.
    #[inline]
    pub(crate) fn find_enabled_threads(&self) -> ThreadSet {
        let (model, mut threads) = (self.model.borrow(), ThreadSet::default());
        for (thread, fiber) in self.fibers.iter().enumerate() {
            if fiber
                .get_pending_operation()
                .is_some_and(|(operation, _)| !operation.is_blocked(&model, thread))
            {
                threads.insert(thread);
            }
        }
        let others = threads - model.idle_waiter.into_iter().collect();
        if others.is_empty() { threads } else { others }
    }

    /// Returns a bound on the alternatives of `thread`, which must be enabled.
    #[inline]
    pub(crate) fn count_alternatives(&self, thread: ThreadId) -> u32 {
        let pending = self.get_pending_operation(thread);
        pending
            .map_or(0, |(operation, _)| operation.count_alternatives(&self.model.borrow(), thread))
    }

    /// Returns `None` if `choice` is impossible now.
    pub(crate) fn classify_choice(&self, choice: Choice) -> Option<Likelihood> {
        let ((operation, _), model) =
            (self.get_pending_operation(choice.thread)?, self.model.borrow());
        (model.failure.is_none() && is_replayable(operation, &model, choice))
            .then(|| operation.classify_alternative(&model, choice.thread, choice.alternative))?
    }

    /// Like [`Self::classify_choice`], but within the bounds of a search, and for an alternative
    /// that is known to be below [`Self::count_alternatives`].
    #[inline]
    pub(crate) fn classify_search_choice(&self, choice: Choice) -> Option<Likelihood> {
        let ((operation, _), model) =
            (self.get_pending_operation(choice.thread)?, self.model.borrow());
        let is_spurious_allowed = || {
            model.spurious_event_count < MAX_SPURIOUS_EVENT_COUNT
                && self.spin_detectors[choice.thread].get_latest().restriction
                    != Restriction::NoSpuriousEvent
        };
        let likelihood =
            operation.classify_alternative(&model, choice.thread, choice.alternative)?;
        (model.failure.is_none() && (likelihood != Likelihood::Spurious || is_spurious_allowed()))
            .then_some(likelihood)
    }

    /// Returns the choices of an enabled `thread` that a search may take, in order.
    pub(crate) fn iter_choices(
        &self,
        thread: ThreadId,
    ) -> impl Iterator<Item = (Choice, Likelihood)> {
        (0..self.count_alternatives(thread)).filter_map(move |alternative| {
            let choice = Choice { thread, alternative };
            Some((choice, self.classify_search_choice(choice)?))
        })
    }

    /// Returns the threads that a search may step: those that are neither blocked nor spinning.
    pub(crate) fn find_runnable_threads(&self) -> ThreadSet {
        let enabled_threads =
            if self.has_failed() { ThreadSet::default() } else { self.find_enabled_threads() };
        enabled_threads.iter().filter(|&thread| !self.is_spinning(thread)).collect()
    }

    /// Replaces `footprint` with the accesses of `choice`, whose thread must be unfinished.
    #[inline]
    pub(crate) fn compute_footprint(&self, choice: Choice, footprint: &mut Footprint) {
        let (operation, _) =
            self.get_pending_operation(choice.thread).expect("the thread is unfinished");
        footprint.accesses.clear();
        footprint.follows_all_steps = false;
        operation.list_accesses(&self.model.borrow(), choice.thread, choice.alternative, footprint);
    }

    /// Takes a step of a search, and then tests whether its thread is in a loop. `choice` must be
    /// possible.
    pub(crate) fn step(&mut self, choice: Choice) {
        self.execute_choice(choice);
        self.detect_loop(choice.thread);
    }

    pub(crate) fn execute_choice(&mut self, choice: Choice) {
        let Choice { thread, alternative } = choice;
        let (operation, location) =
            self.get_pending_operation(thread).expect("the thread is unfinished");
        let (target, info) = (
            operation.describe().1,
            self.get_model().is_tracing().then(|| self.describe_operation(thread)).flatten(),
        );
        let model = self.model.get_mut();
        model.schedule.0.push(choice);
        model.begin_step(location);
        model.detail.iter_mut().for_each(String::clear);

        self.fibers[thread].resume(&self.model, Command::Run(alternative));

        let model = self.model.get_mut();
        model.observation.is_poll &= !model.threads[thread].has_side_effect;
        if self.spin_detectors[thread].record_step(
            model.step_count,
            location,
            target,
            alternative,
            model.observation,
        ) {
            self.progress_step_count = model.step_count;
        }
        if let Some(operation) = info {
            self.record_step(choice, operation);
        }
        self.start_spawned_threads();
        if self.model.get_mut().step_count >= MAX_STEP_COUNT {
            self.record_step_limit();
        }
    }

    /// Runs each new thread up to its first operation. No other thread can observe that code, so
    /// spawning needs no step.
    #[inline]
    pub(super) fn start_spawned_threads(&mut self) {
        while !self.model.get_mut().spawned_bodies.is_empty() {
            self.start_next_thread();
        }
    }

    fn start_next_thread(&mut self) {
        let (model, thread) = (self.model.get_mut(), self.fibers.len());
        model.current_thread = thread;
        self.fibers.push(Fiber::new(&mut self.free_stacks, model.spawned_bodies.remove(0)));
        if thread == self.spin_detectors.len() {
            self.spin_detectors.push(SpinDetector::new(thread));
        }
        self.fibers[thread].resume(&self.model, Command::Run(0));
    }
}
