//! The director's messages about ticks and rounds.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rules::{Ghost, TickContext};

/// To the clock: how often to send a timer event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimerInterval {
    /// Once immediately, and then once per this period.
    Periodic(Duration),
    /// No events, as during a pause.
    Stopped,
}

/// From the clock: a tick is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimerEvent {
    /// When the tick was due, which may be earlier than when the event was sent.
    pub deadline: Instant,
    /// The time from `deadline` to the next deadline.
    pub period: Duration,
}

impl TimerEvent {
    /// Creates an event with a 10 ms period, for a tick that the clock did not trigger.
    pub fn from_deadline(deadline: Instant) -> Self {
        Self { deadline, period: Duration::from_millis(10) }
    }

    /// Returns the event that is due one period later.
    pub fn get_next_event(self) -> Self {
        Self { deadline: self.deadline + self.period, ..self }
    }
}

/// To the ghost thread: the current tick, and the entire run to replay.
pub(crate) struct GhostTick {
    pub tick_context: TickContext,
    pub ghost: Arc<Ghost>,
}

/// To render: a tick has finished that should be drawn before the next scheduled frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RedrawRequest {
    /// When the tick's first key was pressed. `None` for the last tick before a pause.
    pub key_press_time: Option<Instant>,
}
