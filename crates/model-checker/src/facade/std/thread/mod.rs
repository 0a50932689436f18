//! `std::thread`.

mod local;
mod scope;

use std::panic::{Location, RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, Mutex};
pub use std::thread::Result;
use std::time::Duration;

pub use local::{AccessError, LocalKey};
pub use scope::{Scope, ScopedJoinHandle, scope};

use super::time::advance_clock;
use crate::executor::{
    catch_panic, fail_execution, perform, run_thread, try_with_model, with_model,
};
use crate::facade::inspection::assert_outside_threads;
use crate::model::park::{BeginPark, ConsumeParkToken, Unpark};
use crate::model::thread::{Join, Yield};
use crate::operation::Blocking;
use crate::{FailureKind, MAX_THREAD_COUNT};

type ThreadBody<'a> = Box<dyn FnOnce() + 'a>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ThreadId(crate::ThreadId);

#[derive(Clone, Debug)]
pub struct Thread {
    id: ThreadId,
    name: Option<Arc<str>>,
}

impl Thread {
    pub fn id(&self) -> ThreadId {
        self.id
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_deref().or((self.id.0 == 0).then_some("main"))
    }

    #[track_caller]
    pub fn unpark(&self) {
        perform(&Unpark(self.id.0));
    }
}

pub struct JoinHandle<T> {
    thread: Thread,
    /// The real lock is never held across an operation.
    result: Arc<Mutex<Option<Result<T>>>>,
}

impl<T> UnwindSafe for JoinHandle<T> {}
impl<T> RefUnwindSafe for JoinHandle<T> {}

impl<T> JoinHandle<T> {
    pub fn thread(&self) -> &Thread {
        &self.thread
    }

    #[track_caller]
    pub fn is_finished(&self) -> bool {
        perform(&Join(self.thread.id.0, Blocking::Never))
    }

    #[track_caller]
    pub fn join(self) -> Result<T> {
        perform(&Join(self.thread.id.0, Blocking::Forever));
        let result = self.result.lock().ok().and_then(|mut result| result.take());
        let result = result.expect("a thread stores its result before it exits");
        result.inspect_err(|_| _ = with_model(|model| model.handle_panic(self.thread.id.0)))
    }
}

impl<T> std::fmt::Debug for JoinHandle<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("JoinHandle").finish_non_exhaustive()
    }
}

/// The thread's result, once it has returned.
impl<T: Clone> crate::Peek for JoinHandle<T> {
    type Value = Option<T>;

    fn peek(&self) -> Option<T> {
        assert_outside_threads();
        self.result.lock().ok()?.as_ref()?.as_ref().ok().cloned()
    }
}

#[derive(Debug, Default)]
#[must_use]
pub struct Builder {
    name: Option<Arc<str>>,
}

impl Builder {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn name(self, name: String) -> Self {
        Self { name: Some(name.into()) }
    }

    /// Has no effect: every stack is as large as that of a main thread.
    pub fn stack_size(self, _size: usize) -> Self {
        self
    }

    #[track_caller]
    pub fn spawn<F: FnOnce() -> T + Send + 'static, T: Send + 'static>(
        self,
        body: F,
    ) -> std::io::Result<JoinHandle<T>> {
        Ok(self.spawn_with(body, |body| body))
    }

    /// `extend_lifetime` takes responsibility for joining the thread within `'a`.
    #[track_caller]
    fn spawn_with<'a, T: 'a>(
        self,
        body: impl FnOnce() -> T + 'a,
        extend_lifetime: fn(ThreadBody<'a>) -> ThreadBody<'static>,
    ) -> JoinHandle<T> {
        if with_model(|model| model.threads.len()) == MAX_THREAD_COUNT {
            let line = Location::caller().line();
            fail_execution(
                FailureKind::Limit,
                format!("line {line} exceeds the limit of {MAX_THREAD_COUNT} threads"),
            );
        }
        let result = Arc::new(Mutex::new(None));
        let thread_result = result.clone();
        let store_result = move || {
            let result = catch_panic(body);
            *thread_result.lock().expect("nothing panics while it holds the result") = Some(result);
        };
        let body = extend_lifetime(Box::new(move || run_thread(store_result)));
        let id = with_model(|model| {
            model.end_cell_accesses();
            model.add_thread(Some(model.current_thread), self.name.clone(), body)
        });
        JoinHandle { thread: Thread { id: ThreadId(id), name: self.name }, result }
    }
}

#[track_caller]
pub fn spawn<F: FnOnce() -> T + Send + 'static, T: Send + 'static>(body: F) -> JoinHandle<T> {
    Builder::new().spawn_with(body, |body| body)
}

pub fn current() -> Thread {
    with_model(|model| Thread {
        id: ThreadId(model.current_thread),
        name: model.get_current_thread().name.clone(),
    })
}

pub fn panicking() -> bool {
    try_with_model(|model| model.get_current_thread().is_panicking) == Some(true)
}

/// Always 2, so that a verdict does not depend on the machine.
pub fn available_parallelism() -> std::io::Result<std::num::NonZero<usize>> {
    Ok(const { std::num::NonZero::new(2).unwrap() })
}

#[track_caller]
pub fn yield_now() {
    perform(&Yield);
}

#[track_caller]
pub fn sleep(duration: Duration) {
    perform(&Yield);
    advance_clock(duration);
}

#[track_caller]
pub fn park() {
    if !perform(&BeginPark) {
        perform(&ConsumeParkToken(Blocking::Forever));
    }
}

#[track_caller]
pub fn park_timeout(timeout: Duration) {
    if !perform(&BeginPark) && !perform(&ConsumeParkToken(Blocking::from_timeout(timeout))) {
        advance_clock(timeout);
    }
}
