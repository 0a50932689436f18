//! Condition variables. A wait is four operations: [`Enqueue`], unlock, [`Wake`] and lock.

use super::{Model, ObjectId, ObjectState};
use crate::clock::ThreadId;
use crate::operation::{AccessKind, Blocking, Footprint, Likelihood, Operation, Part, Target};

#[derive(Default)]
pub(crate) struct WaitQueue(Vec<ThreadId>);

impl ObjectState for WaitQueue {
    fn get_kind(&self) -> &'static str {
        "condvar"
    }

    fn reset(&mut self) {
        self.0.clear();
    }

    fn format_value(&self, model: &Model) -> String {
        format!("waiting: [{}]", format_thread_names(model, &self.0))
    }
}

fn get_waiters(model: &Model, condvar: ObjectId) -> &[ThreadId] {
    &model.objects.get::<WaitQueue>(condvar).0
}

fn format_thread_names(model: &Model, threads: &[ThreadId]) -> String {
    let names: Vec<_> =
        threads.iter().map(|&thread| model.format_name(Target::Thread(thread))).collect();
    names.join(", ")
}

/// Joins the queue, and returns true. Alternative 1 is a spurious wakeup, which does neither.
/// Deciding that before the thread blocks means that a spurious wakeup can never hide a deadlock.
pub(crate) struct Enqueue {
    pub condvar: ObjectId,
    pub may_wake_spuriously: bool,
}

impl Operation for Enqueue {
    type Output = bool;

    fn count_alternatives(&self, _: &Model, _: ThreadId) -> u32 {
        1 + u32::from(self.may_wake_spuriously)
    }

    fn may_be_spurious(&self) -> bool {
        self.may_wake_spuriously
    }

    fn classify_alternative(&self, _: &Model, _: ThreadId, alternative: u32) -> Option<Likelihood> {
        Some(if alternative == 0 { Likelihood::Ordinary } else { Likelihood::Spurious })
    }

    fn list_accesses(&self, _: &Model, _: ThreadId, alternative: u32, footprint: &mut Footprint) {
        if alternative == 0 {
            footprint.add_object(self.condvar, Part::State, AccessKind::Write);
        }
    }

    fn execute(&self, model: &mut Model, alternative: u32) -> bool {
        model.record_poll(alternative);
        match alternative {
            0 => model.objects.get_mut::<WaitQueue>(self.condvar).0.push(model.current_thread),
            _ => model.record_spurious_event("wakes spuriously"),
        }
        alternative == 0
    }

    fn describe(&self) -> (&'static str, Target) {
        ("wait on", Target::Object(self.condvar))
    }
}

/// Leaves the queue. Returns true after a notification, and false after a timeout.
pub(crate) struct Wake(pub ObjectId, pub Blocking);

impl Operation for Wake {
    type Output = bool;

    fn is_blocked(&self, model: &Model, thread: ThreadId) -> bool {
        self.1 == Blocking::Forever && get_waiters(model, self.0).contains(&thread)
    }

    fn list_accesses(&self, model: &Model, thread: ThreadId, _: u32, footprint: &mut Footprint) {
        footprint.add_thread(thread, Part::Signal, self.1.get_access_kind());
        if self.1 != Blocking::Forever && get_waiters(model, self.0).contains(&thread) {
            footprint.add_object(self.0, Part::State, AccessKind::Write);
        }
    }

    fn execute(&self, model: &mut Model, _: u32) -> bool {
        let waiters = &mut model.objects.get_mut::<WaitQueue>(self.0).0;
        let Some(index) = waiters.iter().position(|&waiter| waiter == model.current_thread) else {
            return true;
        };
        waiters.remove(index);
        model.record_poll(false);
        model.add_detail(|_| "times out");
        false
    }

    fn describe(&self) -> (&'static str, Target) {
        ("be notified on", Target::Object(self.0))
    }

    fn is_implicit(&self) -> bool {
        self.1 == Blocking::Forever
    }
}

/// Wakes every waiter, or the one whose index is the alternative. Returns how many it woke.
pub(crate) struct Notify {
    pub condvar: ObjectId,
    pub wakes_all: bool,
}

impl Notify {
    fn compute_woken_range(&self, model: &Model, alternative: u32) -> std::ops::Range<usize> {
        let (start, waiter_count) = (alternative as usize, get_waiters(model, self.condvar).len());
        start..if self.wakes_all { waiter_count } else { waiter_count.min(start + 1) }
    }
}

impl Operation for Notify {
    type Output = usize;

    fn count_alternatives(&self, model: &Model, _: ThreadId) -> u32 {
        if self.wakes_all { 1 } else { get_waiters(model, self.condvar).len().max(1) as u32 }
    }

    fn list_accesses(
        &self,
        model: &Model,
        _: ThreadId,
        alternative: u32,
        footprint: &mut Footprint,
    ) {
        let woken = &get_waiters(model, self.condvar)[self.compute_woken_range(model, alternative)];
        let kind = if woken.is_empty() { AccessKind::Read } else { AccessKind::Write };
        footprint.add_object(self.condvar, Part::State, kind);
        woken.iter().for_each(|&thread| footprint.add_thread(thread, Part::Signal, kind));
    }

    fn execute(&self, model: &mut Model, alternative: u32) -> usize {
        let range = self.compute_woken_range(model, alternative);
        model.add_detail(|model| match &get_waiters(model, self.condvar)[range.clone()] {
            [] => "no thread is waiting".to_owned(),
            woken => format!("wakes {}", format_thread_names(model, woken)),
        });
        if range.is_empty() {
            model.record_poll(false);
        }
        model.objects.get_mut::<WaitQueue>(self.condvar).0.drain(range).count()
    }

    fn is_selection(&self) -> bool {
        true
    }

    fn describe(&self) -> (&'static str, Target) {
        (if self.wakes_all { "notify all on" } else { "notify" }, Target::Object(self.condvar))
    }
}
