//! Notices when a thread may be in a spin loop: it makes the same observations twice in a row, and
//! changes nothing. `probe.rs` then finds out whether it is.

use std::hash::BuildHasher;
use std::panic::Location;

use rustc_hash::FxBuildHasher;

use crate::clock::ThreadId;
use crate::model::Observation;
use crate::operation::{SourceLocation, Target};

/// The most operations that one iteration of a recognized loop can have.
const MAX_PERIOD: usize = 256;

/// What a search omits from a thread's next step, because it would only repeat a loop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Restriction {
    #[default]
    None,
    /// The thread is spinning, and takes no step at all.
    Spinning,
    /// After a spurious event, the thread would just retry.
    NoSpuriousEvent,
}

/// What a thread has observed up to one of its steps.
#[derive(Clone, Copy)]
pub(super) struct StepRecord {
    /// The execution's step count after it.
    pub step_count: usize,
    /// A hash of all that the thread has observed, which stands in for its local state.
    pub history_hash: u64,
    /// A hash of this step's source location, target and observed value.
    pub signature: u64,
    pub location: SourceLocation,
    pub target: Target,
    pub alternative: u32,
    /// The number of *polls*, or steps that changed nothing, that end with this one.
    pub poll_count: usize,
    /// The length of the loop whose second iteration it completed.
    pub period: Option<usize>,
    pub restriction: Restriction,
}

/// One thread's records, oldest first. The first stands for its start.
pub(super) struct SpinDetector(pub Vec<StepRecord>);

impl SpinDetector {
    pub(super) fn new(thread: ThreadId) -> Self {
        Self(vec![StepRecord {
            step_count: 0,
            history_hash: thread as u64,
            signature: 0,
            location: Location::caller(),
            target: Target::None,
            alternative: 0,
            poll_count: 0,
            period: None,
            restriction: Restriction::None,
        }])
    }

    pub(super) fn get_latest(&self) -> &StepRecord {
        &self.0[self.0.len() - 1]
    }

    /// Forgets the steps after the execution's first `step_count`.
    pub(super) fn rewind(&mut self, step_count: usize) {
        while self.0.pop_if(|record| record.step_count > step_count).is_some() {}
    }

    /// Returns whether the step was progress: a side effect, or a new observation.
    pub(super) fn record_step(
        &mut self,
        step_count: usize,
        location: SourceLocation,
        target: Target,
        alternative: u32,
        observation: Observation,
    ) -> bool {
        // Objects are numbered in order of first use, which differs between equivalent schedules.
        let observed = (std::ptr::from_ref(location), observation.value);
        let history_hash = FxBuildHasher.hash_one((self.get_latest().history_hash, observed));
        let signature = FxBuildHasher.hash_one((observed, target));
        let poll_count = if observation.is_poll { self.get_latest().poll_count + 1 } else { 0 };
        let (period, restriction) = Default::default();
        self.0.push(StepRecord {
            step_count,
            history_hash,
            signature,
            location,
            target,
            alternative,
            poll_count,
            period,
            restriction,
        });

        let start_index = self.0.len() - poll_count;
        let polls = &self.0[start_index..];
        let iter_signatures = || polls.iter().rev().map(|poll| poll.signature);
        let mut repetitions = iter_signatures()
            .zip(0..=MAX_PERIOD)
            .skip(1)
            .filter(|&(earlier, _)| earlier == signature)
            .peekable();
        let is_new = repetitions.peek().is_none();
        let is_period = |&period: &usize| {
            iter_signatures().take(period).eq(iter_signatures().skip(period).take(period))
        };
        if let Some(period) = repetitions.map(|(_, distance)| distance).find(is_period) {
            self.0[start_index + poll_count - 1].period = Some(period);
        }
        is_new
    }
}
