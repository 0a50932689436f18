//! The unreduced search: every schedule, depth first. The labs count schedules with it, and the
//! tests compare the reduced search with it.
//!
//! A thread cannot be rewound, so each schedule runs from the start. It follows the previous one up
//! to the last branch that has a choice left, and takes that choice.

use std::time::Instant;

use crate::executor::Execution;
use crate::failure::{Failure, FailureKind};
use crate::schedule::Choice;

/// A program whose steps a caller chooses.
pub trait Schedulable {
    /// Returns to the state before the first step.
    fn restart(&mut self);

    /// Returns every possible next step. There is none once the execution has ended.
    fn list_choices(&self) -> Vec<Choice>;

    /// Takes a step, which must be one of [`Self::list_choices`].
    fn apply_choice(&mut self, choice: Choice);

    /// Returns the underlying execution, for its failure and its snapshots.
    fn get_execution(&self) -> &Execution;
}

/// Every operation is a step, the implicit ones included.
impl Schedulable for Execution {
    fn restart(&mut self) {
        Execution::restart(self);
    }

    fn list_choices(&self) -> Vec<Choice> {
        let choices =
            self.find_runnable_threads().iter().flat_map(|thread| self.iter_choices(thread));
        choices.map(|(choice, _)| choice).collect()
    }

    fn apply_choice(&mut self, choice: Choice) {
        self.step(choice);
        if self.find_runnable_threads().is_empty() {
            self.finish();
        }
    }

    fn get_execution(&self) -> &Execution {
        self
    }
}

/// The progress of a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SearchStatus {
    /// More schedules remain.
    #[default]
    Running,
    /// Every schedule has been run.
    Complete,
    /// It was stopped with schedules remaining.
    Incomplete,
}

/// The results of an [`ExhaustiveSearch`] so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SearchSummary {
    /// How many schedules have been run.
    pub schedule_count: u64,
    /// How many of them failed.
    pub failure_count: u64,
    /// Whether any schedules remain.
    pub status: SearchStatus,
    /// The first of the failing schedules with the fewest steps.
    pub shortest_failure: Option<FailingSchedule>,
}

/// A schedule, and the failure that it ends in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FailingSchedule {
    /// The arguments to [`Schedulable::apply_choice`], in order.
    pub choices: Vec<Choice>,
    /// What the last of them caused.
    pub failure: Failure,
}

impl SearchSummary {
    /// Returns whether every schedule has run, and none failed.
    pub fn is_pass(&self) -> bool {
        self.status == SearchStatus::Complete && self.failure_count == 0
    }
}

/// A depth-first search of every schedule of `S`.
pub struct ExhaustiveSearch<S> {
    program: S,
    /// For each step of the next schedule: the choices there, and the index of the one to take.
    branches: Vec<(Vec<Choice>, usize)>,
    /// Updated after each schedule.
    pub summary: SearchSummary,
}

impl<S: Schedulable> ExhaustiveSearch<S> {
    /// Creates a search that has not run any schedule.
    pub fn new(program: S) -> Self {
        Self { program, branches: Vec::new(), summary: SearchSummary::default() }
    }

    /// Runs the remaining schedules. The result is incomplete if `deadline` passes first.
    pub fn finish(mut self, deadline: Option<Instant>) -> SearchSummary {
        self.run_until(deadline);
        if self.summary.status == SearchStatus::Running {
            self.summary.status = SearchStatus::Incomplete;
        }
        self.summary
    }

    /// Runs one schedule, and then more until `deadline` passes or none is left.
    pub fn run_until(&mut self, deadline: Option<Instant>) {
        while self.run_next().is_some() && deadline.is_none_or(|deadline| Instant::now() < deadline)
        {
        }
    }

    /// Runs the next schedule, and returns its execution. Returns `None` if the search has ended.
    pub fn run_next(&mut self) -> Option<&Execution> {
        if self.summary.status != SearchStatus::Running {
            return None;
        }
        let failure = self.run_schedule();
        self.summary.schedule_count += 1;
        if let Some(failure) = failure {
            self.record_failure(failure);
        }
        while self.branches.pop_if(|(choices, index)| *index + 1 == choices.len()).is_some() {}
        match self.branches.last_mut() {
            Some((_, index)) => *index += 1,
            None if self.summary.status == SearchStatus::Running => {
                // A failure that needs many iterations of a loop is in none of the schedules.
                let has_missed_failure = self.summary.failure_count == 0
                    && self.program.get_execution().get_probe_failure().is_some();
                self.summary.status = if has_missed_failure {
                    SearchStatus::Incomplete
                } else {
                    SearchStatus::Complete
                };
            }
            None => {}
        }
        Some(self.program.get_execution())
    }

    fn run_schedule(&mut self) -> Option<Failure> {
        self.program.restart();
        for depth in 0.. {
            let choices = self.program.list_choices();
            match self.branches.get(depth) {
                None if choices.is_empty() => break,
                None => self.branches.push((choices, 0)),
                Some((expected_choices, _)) if *expected_choices == choices => {}
                Some(_) => return Some(Failure::from_divergence(depth)),
            }
            let (choices, index) = &self.branches[depth];
            self.program.apply_choice(choices[*index]);
        }
        self.program.get_execution().get_failure()
    }

    fn record_failure(&mut self, failure: Failure) {
        let summary = &mut self.summary;
        summary.failure_count += 1;
        if matches!(failure.kind, FailureKind::Limit | FailureKind::Nondeterminism) {
            (summary.status, summary.shortest_failure) = (SearchStatus::Incomplete, None);
        }
        if summary
            .shortest_failure
            .as_ref()
            .is_none_or(|shortest| self.branches.len() < shortest.choices.len())
        {
            let choices = self.branches.iter().map(|(choices, index)| choices[*index]).collect();
            summary.shortest_failure = Some(FailingSchedule { choices, failure });
        }
    }
}
