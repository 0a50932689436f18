//! The guard of a lock, which the facades of `std` and `parking_lot` both wrap.

#![allow(unsafe_code, reason = "a guard dereferences the value that the model has granted it")]

use std::fmt::{self, Debug, Display};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::panic::Location;

use super::inspection::{ErasedFormatter, format_primitive};
use crate::executor::{ByteRange, is_thread_running, perform, perform_at, with_model};
use crate::grading::Feature;
use crate::model::ObjectId;
use crate::model::lock::{self, Acquire, AwaitReaders, LockMode, Release};
use crate::operation::{Blocking, SourceLocation};

/// The kind of a guard.
pub trait GuardKind {
    #[doc(hidden)]
    const MODE: GuardMode;
    #[doc(hidden)]
    const FEATURE: Feature;
}

/// A kind of guard that allows mutation.
pub trait ExclusiveKind: GuardKind {}

/// A guard's mode, and the verb for acquiring it.
pub struct GuardMode(LockMode, &'static str);

macro_rules! define_guard_kinds {
    ($($kind:ident: $mode:ident, $verb:literal, $feature:ident;)*) => {$(
        pub struct $kind;

        impl GuardKind for $kind {
            const MODE: GuardMode = GuardMode(LockMode::$mode, $verb);
            const FEATURE: Feature = Feature::$feature;
        }
    )*};
}

define_guard_kinds! {
    MutexKind: OWNER, "lock", Mutex;
    ReadKind: READER, "read", RwLock;
    UpgradableKind: OWNER, "read upgradably", RwLock;
    WriteKind: WRITER, "write", RwLock;
}

impl ExclusiveKind for MutexKind {}
impl ExclusiveKind for WriteKind {}

/// The part of a guard that does not depend on `T`. Dropping it unlocks.
pub(super) struct Hold {
    lock: ObjectId,
    mode: LockMode,
    location: SourceLocation,
    formatter: Option<(ErasedFormatter, *const ())>,
    /// The value's bytes and their hash, from before its first mutable borrow.
    snapshot: Option<(ByteRange, u64)>,
    /// Whether a panic poisons the lock when this is dropped.
    pub can_poison: bool,
}

impl Hold {
    #[track_caller]
    pub(super) fn new(
        lock: ObjectId,
        formatter: Option<ErasedFormatter>,
        value: *const (),
    ) -> Self {
        let formatter = formatter.map(|formatter| (formatter, value));
        Self {
            lock,
            mode: LockMode::UNLOCKED,
            location: Location::caller(),
            formatter,
            snapshot: None,
            can_poison: false,
        }
    }

    #[track_caller]
    pub(super) fn acquire(&mut self, &GuardMode(to, verb): &GuardMode, blocking: Blocking) -> bool {
        let is_acquired =
            perform(&Acquire { lock: self.lock, verb, from: self.mode, to, blocking });
        if is_acquired {
            self.mode = to;
        }
        if to == LockMode::WRITER && blocking == Blocking::Forever {
            perform(&AwaitReaders(self.lock));
        }
        is_acquired
    }

    pub(super) fn is_poisoned(&self) -> bool {
        with_model(|model| model.objects.get::<lock::Lock>(self.lock).is_poisoned)
    }

    pub(super) fn downgrade(&mut self, mode: &GuardMode) {
        self.release(mode.0, false);
    }

    /// Unlocks while `action` runs.
    #[track_caller]
    pub(super) fn unlock_during<R>(&mut self, mode: &GuardMode, action: impl FnOnce() -> R) -> R {
        self.release(LockMode::UNLOCKED, false);
        let result = action();
        self.acquire(mode, Blocking::Forever);
        result
    }

    fn release(&mut self, to: LockMode, poisons: bool) {
        let has_changed_value =
            self.snapshot.take().is_some_and(|(bytes, hash)| bytes.compute_hash() != hash);
        if let Some((format, value)) = self.formatter {
            // SAFETY: `value` is the lock's own, and it is still held.
            let text = unsafe { format(value) };
            with_model(|model| {
                model.objects.get_mut::<lock::Lock>(self.lock).value_text = Some(text)
            });
        }
        let from = std::mem::replace(&mut self.mode, to);
        perform_at(
            self.location,
            &Release { lock: self.lock, from, to, has_changed_value, poisons },
        );
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        if self.mode != LockMode::UNLOCKED && is_thread_running() {
            let poisons = self.can_poison
                && with_model(|model| {
                    !model.is_cancelled && model.get_current_thread().is_panicking
                });
            self.release(LockMode::UNLOCKED, poisons);
        }
    }
}

#[must_use = "if unused, the lock is released at once"]
pub struct Guard<'a, K, T: ?Sized> {
    value: *mut T,
    pub(super) hold: Hold,
    kind: PhantomData<(&'a T, K)>,
}

// SAFETY: a shared guard gives only `&T`.
unsafe impl<K, T: ?Sized + Sync> Sync for Guard<'_, K, T> {}

impl<'a, K, T: ?Sized> Guard<'a, K, T> {
    /// `value` must be that of the lock which `hold` has acquired, and must outlive `'a`.
    pub(super) fn new(value: *mut T, hold: Hold) -> Self {
        Self { value, hold, kind: PhantomData }
    }

    pub(super) fn trace_value(&self) {
        with_model(|model| {
            model.add_detail(|_| {
                format_primitive(&**self).map(|text| format!("finds {text}")).unwrap_or_default()
            })
        });
    }

    /// The lock must be held exclusively.
    pub(super) fn get_value_mut(&mut self) -> &mut T {
        if self.hold.snapshot.is_none() {
            let bytes = ByteRange::new(self.value);
            let hash = bytes.compute_hash();
            self.hold.snapshot = Some((bytes, hash));
        }
        // SAFETY: the lock is held exclusively.
        unsafe { &mut *self.value }
    }

    /// Changes the kind, after the caller has changed the mode to match.
    pub(super) fn convert_kind<G>(self) -> Guard<'a, G, T> {
        Guard::new(self.value, self.hold)
    }

    /// Returns a guard for `part`, which must be borrowed from this guard.
    pub(super) fn convert_value<U: ?Sized>(self, part: *mut U) -> Guard<'a, K, U> {
        Guard::new(part, self.hold)
    }
}

impl<K, T: ?Sized> Deref for Guard<'_, K, T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: the lock is held, so no other thread has a mutable reference.
        unsafe { &*self.value }
    }
}

impl<K: ExclusiveKind, T: ?Sized> DerefMut for Guard<'_, K, T> {
    fn deref_mut(&mut self) -> &mut T {
        self.get_value_mut()
    }
}

impl<K, T: ?Sized + Debug> Debug for Guard<'_, K, T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(formatter)
    }
}

impl<K, T: ?Sized + Display> Display for Guard<'_, K, T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(formatter)
    }
}
