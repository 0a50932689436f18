//! The state of a program after a schedule, for a person who steps through it.
//!
//! Unlike a lab's, these steps are exact: an unlock and a disconnection are steps of their own.

use serde::{Deserialize, Serialize};

use super::{ChoiceOption, Execution, ObjectSnapshot, Program, Step, ThreadSnapshot};
use crate::clock::ThreadId;
use crate::failure::FailureKind;
use crate::schedule::{Choice, Schedule};

const MAX_STEP_COUNT: usize = 100;

/// A snapshot of a whole execution.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ProgramView {
    /// The given schedule, and then the operations that no other thread could observe.
    pub schedule: Schedule,
    /// Its latest steps, without those operations, each with its index in the schedule.
    pub steps: Vec<(usize, Step)>,
    /// In spawn order.
    pub threads: Vec<ThreadSnapshot>,
    /// The possible next steps of each thread.
    pub options: Vec<Vec<ChoiceOption>>,
    /// The locks, atomics and channels.
    pub objects: Vec<ObjectSnapshot>,
    /// `None` until the execution has ended. An error is its failure.
    pub outcome: Option<Result<(), String>>,
}

/// Runs `program` along `schedule`. Returns the index of the first choice that is impossible.
pub fn inspect_program(program: Program, schedule: &Schedule) -> Result<ProgramView, usize> {
    let mut execution = Execution::new(program).with_tracing();
    execution.replay(schedule)?;
    // Bounded, because a loop that only yields is never observable.
    for _ in 0..MAX_STEP_COUNT {
        let Some(choice) = execution.find_unobservable_choice() else { break };
        execution.execute_choice(choice);
    }
    let steps = execution.get_steps().iter().cloned().enumerate();
    let mut steps: Vec<_> = steps.filter(|(_, step)| step.operation.is_observable).collect();
    let mut view = ProgramView {
        schedule: execution.get_schedule().clone(),
        steps: steps.split_off(steps.len().saturating_sub(MAX_STEP_COUNT)),
        threads: execution.get_threads(),
        options: Vec::new(),
        objects: execution.get_all_objects(),
        outcome: None,
    };
    view.options = (0..view.threads.len()).map(|thread| execution.list_options(thread)).collect();

    // A panic may still be handled, and a loop may still exit. Only running on can tell.
    let is_over = view.options.iter().all(Vec::is_empty);
    let has_panic = execution.get_model().panics.iter().any(|panic| !panic.is_handled);
    execution.finish();
    let has_made_progress = execution.get_schedule().0.len() > view.schedule.0.len();
    view.outcome = match execution.get_failure() {
        Some(failure)
            if is_over || !has_made_progress || has_panic && failure.kind == FailureKind::Panic =>
        {
            Some(Err(failure.message))
        }
        _ => is_over.then_some(Ok(())),
    };
    execution.abandon();
    Ok(view)
}

impl Execution {
    fn find_unobservable_choice(&self) -> Option<Choice> {
        let is_unobservable = |&thread: &ThreadId| {
            self.describe_operation(thread).is_some_and(|operation| !operation.is_observable)
        };
        let thread = self.find_runnable_threads().iter().find(is_unobservable)?;
        self.iter_choices(thread).next().map(|(choice, _)| choice)
    }
}
