//! The state of one execution, and the semantics of each primitive as operations on that state.
//!
//! The model holds no user data: a lock's value and a channel's messages stay in the facade types.

pub(crate) mod barrier;
pub(crate) mod cell;
pub(crate) mod channel;
pub(crate) mod condvar;
pub(crate) mod fence;
pub(crate) mod lock;
pub(crate) mod memory;
mod objects;
pub(crate) mod once;
pub(crate) mod park;
pub(crate) mod reference_count;
pub(crate) mod select;
mod seq_cst;
pub(crate) mod thread;

use std::any::Any;
use std::sync::atomic::{AtomicU64, Ordering};

pub(crate) use objects::{Object, ObjectId, ObjectState, Objects};
use thread::{Panic, Thread};

use crate::clock::{ThreadId, ThreadSet, VectorClock};
use crate::failure::Failure;
use crate::grading::Feature;
use crate::operation::{SourceLocation, Target};
use crate::schedule::{Choice, Schedule};

/// What a thread learned from an operation. A loop that repeats its observations is a spin loop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Observation {
    pub value: u64,
    /// Whether the operation can be part of a loop that leaves the shared state as it found it.
    pub is_poll: bool,
}

#[derive(Default)]
pub(crate) struct Model {
    /// Unique to this execution, so that an object can tell whether it is registered in it.
    pub epoch: u64,
    pub threads: Vec<Thread>,
    pub objects: Objects,
    /// Every atomic access and `SeqCst` fence so far.
    pub memory_events: Vec<seq_cst::MemoryEvent>,
    /// The address of each `Arc` allocation, oldest first, with its object.
    pub allocations: Vec<(usize, ObjectId)>,
    pub panics: Vec<Panic>,
    pub failure: Option<Failure>,
    pub spurious_event_count: u32,
    /// Whether only a timeout of zero can expire.
    pub are_timeouts_disabled: bool,
    /// Set once no search follows the execution, so that a long loop need not fill the history.
    pub is_history_unused: bool,
    /// Whether the execution is over, and its threads are being unwound.
    pub is_cancelled: bool,

    pub forbidden_features: Vec<Feature>,
    /// The thread that may run only when no other can.
    pub idle_waiter: Option<ThreadId>,
    /// The threads that had not been joined when `main` returned.
    pub unjoined_threads: ThreadSet,
    /// A hash of each operation's source location so far. A faithful replay has the same one.
    pub path_hash: u64,

    /// The choices so far and, during a replay, those still to come.
    pub schedule: Schedule,
    /// The number of steps begun so far. The next four fields describe the latest one.
    pub step_count: usize,
    pub current_thread: ThreadId,
    pub current_location: Option<SourceLocation>,
    pub observation: Observation,
    /// The step's result in words. `None` unless the execution is being traced.
    pub detail: Option<String>,

    /// The bodies of the threads that the latest step spawned.
    pub spawned_bodies: Vec<Box<dyn FnOnce()>>,
    /// Each drops the value of one static, and restores its initial one.
    pub static_destructors: Vec<Box<dyn FnOnce()>>,
    /// What a stepped program's setup function returned.
    pub observer: Option<Box<dyn Any>>,
}

impl Model {
    /// Returns to the state before `main`, but keeps the allocations for the next execution.
    pub(crate) fn reset(&mut self) {
        static NEXT_EPOCH: AtomicU64 = AtomicU64::new(1);
        self.epoch = NEXT_EPOCH.fetch_add(1, Ordering::Relaxed);
        self.threads.clear();
        self.objects.clear();
        self.memory_events.clear();
        self.allocations.clear();
        self.panics.clear();
        self.forbidden_features.clear();
        (self.idle_waiter, self.are_timeouts_disabled) = (None, false);
        (self.failure, self.is_cancelled, self.is_history_unused) = (None, false, false);
        (self.spurious_event_count, self.step_count, self.path_hash, self.unjoined_threads) =
            Default::default();
    }

    /// Begins the next step of the schedule, which is at `location`, and returns its alternative.
    #[inline]
    pub(crate) fn begin_step(&mut self, location: SourceLocation) -> u32 {
        let Choice { thread, alternative } = self.schedule.0[self.step_count];
        (self.current_thread, self.current_location) = (thread, Some(location));
        (self.step_count, self.observation) = (self.step_count + 1, Observation::default());
        self.threads[thread].has_side_effect = false;
        alternative
    }

    #[inline]
    pub(crate) fn get_current_thread(&mut self) -> &mut Thread {
        &mut self.threads[self.current_thread]
    }

    /// Borrows the state of `object` together with the current thread's clock.
    #[inline]
    pub(crate) fn borrow_with_clock<S: ObjectState>(
        &mut self,
        object: ObjectId,
    ) -> (&mut S, &mut VectorClock) {
        (self.objects.get_mut(object), &mut self.threads[self.current_thread].clock)
    }

    /// Records that the current operation observed `value`, and may be part of a spin loop.
    #[inline]
    pub(crate) fn record_poll(&mut self, value: impl Into<u64>) {
        self.observation = Observation { value: value.into(), is_poll: true };
    }

    #[inline]
    pub(crate) fn is_tracing(&self) -> bool {
        self.detail.is_some() && !self.is_history_unused
    }

    /// Adds to the current step's description. Calls `format` only if tracing is enabled.
    #[inline]
    pub(crate) fn add_detail<T: AsRef<str>>(&mut self, format: impl FnOnce(&Self) -> T) {
        if self.is_tracing() {
            let text = format(self);
            self.detail.get_or_insert_default().push_str(text.as_ref());
        }
    }

    /// Ends the execution with `failure`, unless it has already failed.
    pub(crate) fn record_failure(&mut self, failure: Failure) {
        self.failure.get_or_insert(failure);
    }

    /// Counts a spurious event against the execution's limit, and adds `detail` to the step.
    pub(crate) fn record_spurious_event(&mut self, detail: &'static str) {
        self.spurious_event_count += 1;
        self.add_detail(|_| detail);
    }

    pub(crate) fn format_name(&self, target: Target) -> String {
        match target {
            Target::None => String::new(),
            Target::Object(object) => self.objects.format_name(object),
            Target::Thread(thread) => match &self.threads[thread].name {
                Some(name) => name.to_string(),
                None if thread == 0 => "main".into(),
                None => format!("thread {thread}"),
            },
        }
    }
}
