//! Idle detection. An open audio stream prevents system sleep, so the music stops when input does.

use std::time::{Duration, Instant};

/// The time without input after which the menu music pauses.
const IDLE_TIMEOUT: Duration = Duration::from_mins(3);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum IdleState {
    /// No event has supplied the current time yet.
    Initial,
    Active {
        idle_deadline: Instant,
    },
    Idle,
    /// Another window has the focus.
    Unfocused,
}

impl IdleState {
    /// Returns the `Active` state, with the idle timeout starting at `now`.
    pub(crate) fn from_activity(now: Instant) -> Self {
        Self::Active { idle_deadline: now + IDLE_TIMEOUT }
    }

    /// Returns when the idle timeout expires, or `None` unless the state is `Active`.
    pub(crate) fn get_deadline(self) -> Option<Instant> {
        if let Self::Active { idle_deadline } = self { Some(idle_deadline) } else { None }
    }

    /// Starts the idle timeout on the first call, and enters `Idle` once `now` reaches the
    /// deadline.
    pub(crate) fn advance_time(&mut self, now: Instant) {
        match *self {
            Self::Initial => *self = Self::from_activity(now),
            Self::Active { idle_deadline } if now >= idle_deadline => *self = Self::Idle,
            _ => {}
        }
    }
}
