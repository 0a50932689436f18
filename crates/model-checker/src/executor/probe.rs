//! Decides whether a loop would go on forever, which gives a program infinitely many schedules.
//!
//! A thread that repeats itself may be counting its attempts, and its variables are invisible. So a
//! *probe* runs it alone, with the same results again and again. If it leaves the loop, the search
//! explores every iteration. If not, more iterations add nothing, and the search omits them. It
//! still finds the schedules in which an earlier iteration succeeds.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Execution;
use super::spin::{Restriction, StepRecord};
use crate::clock::ThreadId;
use crate::failure::{Failure, FailureKind};
use crate::grading::Feature;
use crate::operation::{SourceLocation, Target};
use crate::schedule::{Choice, Schedule};

/// The length of a loop's first probe, and of later ones once it has been seen to spin.
const FIRST_PROBE_STEP_COUNT: usize = 20_000;
const LATER_PROBE_STEP_COUNT: usize = 32;
/// A retry loop must absorb this many spurious events in a row, each within this many operations.
const PROBED_SPURIOUS_EVENT_COUNT: usize = 12;
const MAX_RETRY_STEP_COUNT: usize = 8;

/// The results of the probes so far. They outlive an execution.
#[derive(Default)]
pub(super) struct ProbeResults {
    restrictions_by_history: FxHashMap<u64, Restriction>,
    spinning_locations: FxHashSet<SourceLocation>,
    first_failure: Option<(Schedule, Failure)>,
}

impl Execution {
    pub(crate) fn is_spinning(&self, thread: ThreadId) -> bool {
        self.spin_detectors[thread].get_latest().restriction == Restriction::Spinning
    }

    /// Lets every spinning thread other than `thread` try again.
    pub(super) fn resume_spinners(&mut self, thread: ThreadId) {
        for (_, detector) in
            self.spin_detectors.iter_mut().enumerate().filter(|&(other, _)| other != thread)
        {
            detector
                .0
                .last_mut()
                .filter(|record| record.restriction == Restriction::Spinning)
                .into_iter()
                .for_each(|record| record.restriction = Restriction::None);
        }
    }

    /// Returns the first failure that a probe has led to, in this execution or an earlier one.
    pub(crate) fn get_probe_failure(&self) -> Option<&(Schedule, Failure)> {
        self.probe_results.first_failure.as_ref()
    }

    /// Restricts the next step of `thread`, if it would only repeat a loop.
    #[inline]
    pub(super) fn detect_loop(&mut self, thread: ThreadId) {
        let StepRecord { history_hash, period, .. } = *self.spin_detectors[thread].get_latest();
        let mut restriction = Restriction::None;
        if (period.is_some() || self.may_be_spurious(thread)) && !self.has_failed() {
            restriction = self.find_restriction(thread, history_hash, period);
        }
        // A blocking call in a loop repeats too, but only through spurious wakeups.
        if restriction == Restriction::Spinning
            && self.get_model().spurious_event_count == 0
            && self.get_model().forbidden_features.contains(&Feature::Polling)
        {
            let name = self.get_model().format_name(Target::Thread(thread));
            self.record_failure(
                FailureKind::Forbidden,
                format!("{name} polls in a loop, but this exercise requires it to block"),
            );
        }
        self.spin_detectors[thread]
            .0
            .last_mut()
            .expect("the first record is never removed")
            .restriction = restriction;
    }

    fn find_restriction(
        &mut self,
        thread: ThreadId,
        history_hash: u64,
        period: Option<usize>,
    ) -> Restriction {
        let known_restriction =
            self.probe_results.restrictions_by_history.get(&history_hash).copied();
        let restriction = known_restriction.unwrap_or_else(|| match period {
            Some(period)
                if self.run_and_rewind(|execution| execution.probe_spin_loop(thread, period))
                    || self.probe_shared_loop(thread, period) =>
            {
                Restriction::Spinning
            }
            _ if self.may_be_spurious(thread)
                && self
                    .run_and_rewind(|execution| execution.probe_retry_loop(thread).is_some()) =>
            {
                Restriction::NoSpuriousEvent
            }
            _ => Restriction::None,
        });
        self.probe_results.restrictions_by_history.insert(history_hash, restriction);
        restriction
    }

    fn may_be_spurious(&self, thread: ThreadId) -> bool {
        self.get_pending_operation(thread).is_some_and(|(operation, _)| operation.may_be_spurious())
    }

    /// Runs `probe`, and then the rest of the program, which may fail. Then returns to this step.
    fn run_and_rewind(&mut self, probe: impl FnOnce(&mut Self) -> bool) -> bool {
        let step_count = self.model.get_mut().step_count;
        self.progress_step_count = step_count;
        self.model.get_mut().is_history_unused = true;
        let result = probe(self);
        self.finish();
        if let Some(failure) =
            self.get_failure().filter(|failure| failure.kind != FailureKind::Limit)
        {
            let schedule = self.get_schedule().clone();
            self.probe_results.first_failure.get_or_insert((schedule, failure));
            self.abandon();
        }
        self.rewind(step_count);
        result
    }

    /// Takes `alternative` of `thread`, and returns the signature of that step if it is a poll.
    fn try_poll(&mut self, thread: ThreadId, alternative: u32) -> Option<u64> {
        self.classify_choice(Choice { thread, alternative })?;
        self.execute_choice(Choice { thread, alternative });
        self.get_latest_poll(thread).map(|poll| poll.signature)
    }

    fn get_latest_poll(&self, thread: ThreadId) -> Option<&StepRecord> {
        Some(self.spin_detectors[thread].get_latest()).filter(|record| record.poll_count > 0)
    }

    /// Repeats the latest `period` polls of `thread`, and returns whether it never deviates.
    fn probe_spin_loop(&mut self, thread: ThreadId, period: usize) -> bool {
        let polls = &self.spin_detectors[thread].0;
        let iteration = polls[polls.len() - period..].to_vec();
        let step_count = match self.probe_results.spinning_locations.contains(iteration[0].location)
        {
            true => LATER_PROBE_STEP_COUNT.max(2 * period),
            false => FIRST_PROBE_STEP_COUNT,
        };
        let mut history_hashes = Vec::new();
        let is_spinning = iteration.iter().cycle().take(step_count).all(|poll| {
            history_hashes.push(self.spin_detectors[thread].get_latest().history_hash);
            self.try_poll(thread, poll.alternative) == Some(poll.signature)
        });
        if is_spinning {
            self.probe_results
                .spinning_locations
                .extend(iteration.iter().map(|poll| poll.location));
        } else {
            // The loop's later iterations would deviate too, so they need no probe of their own.
            for history_hash in history_hashes.into_iter().skip(1) {
                self.probe_results.restrictions_by_history.entry(history_hash).or_default();
            }
        }
        is_spinning
    }

    /// Like [`Self::probe_spin_loop`], for a loop that needs other threads to repeat theirs, as when
    /// two threads back off from each other. It repeats every thread's steps of the latest iteration.
    fn probe_shared_loop(&mut self, thread: ThreadId, period: usize) -> bool {
        let polls = &self.spin_detectors[thread].0;
        let signatures: Vec<_> =
            polls[polls.len() - period..].iter().map(|poll| poll.signature).collect();
        let choices = self.get_schedule().0[polls[polls.len() - period - 1].step_count..].to_vec();
        let mut signatures = signatures.iter().cycle();
        choices.len() > period
            && self.run_and_rewind(|execution| {
                choices.iter().cycle().take(FIRST_PROBE_STEP_COUNT).all(|choice| {
                    let signature = execution.try_poll(choice.thread, choice.alternative);
                    signature.is_some()
                        && (choice.thread != thread || signature.as_ref() == signatures.next())
                })
            })
    }

    /// Returns `Some` if each spurious event only makes `thread` repeat the check that led to its
    /// pending operation. The event is then the same as a delay before that check.
    fn probe_retry_loop(&mut self, thread: ThreadId) -> Option<()> {
        let get_location = |execution: &Self| {
            execution.get_pending_operation(thread).map(|(_, location)| location)
        };
        let get_latest_target =
            |execution: &Self| execution.get_latest_poll(thread).map(|poll| poll.target);
        let (location, checked_target) = (get_location(self), get_latest_target(self));
        for _ in 0..PROBED_SPURIOUS_EVENT_COUNT {
            // An exchange that fails anyway has no spurious alternative.
            let can_fail_spuriously =
                self.classify_choice(Choice { thread, alternative: 1 }).is_some();
            self.try_poll(thread, can_fail_spuriously.into())?;
            let mut step_count = 0;
            while get_location(self) != location || !self.may_be_spurious(thread) {
                (step_count < MAX_RETRY_STEP_COUNT).then(|| self.try_poll(thread, 0))??;
                step_count += 1;
            }
            (step_count == 0 || get_latest_target(self) == checked_target).then_some(())?;
        }
        Some(())
    }
}
