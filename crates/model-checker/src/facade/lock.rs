//! The lock that the facades of `std` and `parking_lot` both wrap.

#![allow(unsafe_code, reason = "the model, not the compiler, enforces a lock's exclusion")]

use std::fmt::Debug;
use std::marker::PhantomData;
use std::panic::RefUnwindSafe;

use super::guard::{Guard, GuardKind, Hold, MutexKind, WriteKind};
use super::inspection::{ErasedFormatter, assert_outside_threads, get_primitive_formatter};
use crate::executor::{Storage, perform, try_with_model, with_model};
use crate::grading::require_allowed;
use crate::model::lock::{self, InspectLock};
use crate::model::{ObjectId, ObjectState};
use crate::operation::Blocking;

/// A mutex if `K` is [`MutexKind`], and a reader-writer lock if it is [`WriteKind`].
pub(super) struct Lock<K, T: ?Sized> {
    kind: PhantomData<K>,
    formatter: Option<ErasedFormatter>,
    storage: Storage<T>,
}

// SAFETY: the bounds of the real locks, whose exclusion the model enforces.
unsafe impl<T: ?Sized + Send> Sync for Lock<MutexKind, T> {}
// SAFETY: as above.
unsafe impl<T: ?Sized + Send + Sync> Sync for Lock<WriteKind, T> {}
impl<K, T: ?Sized> RefUnwindSafe for Lock<K, T> {}

impl<K, T> Lock<K, T> {
    #[track_caller]
    pub(super) const fn new(value: T) -> Self {
        Self { kind: PhantomData, formatter: None, storage: Storage::new(value) }
    }

    pub(super) fn into_inner(self) -> T {
        self.storage.value.into_inner()
    }

    pub(super) fn with_name(mut self, name: &'static str) -> Self
    where
        T: Debug,
    {
        // SAFETY: a guard passes the pointer to this lock's value.
        self.formatter = Some(|value| format!("{:?}", unsafe { &*value.cast::<T>() }));
        let (id, text) = (self.get_id(), format!("{:?}", self.get_mut()));
        with_model(|model| {
            model.objects.set_name(id, name);
            model.objects.get_mut::<lock::Lock>(id).value_text = Some(text);
        });
        self
    }

    pub(super) fn peek(&self) -> T
    where
        T: Clone,
    {
        assert_outside_threads();
        // SAFETY: every thread is suspended.
        unsafe { &*self.storage.value.get() }.clone()
    }
}

impl<K, T: ?Sized> Lock<K, T> {
    fn get_id(&self) -> ObjectId {
        self.storage.get_id::<lock::Lock>()
    }

    pub(super) fn get_mut(&mut self) -> &mut T {
        self.storage.value.get_mut()
    }

    /// Returns `None` only if `blocking` allows failure.
    #[track_caller]
    pub(super) fn acquire<G: GuardKind>(&self, blocking: Blocking) -> Option<Guard<'_, G, T>> {
        require_allowed(G::FEATURE);
        let formatter = self.formatter.or_else(|| {
            with_model(|model| model.is_tracing()).then(get_primitive_formatter::<T>)?
        });
        let mut hold = Hold::new(self.get_id(), formatter, self.storage.value.get().cast());
        hold.acquire(&G::MODE, blocking)
            .then(|| Guard::new(self.storage.value.get(), hold))
            .inspect(Guard::trace_value)
    }

    #[track_caller]
    pub(super) fn acquire_blocking<G: GuardKind>(&self) -> Guard<'_, G, T> {
        self.acquire(Blocking::Forever).expect("a blocking acquisition cannot fail")
    }

    #[track_caller]
    pub(super) fn is_locked(&self) -> bool {
        perform(&InspectLock(self.get_id(), |lock| !lock.get_holders().is_empty()))
    }

    #[track_caller]
    pub(super) fn inspect_poison(&self) -> bool {
        perform(&InspectLock(self.get_id(), |lock| lock.is_poisoned))
    }

    /// Reads the flag without an operation, for a caller that has exclusive access.
    pub(super) fn is_poisoned(&self) -> bool {
        let is_poisoned = try_with_model(|model| {
            self.storage
                .handle
                .find_id(model)
                .is_some_and(|id| model.objects.get::<lock::Lock>(id).is_poisoned)
        });
        is_poisoned == Some(true)
    }

    pub(super) fn clear_poison(&self) {
        let id = self.get_id();
        with_model(|model| model.objects.get_mut::<lock::Lock>(id).is_poisoned = false);
    }
}

/// Defines a public lock type around [`Lock`], with what all four have in common.
macro_rules! define_lock {
    ($name:ident, $kind:ident) => {
        pub struct $name<T: ?Sized>(Lock<$kind, T>);

        impl<T> $name<T> {
            #[track_caller]
            pub const fn new(value: T) -> Self {
                Self(Lock::new(value))
            }
        }

        impl<T: Default> Default for $name<T> {
            #[track_caller]
            fn default() -> Self {
                Self::new(T::default())
            }
        }

        impl<T> From<T> for $name<T> {
            #[track_caller]
            fn from(value: T) -> Self {
                Self::new(value)
            }
        }

        /// Omits the value, because reading it would be an operation.
        impl<T: ?Sized> std::fmt::Debug for $name<T> {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }

        impl<T: std::fmt::Debug> $crate::Named for $name<T> {
            fn with_name(self, name: &'static str) -> Self {
                Self(self.0.with_name(name))
            }
        }

        impl<T: Clone> $crate::Peek for $name<T> {
            type Value = T;

            fn peek(&self) -> T {
                self.0.peek()
            }
        }
    };
}

pub(super) use define_lock;
