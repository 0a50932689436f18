//! `parking_lot`'s locks. They are never poisoned, and the `Condvar` never wakes spuriously.

use std::time::Duration;

pub use super::condvar::WaitTimeoutResult;
use super::condvar::{RawCondvar, define_condvar};
use super::guard::{
    ExclusiveKind, Guard, GuardKind, MutexKind, ReadKind, UpgradableKind, WriteKind,
};
use super::lock::{Lock, define_lock};
use super::std::time::{Instant, advance_clock};
use crate::operation::Blocking;

define_lock!(Mutex, MutexKind);
define_lock!(RwLock, WriteKind);
define_condvar!(may_wake_spuriously: false);

pub type MutexGuard<'a, T> = Guard<'a, MutexKind, T>;
pub type MappedMutexGuard<'a, T> = MutexGuard<'a, T>;
pub type RwLockReadGuard<'a, T> = Guard<'a, ReadKind, T>;
pub type MappedRwLockReadGuard<'a, T> = RwLockReadGuard<'a, T>;
pub type RwLockUpgradableReadGuard<'a, T> = Guard<'a, UpgradableKind, T>;
pub type RwLockWriteGuard<'a, T> = Guard<'a, WriteKind, T>;
pub type MappedRwLockWriteGuard<'a, T> = RwLockWriteGuard<'a, T>;

/// Implements a lock's accessors, and the four forms of each way to acquire it.
macro_rules! impl_lock {
    ($name:ident { $($guard:ident: $block:ident, $try:ident, $try_for:ident, $try_until:ident;)* }) => {
        impl<T> $name<T> {
            pub fn into_inner(self) -> T {
                self.0.into_inner()
            }
        }

        impl<T: ?Sized> $name<T> {
            pub fn get_mut(&mut self) -> &mut T {
                self.0.get_mut()
            }

            #[track_caller]
            pub fn is_locked(&self) -> bool {
                self.0.is_locked()
            }

            $(
                #[track_caller]
                pub fn $block(&self) -> $guard<'_, T> {
                    self.0.acquire_blocking()
                }

                #[track_caller]
                pub fn $try(&self) -> Option<$guard<'_, T>> {
                    self.0.acquire(Blocking::Never)
                }

                #[track_caller]
                pub fn $try_for(&self, timeout: Duration) -> Option<$guard<'_, T>> {
                    let guard = self.0.acquire(Blocking::from_timeout(timeout));
                    if guard.is_none() {
                        advance_clock(timeout);
                    }
                    guard
                }

                #[track_caller]
                pub fn $try_until(&self, deadline: Instant) -> Option<$guard<'_, T>> {
                    self.$try_for(deadline.compute_remaining_time())
                }
            )*
        }
    };
}

impl_lock!(Mutex {
    MutexGuard: lock, try_lock, try_lock_for, try_lock_until;
});
impl_lock!(RwLock {
    RwLockReadGuard: read, try_read, try_read_for, try_read_until;
    RwLockUpgradableReadGuard: upgradable_read, try_upgradable_read, try_upgradable_read_for, try_upgradable_read_until;
    RwLockWriteGuard: write, try_write, try_write_for, try_write_until;
});

impl<K: GuardKind, T: ?Sized> Guard<'_, K, T> {
    #[track_caller]
    pub fn unlocked<R>(guard: &mut Self, action: impl FnOnce() -> R) -> R {
        guard.hold.unlock_during(&K::MODE, action)
    }

    #[track_caller]
    pub fn bump(guard: &mut Self) {
        Self::unlocked(guard, || {});
    }

    /// A fair unlock only removes schedules, so an ordinary one covers it.
    pub fn unlock_fair(_guard: Self) {}
}

impl<'a, K: ExclusiveKind, T: ?Sized> Guard<'a, K, T> {
    pub fn map<U: ?Sized>(
        mut guard: Self,
        project: impl FnOnce(&mut T) -> &mut U,
    ) -> Guard<'a, K, U> {
        let part = std::ptr::from_mut(project(&mut guard));
        guard.convert_value(part)
    }

    pub fn try_map<U: ?Sized>(
        mut guard: Self,
        project: impl FnOnce(&mut T) -> Option<&mut U>,
    ) -> Result<Guard<'a, K, U>, Self> {
        match project(&mut guard).map(std::ptr::from_mut) {
            Some(part) => Ok(guard.convert_value(part)),
            None => Err(guard),
        }
    }
}

impl<'a, T: ?Sized> RwLockReadGuard<'a, T> {
    pub fn map<U: ?Sized>(guard: Self, project: impl FnOnce(&T) -> &U) -> RwLockReadGuard<'a, U> {
        let part = std::ptr::from_ref(project(&guard)).cast_mut();
        guard.convert_value(part)
    }

    pub fn try_map<U: ?Sized>(
        guard: Self,
        project: impl FnOnce(&T) -> Option<&U>,
    ) -> Result<RwLockReadGuard<'a, U>, Self> {
        match project(&guard).map(std::ptr::from_ref) {
            Some(part) => Ok(guard.convert_value(part.cast_mut())),
            None => Err(guard),
        }
    }
}

impl<'a, K, T: ?Sized> Guard<'a, K, T> {
    fn downgrade_to<G: GuardKind>(mut self) -> Guard<'a, G, T> {
        self.hold.downgrade(&G::MODE);
        self.convert_kind()
    }
}

impl<'a, T: ?Sized> RwLockWriteGuard<'a, T> {
    pub fn downgrade(guard: Self) -> RwLockReadGuard<'a, T> {
        guard.downgrade_to()
    }

    pub fn downgrade_to_upgradable(guard: Self) -> RwLockUpgradableReadGuard<'a, T> {
        guard.downgrade_to()
    }
}

impl<'a, T: ?Sized> RwLockUpgradableReadGuard<'a, T> {
    pub fn downgrade(guard: Self) -> RwLockReadGuard<'a, T> {
        guard.downgrade_to()
    }

    #[track_caller]
    pub fn upgrade(mut guard: Self) -> RwLockWriteGuard<'a, T> {
        guard.hold.acquire(&WriteKind::MODE, Blocking::Forever);
        guard.convert_kind()
    }

    #[track_caller]
    pub fn try_upgrade(mut guard: Self) -> Result<RwLockWriteGuard<'a, T>, Self> {
        if guard.hold.acquire(&WriteKind::MODE, Blocking::Never) {
            Ok(guard.convert_kind())
        } else {
            Err(guard)
        }
    }

    #[track_caller]
    pub fn try_upgrade_for(
        guard: Self,
        timeout: Duration,
    ) -> Result<RwLockWriteGuard<'a, T>, Self> {
        Self::try_upgrade(guard).inspect_err(|_| advance_clock(timeout))
    }

    #[track_caller]
    pub fn try_upgrade_until(
        guard: Self,
        deadline: Instant,
    ) -> Result<RwLockWriteGuard<'a, T>, Self> {
        Self::try_upgrade_for(guard, deadline.compute_remaining_time())
    }

    #[track_caller]
    pub fn with_upgraded<R>(&mut self, action: impl FnOnce(&mut T) -> R) -> R {
        self.hold.acquire(&WriteKind::MODE, Blocking::Forever);
        let result = action(self.get_value_mut());
        self.hold.downgrade(&UpgradableKind::MODE);
        result
    }
}

impl Condvar {
    #[track_caller]
    pub fn notify_one(&self) -> bool {
        self.0.notify(false) > 0
    }

    #[track_caller]
    pub fn notify_all(&self) -> usize {
        self.0.notify(true)
    }

    #[track_caller]
    pub fn wait<T: ?Sized>(&self, guard: &mut MutexGuard<'_, T>) {
        self.0.wait(guard, None);
    }

    #[track_caller]
    pub fn wait_for<T: ?Sized>(
        &self,
        guard: &mut MutexGuard<'_, T>,
        timeout: Duration,
    ) -> WaitTimeoutResult {
        self.0.wait(guard, Some(timeout))
    }

    #[track_caller]
    pub fn wait_until<T: ?Sized>(
        &self,
        guard: &mut MutexGuard<'_, T>,
        deadline: Instant,
    ) -> WaitTimeoutResult {
        self.wait_for(guard, deadline.compute_remaining_time())
    }

    #[track_caller]
    pub fn wait_while<T: ?Sized>(
        &self,
        guard: &mut MutexGuard<'_, T>,
        condition: impl FnMut(&mut T) -> bool,
    ) {
        self.0.wait_while(guard, None, condition);
    }

    #[track_caller]
    pub fn wait_while_for<T: ?Sized>(
        &self,
        guard: &mut MutexGuard<'_, T>,
        condition: impl FnMut(&mut T) -> bool,
        timeout: Duration,
    ) -> WaitTimeoutResult {
        self.0.wait_while(guard, Some(timeout), condition)
    }

    #[track_caller]
    pub fn wait_while_until<T: ?Sized>(
        &self,
        guard: &mut MutexGuard<'_, T>,
        condition: impl FnMut(&mut T) -> bool,
        deadline: Instant,
    ) -> WaitTimeoutResult {
        self.wait_while_for(guard, condition, deadline.compute_remaining_time())
    }
}
