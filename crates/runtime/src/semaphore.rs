//! A counting semaphore, on which an inbox's owner sleeps.
//!
//! crossbeam's `Select` could do that job, but it locks every channel twice for each message, and
//! wakes the receiver while it holds one of those locks. parking_lot's `Condvar` keeps its waiters
//! in a global table, which adds cache misses to each wake-up. Both cost the ring more CPU time.

use std::sync::{Condvar, Mutex};
use std::time::{Duration, Instant};

use super::precise_wait::wait_precisely;

/// How a send wakes the owner of an [`Inbox`](super::Inbox) that is blocked in `recv`. Only that
/// thread takes permits.
#[derive(Default)]
pub struct Semaphore {
    /// Never poisoned, since no code can panic while it holds the lock.
    state: Mutex<State>,
    permit_added: Condvar,
}

#[derive(Default)]
struct State {
    permit_count: u64,
    /// Whether the owner needs a notification. Each is a system call, even if no thread waits.
    is_owner_waiting: bool,
}

impl Semaphore {
    /// Adds a permit, and wakes the owner if it is waiting for one.
    pub(crate) fn add_permit(&self) {
        let mut state = self.state.lock().unwrap();
        state.permit_count += 1;
        if std::mem::take(&mut state.is_owner_waiting) {
            // Unlock first, so that the woken thread does not block on the lock.
            drop(state);
            self.permit_added.notify_one();
        }
    }

    /// Takes a permit. Blocks until there is one, or returns `false` once `deadline` has passed.
    pub(crate) fn take_permit(&self, deadline: Option<Instant>) -> bool {
        match deadline {
            Some(deadline) => {
                wait_precisely(deadline, |timeout| self.try_take_permit(Some(timeout)))
            }
            None => self.try_take_permit(None),
        }
    }

    /// Takes a permit, or returns `false` if there is none within `timeout`.
    fn try_take_permit(&self, timeout: Option<Duration>) -> bool {
        let should_wait = |state: &mut State| {
            state.is_owner_waiting = state.permit_count == 0;
            state.is_owner_waiting
        };
        let guard = self.state.lock().unwrap();
        let mut state = match timeout {
            Some(timeout) => {
                self.permit_added.wait_timeout_while(guard, timeout, should_wait).unwrap().0
            }
            None => self.permit_added.wait_while(guard, should_wait).unwrap(),
        };
        let has_permit = state.permit_count > 0;
        state.permit_count -= u64::from(has_permit);
        state.is_owner_waiting = false;
        has_permit
    }

    pub(crate) fn has_permit(&self) -> bool {
        self.state.lock().unwrap().permit_count > 0
    }
}
