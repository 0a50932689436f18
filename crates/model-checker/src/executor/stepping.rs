//! An execution in the coarser steps that a person takes in a lab.
//!
//! A setup function spawns the threads and returns an observer, which checks an invariant after
//! each step. An implicit operation, such as an unlock, is part of the step that enables it.

use std::marker::PhantomData;
use std::rc::Rc;

use super::coroutine::enter_model;
use super::{ChoiceOption, Execution, with_model};
use crate::clock::ThreadId;
use crate::failure::FailureKind;

use crate::schedule::Choice;
use crate::search::Schedulable;

/// When an [`Invariant`] is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CheckPhase {
    /// Some thread can still take a step.
    Intermediate,
    /// Every thread has exited.
    Final,
}

/// A condition on the shared state, which it reads with [`Peek`](crate::Peek).
pub trait Invariant: 'static {
    /// Returns an error message if the condition does not hold.
    fn check_invariant(&self, phase: CheckPhase) -> Result<(), String>;
}

/// An [`Execution`] with tracing, whose thread 0 is the setup function. All its threads must exit.
pub struct SteppedExecution<I> {
    execution: Execution,
    observer_type: PhantomData<I>,
}

impl<I: Invariant> SteppedExecution<I> {
    /// Runs `set_up`, which must not block, and each thread that it spawns up to its first step.
    pub fn new(set_up: impl Fn() -> I + 'static) -> Self {
        let program = Rc::new(move || {
            let observer = Box::new(set_up());
            with_model(|model| model.observer = Some(observer));
        });
        let execution = Execution::new(program).with_tracing();
        let mut stepped_execution = Self { execution, observer_type: PhantomData };
        stepped_execution.restart();
        stepped_execution
    }

    /// Calls `action` on what the setup function returned, or returns `None` if that panicked.
    pub fn with_observer<R>(&self, action: impl FnOnce(&I) -> R) -> Option<R> {
        let observer = self.execution.model.borrow_mut().observer.take()?;
        let result = observer
            .downcast_ref()
            .map(|observer| enter_model(&self.execution.model, || action(observer)));
        self.execution.model.borrow_mut().observer = Some(observer);
        result
    }

    /// Returns the possible next steps of `thread`, each with its result if there are several.
    pub fn list_options(&mut self, thread: ThreadId) -> Vec<ChoiceOption> {
        self.execution.list_options(thread)
    }

    fn find_implicit_choice(&self) -> Option<Choice> {
        let is_implicit = |&thread: &ThreadId| {
            thread == 0
                || self
                    .execution
                    .get_pending_operation(thread)
                    .is_some_and(|(operation, _)| operation.is_implicit())
        };
        let thread = self.execution.find_runnable_threads().iter().find(is_implicit)?;
        self.execution.iter_choices(thread).next().map(|(choice, _)| choice)
    }

    fn complete_step(&mut self) {
        while let Some(choice) = self.find_implicit_choice() {
            self.execution.step(choice);
        }
        let is_over = self.execution.find_runnable_threads().is_empty();
        if is_over {
            self.execution.run_fairly(|execution| {
                execution.model.borrow().threads.iter().all(|thread| thread.is_finished)
            });
        }
        let phase = if is_over { CheckPhase::Final } else { CheckPhase::Intermediate };
        if let Some(Err(message)) = self.with_observer(|observer| observer.check_invariant(phase)) {
            self.execution.record_failure(FailureKind::Invariant, message);
        }
    }
}

impl<I: Invariant> Schedulable for SteppedExecution<I> {
    fn restart(&mut self) {
        self.execution.restart();
        self.complete_step();
    }

    fn list_choices(&self) -> Vec<Choice> {
        self.execution
            .find_runnable_threads()
            .iter()
            .flat_map(|thread| self.execution.iter_distinct_choices(thread))
            .collect()
    }

    fn apply_choice(&mut self, choice: Choice) {
        self.execution.step(choice);
        // In a lab, a spinning thread waits for a change, so that every schedule reaches its end.
        if self.execution.progress_step_count == self.execution.get_schedule().0.len() {
            self.execution.resume_spinners(choice.thread);
        }
        self.complete_step();
    }

    fn get_execution(&self) -> &Execution {
        &self.execution
    }
}
