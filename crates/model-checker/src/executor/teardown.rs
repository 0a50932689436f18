//! Frees what an execution leaves behind, so that memory does not grow with the executions.

use super::coroutine::{Command, Fiber};
use super::{Execution, run_thread};
use crate::clock::ThreadId;

/// The limit on the operations that one thread performs while it is torn down.
const MAX_TEARDOWN_STEP_COUNT: usize = 10_000;

impl Execution {
    /// Unwinds the unfinished threads, and drops the values of the statics.
    pub(super) fn tear_down(&mut self) {
        self.model.get_mut().is_cancelled = true;

        // In reverse, because a scoped thread borrows from the one that spawned it.
        for thread in (0..self.fibers.len()).rev() {
            self.resume_while(thread, |execution| execution.choose_unwinding_command(thread));
        }
        let model = self.model.get_mut();
        let destructors = std::mem::take(&mut model.static_destructors);
        if !destructors.is_empty()
            && model.threads.len() == self.fibers.len()
            && self.fibers.len() < crate::MAX_THREAD_COUNT
        {
            let run_destructors = || destructors.into_iter().for_each(|destructor| destructor());
            let thread = model.add_thread(None, None, Box::new(|| run_thread(run_destructors)));
            self.start_spawned_threads();
            self.resume_while(thread, |execution| execution.choose_first_alternative(thread));
        }
        self.abandon();
    }

    /// Discards the threads without unwinding them, which leaks what they own. After a failure
    /// that is safer, because a destructor that panics during unwinding aborts the process.
    pub(crate) fn abandon(&mut self) {
        self.free_stacks.extend(self.fibers.drain(..).rev().map(Fiber::into_stack));
        let model = self.model.get_mut();
        model.spawned_bodies.drain(..).for_each(std::mem::forget);
        model
            .threads
            .iter_mut()
            .flat_map(|thread| thread.locals.drain(..))
            .for_each(std::mem::forget);
        model.static_destructors.clear();
        model.observer = None;
    }

    fn resume_while(
        &mut self,
        thread: ThreadId,
        choose_command: impl Fn(&Self) -> Option<Command>,
    ) {
        for _ in 0..MAX_TEARDOWN_STEP_COUNT {
            let Some(command) = choose_command(self) else { return };
            let model = self.model.get_mut();
            (model.current_thread, model.step_count) = (thread, model.step_count + 1);
            self.fibers[thread].resume(&self.model, command);
        }
    }

    /// Lets unlocks and drops run, and cancels any other operation. If a destructor needs one
    /// while the thread unwinds, the thread is abandoned there.
    fn choose_unwinding_command(&self, thread: ThreadId) -> Option<Command> {
        let (operation, _) = self.get_pending_operation(thread)?;
        let command = self.choose_first_alternative(thread).filter(|_| operation.is_implicit());
        command.or((!self.model.borrow().threads[thread].is_panicking).then_some(Command::Cancel))
    }

    fn choose_first_alternative(&self, thread: ThreadId) -> Option<Command> {
        let ((operation, _), model) = (self.get_pending_operation(thread)?, self.model.borrow());
        let is_possible = |&alternative: &u32| {
            operation.classify_alternative(&model, thread, alternative).is_some()
        };
        let alternative_count = if operation.is_blocked(&model, thread) {
            0
        } else {
            operation.count_alternatives(&model, thread)
        };
        (0..alternative_count).find(is_possible).map(Command::Run)
    }
}

impl Drop for Execution {
    fn drop(&mut self) {
        self.tear_down();
    }
}
