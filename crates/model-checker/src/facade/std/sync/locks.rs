//! `std`'s locks. A panic poisons them, and the `Condvar` may wake spuriously.

use std::sync::{LockResult, PoisonError, TryLockError, TryLockResult};
use std::time::Duration;

use super::{MutexGuard, RwLockReadGuard, RwLockWriteGuard, WaitTimeoutResult};
use crate::facade::condvar::{RawCondvar, define_condvar};
use crate::facade::guard::{Guard, MutexKind, WriteKind};
use crate::facade::lock::{Lock, define_lock};
use crate::facade::std::thread::panicking;
use crate::operation::Blocking;

define_lock!(Mutex, MutexKind);
define_lock!(RwLock, WriteKind);
define_condvar!(may_wake_spuriously: true);

fn wrap_poison<T>(is_poisoned: bool, value: T) -> LockResult<T> {
    if is_poisoned { Err(PoisonError::new(value)) } else { Ok(value) }
}

/// A guard that was acquired during a panic does not poison, and nor does a read guard.
fn check_guard<K, T: ?Sized>(
    mut guard: Guard<'_, K, T>,
    is_exclusive: bool,
) -> LockResult<Guard<'_, K, T>> {
    guard.hold.can_poison = is_exclusive && !panicking();
    wrap_poison(guard.hold.is_poisoned(), guard)
}

/// Implements a lock's accessors, and the two forms of each way to acquire it.
macro_rules! impl_lock {
    ($name:ident { $($guard:ident: $block:ident, $try:ident, is_exclusive: $is_exclusive:literal;)* }) => {
        impl<T> $name<T> {
            pub fn into_inner(self) -> LockResult<T> {
                wrap_poison(self.0.is_poisoned(), self.0.into_inner())
            }
        }

        impl<T: ?Sized> std::panic::UnwindSafe for $name<T> {}

        impl<T: ?Sized> $name<T> {
            pub fn get_mut(&mut self) -> LockResult<&mut T> {
                wrap_poison(self.0.is_poisoned(), self.0.get_mut())
            }

            #[track_caller]
            pub fn is_poisoned(&self) -> bool {
                self.0.inspect_poison()
            }

            pub fn clear_poison(&self) {
                self.0.clear_poison();
            }

            $(
                #[track_caller]
                pub fn $block(&self) -> LockResult<$guard<'_, T>> {
                    check_guard(self.0.acquire_blocking(), $is_exclusive)
                }

                #[track_caller]
                pub fn $try(&self) -> TryLockResult<$guard<'_, T>> {
                    let guard = self.0.acquire(Blocking::Never).ok_or(TryLockError::WouldBlock)?;
                    Ok(check_guard(guard, $is_exclusive)?)
                }
            )*
        }
    };
}

impl_lock!(Mutex {
    MutexGuard: lock, try_lock, is_exclusive: true;
});
impl_lock!(RwLock {
    RwLockReadGuard: read, try_read, is_exclusive: false;
    RwLockWriteGuard: write, try_write, is_exclusive: true;
});

impl Condvar {
    #[track_caller]
    pub fn notify_one(&self) {
        self.0.notify(false);
    }

    #[track_caller]
    pub fn notify_all(&self) {
        self.0.notify(true);
    }

    #[track_caller]
    pub fn wait<'a, T>(&self, mut guard: MutexGuard<'a, T>) -> LockResult<MutexGuard<'a, T>> {
        self.0.wait(&mut guard, None);
        wrap_poison(guard.hold.is_poisoned(), guard)
    }

    #[track_caller]
    pub fn wait_while<'a, T>(
        &self,
        mut guard: MutexGuard<'a, T>,
        mut condition: impl FnMut(&mut T) -> bool,
    ) -> LockResult<MutexGuard<'a, T>> {
        while condition(&mut guard) {
            guard = self.wait(guard)?;
        }
        Ok(guard)
    }

    #[track_caller]
    pub fn wait_timeout<'a, T>(
        &self,
        mut guard: MutexGuard<'a, T>,
        timeout: Duration,
    ) -> LockResult<(MutexGuard<'a, T>, WaitTimeoutResult)> {
        let result = self.0.wait(&mut guard, Some(timeout));
        wrap_poison(guard.hold.is_poisoned(), (guard, result))
    }

    #[track_caller]
    pub fn wait_timeout_while<'a, T>(
        &self,
        mut guard: MutexGuard<'a, T>,
        timeout: Duration,
        condition: impl FnMut(&mut T) -> bool,
    ) -> LockResult<(MutexGuard<'a, T>, WaitTimeoutResult)> {
        let result = self.0.wait_while(&mut guard, Some(timeout), condition);
        wrap_poison(guard.hold.is_poisoned(), (guard, result))
    }
}
