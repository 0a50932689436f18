//! `OnceLock`, and the `Once` and `LazyLock` that are built on it.

#![allow(unsafe_code, reason = "the value is written through a shared reference, once")]

use std::fmt::{self, Debug};
use std::mem::DropGuard;
use std::panic::{Location, RefUnwindSafe};

use crate::executor::{Storage, perform_at};
use crate::grading::{Feature, require_allowed};
use crate::model::once::{self, OnceAccess, OnceAction, OnceStatus};
use crate::operation::SourceLocation;

pub struct OnceLock<T>(Storage<Option<T>>);

// SAFETY: the bounds of the real type. The model lets only one thread write, before any reads.
unsafe impl<T: Send + Sync> Sync for OnceLock<T> {}
impl<T> RefUnwindSafe for OnceLock<T> {}

impl<T> OnceLock<T> {
    #[track_caller]
    pub const fn new() -> Self {
        Self(Storage::new(None))
    }

    fn perform(&self, location: SourceLocation, action: OnceAction) -> OnceStatus {
        perform_at(location, &OnceAccess(self.0.get_id::<once::Once>(), action))
    }

    fn get_value(&self) -> Option<&T> {
        // SAFETY: the value is written only while it is `None`, when no reference into it exists.
        unsafe { &*self.0.value.get() }.as_ref()
    }

    /// Calls `create` unless the value exists. Its argument says whether an earlier call panicked.
    #[track_caller]
    fn initialize(&self, create: impl FnOnce(OnceState) -> T) -> &T {
        require_allowed(Feature::Once);
        let location = Location::caller();
        let status = self.perform(location, OnceAction::Begin);
        if status != OnceStatus::Complete {
            let mut end_status = DropGuard::new(OnceStatus::Poisoned, |status| {
                _ = self.perform(location, OnceAction::End(status))
            });
            let value = create(OnceState(status == OnceStatus::Poisoned));
            *end_status = OnceStatus::Complete;
            drop(end_status);
            // SAFETY: this is still the step that completed it, so no other thread has run since.
            unsafe { *self.0.value.get() = Some(value) };
        }
        self.get_value().expect("the initialization is complete")
    }

    #[track_caller]
    pub fn get(&self) -> Option<&T> {
        self.perform(Location::caller(), OnceAction::Inspect);
        self.get_value()
    }

    #[track_caller]
    pub fn wait(&self) -> &T {
        self.perform(Location::caller(), OnceAction::AwaitCompletion);
        self.get_value().expect("the initialization is complete")
    }

    #[track_caller]
    pub fn get_or_init(&self, create: impl FnOnce() -> T) -> &T {
        self.initialize(|_| create())
    }

    #[track_caller]
    pub fn set(&self, value: T) -> Result<(), T> {
        let mut value = Some(value);
        self.initialize(|_| value.take().expect("it is called at most once"));
        value.map_or(Ok(()), Err)
    }

    pub fn get_mut(&mut self) -> Option<&mut T> {
        self.0.value.get_mut().as_mut()
    }

    pub fn into_inner(self) -> Option<T> {
        self.0.value.into_inner()
    }

    #[track_caller]
    pub fn take(&mut self) -> Option<T> {
        std::mem::take(self).into_inner()
    }
}

impl<T> Default for OnceLock<T> {
    #[track_caller]
    fn default() -> Self {
        Self::new()
    }
}

impl<T> From<T> for OnceLock<T> {
    #[track_caller]
    fn from(value: T) -> Self {
        let cell = Self::new();
        cell.initialize(|_| value);
        cell
    }
}

impl<T: Clone> Clone for OnceLock<T> {
    fn clone(&self) -> Self {
        self.get().cloned().map_or_else(Self::new, Self::from)
    }
}

impl<T: PartialEq> PartialEq for OnceLock<T> {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl<T> Debug for OnceLock<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("OnceLock").finish_non_exhaustive()
    }
}

#[derive(Debug)]
pub struct Once(OnceLock<()>);

#[derive(Debug)]
pub struct OnceState(bool);

impl OnceState {
    pub fn is_poisoned(&self) -> bool {
        self.0
    }
}

impl Once {
    #[track_caller]
    #[expect(clippy::new_without_default, reason = "the real type has no `Default`")]
    pub const fn new() -> Self {
        Self(OnceLock::new())
    }

    #[track_caller]
    pub fn call_once(&self, action: impl FnOnce()) {
        self.call_once_force(|state| {
            assert!(!state.is_poisoned(), "an earlier initializer of this `Once` panicked");
            action();
        });
    }

    #[track_caller]
    pub fn call_once_force(&self, action: impl FnOnce(&OnceState)) {
        self.0.initialize(|state| action(&state));
    }

    #[track_caller]
    pub fn is_completed(&self) -> bool {
        self.0.get().is_some()
    }

    #[track_caller]
    pub fn wait(&self) {
        self.0.wait();
    }
}

pub struct LazyLock<T, F = fn() -> T> {
    value: OnceLock<T>,
    create: Storage<Option<F>>,
}

// SAFETY: the bounds of the real type. Only the initializing thread accesses `create`.
unsafe impl<T: Send + Sync, F: Send> Sync for LazyLock<T, F> {}
impl<T, F> RefUnwindSafe for LazyLock<T, F> {}

impl<T, F: FnOnce() -> T> LazyLock<T, F> {
    #[track_caller]
    pub const fn new(create: F) -> Self {
        Self { value: OnceLock::new(), create: Storage::new(Some(create)) }
    }

    #[track_caller]
    pub fn force(this: &Self) -> &T {
        this.value.get_or_init(|| {
            this.create.get_id::<once::Once>();
            // SAFETY: the model runs one initializer at a time.
            let create = unsafe { (*this.create.value.get()).take() };
            create.expect("an earlier initializer of this `LazyLock` panicked")()
        })
    }

    #[track_caller]
    pub fn get(this: &Self) -> Option<&T> {
        this.value.get()
    }
}

impl<T, F: FnOnce() -> T> std::ops::Deref for LazyLock<T, F> {
    type Target = T;

    #[track_caller]
    fn deref(&self) -> &T {
        Self::force(self)
    }
}

impl<T: Default> Default for LazyLock<T> {
    #[track_caller]
    fn default() -> Self {
        Self::new(T::default)
    }
}

impl<T, F> Debug for LazyLock<T, F> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("LazyLock").finish_non_exhaustive()
    }
}
