//! The condition variable that the facades of `std` and `parking_lot` both wrap.

use std::time::Duration;

use super::guard::{Guard, GuardKind, MutexKind};
use super::std::time::advance_clock;
use crate::executor::{Handle, perform, perform_at, with_model};
use crate::model::ObjectId;
use crate::model::condvar::{Enqueue, Notify, WaitQueue, Wake};
use crate::operation::Blocking;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaitTimeoutResult(bool);

impl WaitTimeoutResult {
    pub fn timed_out(&self) -> bool {
        self.0
    }
}

pub(super) struct RawCondvar {
    handle: Handle,
    may_wake_spuriously: bool,
}

impl RawCondvar {
    #[track_caller]
    pub(super) const fn new(may_wake_spuriously: bool) -> Self {
        Self { handle: Handle::new(), may_wake_spuriously }
    }

    fn get_id(&self) -> ObjectId {
        self.handle.get_id::<WaitQueue>(|_| {})
    }

    pub(super) fn set_name(&self, name: &'static str) {
        let id = self.get_id();
        with_model(|model| model.objects.set_name(id, name));
    }

    #[track_caller]
    pub(super) fn notify(&self, wakes_all: bool) -> usize {
        perform(&Notify { condvar: self.get_id(), wakes_all })
    }

    #[track_caller]
    pub(super) fn wait<T: ?Sized>(
        &self,
        guard: &mut Guard<MutexKind, T>,
        timeout: Option<Duration>,
    ) -> WaitTimeoutResult {
        let (condvar, may_wake_spuriously) = (self.get_id(), self.may_wake_spuriously);
        let is_enqueued = perform(&Enqueue { condvar, may_wake_spuriously });
        let wake = Wake(condvar, timeout.map_or(Blocking::Forever, Blocking::from_timeout));
        let location = std::panic::Location::caller();
        let has_timed_out = guard
            .hold
            .unlock_during(&MutexKind::MODE, || is_enqueued && !perform_at(location, &wake));
        timeout.filter(|_| has_timed_out).inspect(|&timeout| advance_clock(timeout));
        guard.trace_value();
        WaitTimeoutResult(has_timed_out)
    }

    /// Waits until `condition` is false, or until one wait has timed out.
    #[track_caller]
    pub(super) fn wait_while<T: ?Sized>(
        &self,
        guard: &mut Guard<MutexKind, T>,
        timeout: Option<Duration>,
        mut condition: impl FnMut(&mut T) -> bool,
    ) -> WaitTimeoutResult {
        let mut result = WaitTimeoutResult(false);
        while condition(guard) {
            if result.timed_out() {
                return result;
            }
            result = self.wait(guard, timeout);
        }
        WaitTimeoutResult(false)
    }
}

/// Defines a public `Condvar` around [`RawCondvar`], with what both have in common.
macro_rules! define_condvar {
    (may_wake_spuriously: $may_wake_spuriously:literal) => {
        pub struct Condvar(RawCondvar);

        impl Condvar {
            #[track_caller]
            pub const fn new() -> Self {
                Self(RawCondvar::new($may_wake_spuriously))
            }
        }

        impl Default for Condvar {
            #[track_caller]
            fn default() -> Self {
                Self::new()
            }
        }

        impl std::fmt::Debug for Condvar {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.debug_struct("Condvar").finish_non_exhaustive()
            }
        }

        impl $crate::Named for Condvar {
            fn with_name(self, name: &'static str) -> Self {
                self.0.set_name(name);
                self
            }
        }
    };
}

pub(super) use define_condvar;
