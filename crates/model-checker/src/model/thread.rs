//! A thread's state, and the operations on threads: exit, join and yield.

use std::any::Any;
use std::rc::Rc;
use std::sync::Arc;

use super::Model;
use super::cell::PendingCellAccess;
use super::select::Rendezvous;
use crate::clock::{ThreadId, ThreadSet, VectorClock};
use crate::failure::{Failure, FailureKind};
use crate::operation::{AccessKind, Blocking, Footprint, Operation, Part, Target};

/// Part of the message of a panic that only passes on another thread's: `Debug` for its payload.
pub(crate) const PROPAGATED_PANIC_MARKER: &str = "Any { .. }";

#[derive(Default)]
pub(crate) struct Thread {
    pub name: Option<Arc<str>>,
    pub clock: VectorClock,
    /// The clock at the latest release fence, which later relaxed stores release.
    pub release_fence_clock: VectorClock,
    /// What the relaxed loads so far would have acquired. An acquire fence acquires it.
    pub acquire_fence_clock: VectorClock,
    /// Coroutines share the OS thread's panic count, so each needs its own flag.
    pub is_panicking: bool,
    /// Its clock when its closure returned, if that was before the destructors of its thread-locals.
    return_clock: Option<Box<VectorClock>>,
    pub is_finished: bool,
    /// Whether it has spawned a thread or written to a cell since its latest operation.
    pub has_side_effect: bool,
    /// The clock of the `unpark` calls whose token is available.
    pub(super) park_token: Option<Box<VectorClock>>,
    pub rendezvous: Rendezvous,
    pub pending_cell_accesses: Vec<PendingCellAccess>,
    /// Each thread-local's address, and its value until that is destroyed.
    pub locals: Vec<(usize, Option<Rc<dyn Any>>)>,
    pub clock_read_count: u32,
}

pub(crate) struct Panic {
    pub thread: ThreadId,
    /// The source location and the message.
    pub text: String,
    pub step_count: usize,
    pub is_handled: bool,
}

impl Model {
    /// Adds a thread that runs `body`. All that `parent` has done happens before it.
    pub(crate) fn add_thread(
        &mut self,
        parent: Option<ThreadId>,
        name: Option<Arc<str>>,
        body: Box<dyn FnOnce()>,
    ) -> ThreadId {
        let id = self.threads.len();
        self.threads.push(Thread::default());
        if let Some(parent) = parent {
            self.threads[id].clock = self.threads[parent].clock.clone();
            self.threads[parent].clock[parent] += 1;
            self.threads[parent].has_side_effect = true;
        }
        self.threads[id].clock[id] = 1;
        self.threads[id].name = name;
        self.spawned_bodies.push(body);
        id
    }

    pub(crate) fn record_panic(&mut self, text: String) {
        let (thread, step_count) = (self.current_thread, self.step_count);
        self.threads[thread].is_panicking = true;
        self.panics.push(Panic { thread, text, step_count, is_handled: false });
    }

    /// Marks the latest unhandled panic of `thread` as handled, and returns whether there was one.
    pub(crate) fn handle_panic(&mut self, thread: ThreadId) -> bool {
        let panic =
            self.panics.iter_mut().rfind(|panic| panic.thread == thread && !panic.is_handled);
        panic.map(|panic| panic.is_handled = true).is_some()
    }

    /// Fails with the first unhandled panic, if any or, if that only propagates another, the original.
    pub(crate) fn record_panic_failure(&mut self) {
        let Some(index) = self.panics.iter().position(|panic| !panic.is_handled) else { return };
        let is_original = |panic: &&Panic| !panic.text.contains(PROPAGATED_PANIC_MARKER);
        let panic = self.panics[..=index].iter().rfind(is_original).unwrap_or(&self.panics[index]);
        let name = self.format_name(Target::Thread(panic.thread));
        let failure = Failure::new(FailureKind::Panic, format!("{name} panicked {}", panic.text));
        self.record_failure(Failure { cause_step_counts: vec![panic.step_count], ..failure });
    }

    /// Returns the threads whose exit does not happen before the exit of `main`.
    fn find_unjoined_threads(&self) -> ThreadSet {
        let is_joined = |id: ThreadId| {
            let thread = &self.threads[id];
            (thread.is_finished || thread.return_clock.is_some())
                && self.threads[0]
                    .clock
                    .includes(id, thread.return_clock.as_deref().unwrap_or(&thread.clock)[id])
        };
        (1..self.threads.len()).filter(|&id| !is_joined(id)).collect()
    }
}

/// The last operation of every thread.
pub(crate) struct Exit;

impl Operation for Exit {
    type Output = ();

    fn list_accesses(&self, _: &Model, thread: ThreadId, _: u32, footprint: &mut Footprint) {
        footprint.add_thread(thread, Part::State, AccessKind::Write);
    }

    fn execute(&self, model: &mut Model, _: u32) {
        model.get_current_thread().is_finished = true;
        if model.current_thread == 0 {
            model.unjoined_threads = model.find_unjoined_threads();
            if model.panics.iter().any(|panic| panic.thread == 0 && !panic.is_handled) {
                model.record_panic_failure();
            }
        }
    }

    fn describe(&self) -> (&'static str, Target) {
        ("exit", Target::None)
    }

    fn is_implicit(&self) -> bool {
        true
    }
}

/// Precedes the destructors of a thread's thread-locals, for which a scope does not wait.
pub(crate) struct Return;

impl Operation for Return {
    type Output = ();

    fn list_accesses(&self, _: &Model, thread: ThreadId, _: u32, footprint: &mut Footprint) {
        footprint.add_thread(thread, Part::Release, AccessKind::Write);
    }

    fn execute(&self, model: &mut Model, _: u32) {
        let thread = model.get_current_thread();
        thread.return_clock = Some(Box::new(thread.clock.clone()));
    }

    fn describe(&self) -> (&'static str, Target) {
        ("return", Target::None)
    }

    fn is_implicit(&self) -> bool {
        true
    }
}

/// The end of a scope, for one of its threads: waits for its [`Return`] if it has one, and
/// otherwise for its [`Exit`].
pub(crate) struct AwaitReturn(pub ThreadId);

impl Operation for AwaitReturn {
    type Output = ();

    fn is_blocked(&self, model: &Model, _: ThreadId) -> bool {
        !model.threads[self.0].is_finished && model.threads[self.0].return_clock.is_none()
    }

    fn list_accesses(&self, model: &Model, _: ThreadId, _: u32, footprint: &mut Footprint) {
        let part =
            if model.threads[self.0].return_clock.is_some() { Part::Release } else { Part::State };
        footprint.add_thread(self.0, part, AccessKind::Await);
    }

    fn execute(&self, model: &mut Model, _: u32) {
        let thread = &model.threads[self.0];
        let clock = thread.return_clock.as_deref().unwrap_or(&thread.clock).clone();
        model.get_current_thread().clock.join(&clock);
    }

    fn describe(&self) -> (&'static str, Target) {
        ("join", Target::Thread(self.0))
    }

    fn find_blockers(&self, _: &Model) -> Option<ThreadSet> {
        Some([self.0].into_iter().collect())
    }
}

/// Waits for a thread to exit or, without blocking, returns whether it has.
pub(crate) struct Join(pub ThreadId, pub Blocking);

impl Operation for Join {
    type Output = bool;

    fn is_blocked(&self, model: &Model, _: ThreadId) -> bool {
        self.1 == Blocking::Forever && !model.threads[self.0].is_finished
    }

    fn list_accesses(&self, _: &Model, _: ThreadId, _: u32, footprint: &mut Footprint) {
        footprint.add_thread(self.0, Part::State, self.1.get_access_kind());
    }

    fn execute(&self, model: &mut Model, _: u32) -> bool {
        let (is_finished, clock) =
            (model.threads[self.0].is_finished, model.threads[self.0].clock.clone());
        if self.1 == Blocking::Forever {
            model.get_current_thread().clock.join(&clock);
        } else {
            model.record_poll(is_finished);
            model.add_detail(|_| is_finished.to_string());
        }
        is_finished
    }

    fn describe(&self) -> (&'static str, Target) {
        (if self.1 == Blocking::Forever { "join" } else { "poll" }, Target::Thread(self.0))
    }

    fn find_blockers(&self, _: &Model) -> Option<ThreadSet> {
        Some([self.0].into_iter().collect())
    }
}

/// `sleep` or `yield_now`. It orders nothing, and is an operation only so that a loop around it
/// is recognized as a spin loop.
pub(crate) struct Yield;

impl Operation for Yield {
    type Output = ();

    fn execute(&self, model: &mut Model, _: u32) {
        model.record_poll(false);
    }

    fn describe(&self) -> (&'static str, Target) {
        ("yield", Target::None)
    }

    fn is_implicit(&self) -> bool {
        true
    }
}

/// Waits until no other thread can run. The executor enforces that, by `Model::idle_waiter`.
pub(crate) struct AwaitIdle;

impl Operation for AwaitIdle {
    type Output = ();

    fn list_accesses(&self, _: &Model, _: ThreadId, _: u32, footprint: &mut Footprint) {
        footprint.follows_all_steps = true;
    }

    fn execute(&self, model: &mut Model, _: u32) {
        model.idle_waiter = None;
    }

    fn describe(&self) -> (&'static str, Target) {
        ("wait until the other threads block", Target::None)
    }
}

/// Blocks forever, for a thread that has ended the execution.
pub(crate) struct Halt;

impl Operation for Halt {
    type Output = !;

    fn is_blocked(&self, _: &Model, _: ThreadId) -> bool {
        true
    }

    fn execute(&self, _: &mut Model, _: u32) -> ! {
        unreachable!("`Halt` has no alternative to execute")
    }

    fn describe(&self) -> (&'static str, Target) {
        ("halt", Target::None)
    }
}
