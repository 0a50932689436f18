//! The switch between the scheduler and a thread. A thread is a coroutine with its own stack, so a
//! switch saves a few registers, and never enters the kernel.

#![allow(unsafe_code, reason = "a suspended thread lends the scheduler an operation on its stack")]

use std::cell::{Cell, RefCell};
use std::hash::BuildHasher;
use std::panic::Location;
use std::ptr::NonNull;

use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, Yielder};
use rustc_hash::FxBuildHasher;

use super::panics::begin_cancellation;
use crate::model::Model;
use crate::operation::{Operation, SourceLocation};
use crate::schedule::Choice;

/// That of a main thread on Linux. Only the pages that a thread touches use memory.
const STACK_SIZE: usize = 8 << 20;

/// What the scheduler resumes a thread with.
pub(super) enum Command {
    /// Execute this alternative of the pending operation.
    Run(u32),
    /// Unwind instead.
    Cancel,
}

struct Request {
    operation: NonNull<dyn Operation>,
    location: SourceLocation,
}

thread_local! {
    /// Set while a thread runs, and while an execution is being inspected.
    static MODEL: Cell<Option<NonNull<RefCell<Model>>>> = const { Cell::new(None) };
    /// Set while a thread runs.
    static YIELDER: Cell<Option<NonNull<Yielder<Command, Request>>>> = const { Cell::new(None) };
}

/// A thread of the checked program. Unless it has returned, it is suspended at an operation.
pub(super) struct Fiber {
    coroutine: Coroutine<Command, Request, (), DefaultStack>,
    request: Option<Request>,
}

impl Fiber {
    /// Creates a thread on one of `free_stacks`, if there is any. Its first resumption starts `body`.
    pub(super) fn new(free_stacks: &mut Vec<DefaultStack>, body: Box<dyn FnOnce()>) -> Self {
        let allocate_stack = || DefaultStack::new(STACK_SIZE).expect("cannot allocate a stack");
        let stack = free_stacks.pop().unwrap_or_else(allocate_stack);
        let coroutine = Coroutine::with_stack(stack, |yielder: &Yielder<_, _>, _| {
            YIELDER.set(Some(yielder.into()));
            body();
        });
        Self { coroutine, request: None }
    }

    /// Runs the thread until its next operation, or its end.
    #[inline]
    pub(super) fn resume(&mut self, model: &RefCell<Model>, command: Command) {
        self.request = None;
        self.request = enter_model(model, || self.coroutine.resume(command).as_yield());
        YIELDER.set(None);
    }

    #[inline]
    pub(super) fn get_pending_operation(&self) -> Option<(&dyn Operation, SourceLocation)> {
        // SAFETY: the operation is borrowed by the suspended `perform_at`, and `resume` takes
        // `&mut self`, so the thread cannot continue while the returned reference is alive.
        self.request
            .as_ref()
            .map(|request| (unsafe { request.operation.as_ref() }, request.location))
    }

    /// Returns the stack for reuse. If the thread has not returned, all that it owns is leaked.
    pub(super) fn into_stack(mut self) -> DefaultStack {
        // SAFETY: only threads of the same execution can borrow from this stack, and the caller
        // discards all of them together.
        unsafe { self.coroutine.force_reset() };
        self.coroutine.into_stack()
    }
}

/// Makes `model` the one that [`with_model`] finds, while `action` runs.
pub(super) fn enter_model<R>(model: &RefCell<Model>, action: impl FnOnce() -> R) -> R {
    let _guard =
        std::mem::DropGuard::new(MODEL.replace(Some(model.into())), |outer| MODEL.set(outer));
    action()
}

/// Calls `action` on the current execution's model. Returns `None` outside an execution, or if
/// the model is already borrowed.
#[inline]
pub(crate) fn try_with_model<R>(action: impl FnOnce(&mut Model) -> R) -> Option<R> {
    // SAFETY: `enter_model` borrows the model for as long as the pointer is set, and `action` never
    // suspends the thread.
    let model = unsafe { MODEL.get()?.as_ref() };
    Some(action(&mut *model.try_borrow_mut().ok()?))
}

/// Like [`try_with_model`], but panics instead of returning `None`.
#[inline]
#[track_caller]
pub(crate) fn with_model<R>(action: impl FnOnce(&mut Model) -> R) -> R {
    try_with_model(action).expect("a model-checked type was used outside an execution")
}

/// Returns whether the caller is a thread of the checked program.
#[inline]
pub(crate) fn is_thread_running() -> bool {
    YIELDER.get().is_some()
}

/// The scheduling point: suspends the calling thread until it is chosen, then executes
/// `operation`. `#[track_caller]`, here and in the facades, finds the line in the checked program.
#[track_caller]
pub(crate) fn perform<O: Operation>(operation: &O) -> O::Output {
    perform_at(Location::caller(), operation)
}

pub(crate) fn perform_at<O: Operation>(location: SourceLocation, operation: &O) -> O::Output {
    let execute = |model: &mut Model, alternative| {
        let (output, thread) = (operation.execute(model, alternative), model.current_thread);
        model.threads[thread].clock[thread] += 1;
        output
    };
    let yielder = YIELDER.get().expect("a model-checked operation was called outside a thread");
    // In a replay, a thread that also takes the next step need not suspend.
    let replayed_output = with_model(|model| {
        model.end_cell_accesses();
        model.path_hash = FxBuildHasher.hash_one((model.path_hash, std::ptr::from_ref(location)));
        let choice = *model.schedule.0.get(model.step_count)?;
        let continues = choice.thread == model.current_thread
            && model.spawned_bodies.is_empty()
            && is_replayable(operation, model, choice);
        continues.then(|| {
            let alternative = model.begin_step(location);
            execute(model, alternative)
        })
    });
    if let Some(output) = replayed_output {
        return output;
    }
    // SAFETY: this erases only the lifetime. `Fiber` drops the pointer before this call continues.
    let erased_operation = unsafe {
        std::mem::transmute::<NonNull<dyn Operation + '_>, NonNull<dyn Operation>>(
            NonNull::from_ref(operation),
        )
    };
    // SAFETY: `YIELDER` is set only to the running coroutine's own, which lives as long as it does.
    let command =
        unsafe { yielder.as_ref() }.suspend(Request { operation: erased_operation, location });
    YIELDER.set(Some(yielder));
    let Command::Run(alternative) = command else { begin_cancellation() };
    with_model(|model| execute(model, alternative))
}

/// Returns false if the program has diverged so far that `choice` would corrupt the model.
#[inline]
pub(super) fn is_replayable(
    operation: &(impl Operation + ?Sized),
    model: &Model,
    Choice { thread, alternative }: Choice,
) -> bool {
    !operation.is_blocked(model, thread)
        && (alternative == 0 || alternative < operation.count_alternatives(model, thread))
}
