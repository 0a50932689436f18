//! Runs an execution to its end under a fair scheduler, and decides whether that end is a failure.

use rand::seq::IteratorRandom;
use rand_pcg::Pcg32;

use super::{Execution, MAX_STEP_COUNT, SchedulingState};
use crate::clock::{ThreadId, ThreadSet};
use crate::failure::{Failure, FailureKind};

use crate::schedule::Choice;

/// Steps without progress after which the threads that outlive `main` are left spinning.
const MAX_IDLE_STEPS_AFTER_MAIN: usize = 32;

impl Execution {
    /// Runs every thread, even a spinning one, until none can continue. Then records an unhandled
    /// panic, a deadlock or a livelock. Threads that outlive `main` may stay blocked, or spin.
    pub fn finish(&mut self) {
        self.run_fairly(|execution| execution.model.borrow().threads[0].is_finished);
    }

    /// Like [`Self::finish`], with `may_stop` to decide whether unfinished threads are acceptable.
    pub(super) fn run_fairly(&mut self, may_stop: fn(&Self) -> bool) {
        let mut rng = Pcg32::new(0, 0);
        if !std::mem::replace(&mut self.model.get_mut().is_history_unused, true) {
            self.progress_step_count = self.model.get_mut().step_count;
        }
        while !(may_stop(self) && self.count_idle_steps() > MAX_IDLE_STEPS_AFTER_MAIN)
            && let Some(choice) = self.choose_fairly(&mut rng)
        {
            self.execute_choice(choice);
        }
        self.model.get_mut().record_panic_failure();
        if !self.has_failed() && !may_stop(self) {
            self.record_failure(
                FailureKind::Deadlock,
                format!("deadlock: {}", self.format_waits()),
            );
        }
    }

    fn count_idle_steps(&self) -> usize {
        self.model.borrow().step_count - self.progress_step_count
    }

    /// Continues the latest thread while it makes progress, and otherwise takes a random one.
    fn choose_fairly(&self, rng: &mut Pcg32) -> Option<Choice> {
        let threads = self.find_enabled_threads();
        let latest_thread = self.get_schedule().0.last().map(|choice| choice.thread);
        let continues =
            |&thread: &ThreadId| self.count_idle_steps() == 0 && threads.contains(thread);
        let thread = latest_thread.filter(continues).or_else(|| threads.iter().choose(rng))?;
        let is_selection = self.get_pending_operation(thread)?.0.is_selection();
        let mut choices = self.iter_choices(thread).map(|(choice, _)| choice);
        if is_selection { choices.choose(rng) } else { choices.next() }
    }

    /// Records a livelock if the second half of the steps made no progress, and a limit otherwise.
    pub(super) fn record_step_limit(&mut self) {
        if self.count_idle_steps() < MAX_STEP_COUNT / 2 {
            let message = format!("an execution was still running after {MAX_STEP_COUNT} steps");
            return self.record_failure(FailureKind::Limit, message);
        }
        self.model.get_mut().record_panic_failure();
        self.record_failure(FailureKind::Livelock, format!("livelock: {}", self.format_waits()));
        self.model.get_mut().schedule.0.truncate(self.progress_step_count);
    }

    /// Fails the execution because a replay has not reached the state that it reached before.
    pub(crate) fn record_divergence(&mut self) {
        let model = self.model.get_mut();
        model.record_failure(Failure::from_divergence(model.step_count));
    }

    /// Says what each unfinished thread is waiting for, and who holds that.
    fn format_waits(&self) -> String {
        let recent_threads: ThreadSet = self.get_schedule().0[self.progress_step_count..]
            .iter()
            .rev()
            .take(1_000)
            .map(|choice| choice.thread)
            .collect();
        let is_livelock = self.get_schedule().0.len() >= MAX_STEP_COUNT;
        let waits = self.get_threads().into_iter().enumerate().filter_map(|(id, thread)| {
            let name = thread.name;
            match thread.state {
                SchedulingState::Finished => None,
                SchedulingState::Blocked(operation, holders)
                    if !(is_livelock && recent_threads.contains(id)) =>
                {
                    match holders.as_slice() {
                        [] => Some(format!("{name} waits to {operation}")),
                        [holder] if *holder == operation.object => {
                            Some(format!("{name} waits to {operation}"))
                        }
                        _ => Some(format!(
                            "{name} waits to {operation} (held by {})",
                            holders.join(", ")
                        )),
                    }
                }
                SchedulingState::Ready(operation)
                | SchedulingState::Spinning(operation)
                | SchedulingState::Blocked(operation, _) => {
                    Some(format!("{name} is in a loop that never exits, about to {operation}"))
                }
            }
        });
        waits.collect::<Vec<_>>().join("; ")
    }
}
