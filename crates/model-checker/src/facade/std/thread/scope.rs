//! Scoped threads.

#![allow(unsafe_code, reason = "a scoped thread's body borrows from its scope")]

use std::collections::VecDeque;
use std::marker::PhantomData;
use std::sync::{Mutex, MutexGuard};

use super::{Builder, JoinHandle, Result, Thread};
use crate::executor::{catch_panic, perform, with_model};
use crate::facade::std::panic::resume_unwind;
use crate::model::thread::AwaitReturn;

pub struct Scope<'scope, 'env: 'scope> {
    /// The real lock is never held across an operation.
    unjoined_threads: Mutex<VecDeque<crate::ThreadId>>,
    invariant_lifetimes: PhantomData<(&'scope mut &'scope (), &'env mut &'env ())>,
}

pub struct ScopedJoinHandle<'scope, T> {
    handle: JoinHandle<T>,
    unjoined_threads: &'scope Mutex<VecDeque<crate::ThreadId>>,
}

fn lock_threads<T>(threads: &Mutex<T>) -> MutexGuard<'_, T> {
    threads.lock().expect("nothing panics while it holds the list of threads")
}

#[track_caller]
pub fn scope<'env, F, T>(body: F) -> T
where
    F: for<'scope> FnOnce(&'scope Scope<'scope, 'env>) -> T,
{
    let scope = Scope { unjoined_threads: Mutex::default(), invariant_lifetimes: PhantomData };
    let result = catch_panic(|| body(&scope));
    let mut has_thread_panicked = false;
    let take_thread = || lock_threads(&scope.unjoined_threads).pop_front();
    while let Some(thread) = take_thread() {
        perform(&AwaitReturn(thread));
        has_thread_panicked |= with_model(|model| model.handle_panic(thread));
    }
    match result {
        Ok(value) if !has_thread_panicked => value,
        Ok(_) => resume_unwind(Box::new("a scoped thread panicked")),
        Err(payload) => {
            // The model still has this panic as unhandled, so it is not recorded again.
            with_model(|model| model.get_current_thread().is_panicking = true);
            std::panic::resume_unwind(payload)
        }
    }
}

impl<'scope> Scope<'scope, '_> {
    #[track_caller]
    pub fn spawn<F: FnOnce() -> T + Send + 'scope, T: Send + 'scope>(
        &'scope self,
        body: F,
    ) -> ScopedJoinHandle<'scope, T> {
        Builder::new().spawn_scoped(self, body).expect("spawning cannot fail")
    }
}

impl Builder {
    #[track_caller]
    pub fn spawn_scoped<'scope, F: FnOnce() -> T + Send + 'scope, T: Send + 'scope>(
        self,
        scope: &'scope Scope<'scope, '_>,
        body: F,
    ) -> std::io::Result<ScopedJoinHandle<'scope, T>> {
        // SAFETY: `scope` joins the thread before it returns. If the execution ends first, the
        // thread is torn down before the one that spawned it.
        let handle = self.spawn_with(body, |body| unsafe {
            std::mem::transmute::<Box<dyn FnOnce() + 'scope>, Box<dyn FnOnce()>>(body)
        });
        lock_threads(&scope.unjoined_threads).push_back(handle.thread.id.0);
        Ok(ScopedJoinHandle { handle, unjoined_threads: &scope.unjoined_threads })
    }
}

impl<T> ScopedJoinHandle<'_, T> {
    pub fn thread(&self) -> &Thread {
        self.handle.thread()
    }

    #[track_caller]
    pub fn is_finished(&self) -> bool {
        self.handle.is_finished()
    }

    #[track_caller]
    pub fn join(self) -> Result<T> {
        lock_threads(self.unjoined_threads).retain(|&thread| thread != self.handle.thread.id.0);
        self.handle.join()
    }
}
