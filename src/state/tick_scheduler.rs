//! Decides when the director starts a tick: one for each timer event, and never two in flight.
//!
//! A key press need not wait for the next timer event. Its tick starts early, and that event is
//! skipped when it arrives. At most one tick can be early, so keys cannot speed the game up.

use std::time::Instant;

use crate::messages::{RedrawRequest, TimerEvent, TimerInterval};

/// What triggers a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TickMode {
    /// Timer events from the clock thread.
    Clock,
    /// Each tick starts as soon as the previous one finishes.
    Unthrottled,
}

/// Whether the ticks are behind the timer, in sync with it or ahead of it.
#[derive(Clone, Copy)]
enum TimerLag {
    NoEventYet,
    /// This event has no tick yet. Earlier ones are skipped, to avoid a catch-up burst.
    Behind(TimerEvent),
    InSync(TimerEvent),
    /// A key press started the next event's tick early.
    Ahead,
}

/// The state machine that converts timer events and key presses into tick starts.
pub struct TickScheduler {
    /// Whether a tick needs a timer event to start.
    pub tick_mode: TickMode,
    timer_interval: TimerInterval,
    timer_lag: TimerLag,
    /// When the first key that is queued for the next tick was pressed.
    key_press_time: Option<Instant>,
    /// `Some` while a tick is in flight: the request to send to render when it finishes.
    in_flight_redraw: Option<RedrawRequest>,
}

impl TickScheduler {
    /// Creates a scheduler whose timer is stopped.
    pub fn new(tick_mode: TickMode) -> Self {
        let (timer_interval, timer_lag) = (TimerInterval::Stopped, TimerLag::NoEventYet);
        Self { tick_mode, timer_interval, timer_lag, key_press_time: None, in_flight_redraw: None }
    }

    /// Records the timer's new `interval`, and discards any pending timer event or key press time.
    pub fn set_timer_interval(&mut self, interval: TimerInterval) {
        (self.timer_interval, self.timer_lag, self.key_press_time) =
            (interval, TimerLag::NoEventYet, None);
    }

    /// Makes a tick due, unless the timer is stopped or the tick for `event` started early.
    pub fn handle_timer_event(&mut self, event: TimerEvent) {
        self.timer_lag = match self.timer_lag {
            // The event was already queued when the timer was stopped.
            lag if self.timer_interval == TimerInterval::Stopped => lag,
            TimerLag::Ahead => TimerLag::InSync(event),
            _ => TimerLag::Behind(event),
        };
    }

    /// Requests an early tick. Of several presses before a tick, the first `press_time` is kept.
    pub fn record_key_press(&mut self, press_time: Instant) {
        self.key_press_time.get_or_insert(press_time);
    }

    /// Makes one tick due at `now`, even if the timer is stopped.
    pub fn request_single_step(&mut self, now: Instant) {
        self.timer_lag = TimerLag::Behind(TimerEvent::from_deadline(now));
    }

    /// If a tick is due and none is in flight, marks it as in flight and returns its timer event.
    pub fn start_tick(&mut self, now: Instant) -> Option<TimerEvent> {
        let is_running = self.timer_interval != TimerInterval::Stopped;
        let event;
        (event, self.timer_lag) = match self.timer_lag {
            _ if self.in_flight_redraw.is_some() => return None,
            TimerLag::Behind(event) => (event, TimerLag::InSync(event)),
            // An early tick keeps its scheduled deadline, so the scenery scrolls smoothly.
            TimerLag::InSync(last_event) if is_running && self.key_press_time.is_some() => {
                (last_event.get_next_event(), TimerLag::Ahead)
            }
            lag if is_running && self.tick_mode == TickMode::Unthrottled => {
                (TimerEvent::from_deadline(now), lag)
            }
            _ => return None,
        };
        self.in_flight_redraw = Some(RedrawRequest { key_press_time: self.key_press_time.take() });
        Some(event)
    }

    /// Ends the tick in flight. Returns a request if it had a key press or the timer is stopped.
    pub fn finish_tick(&mut self) -> Option<RedrawRequest> {
        self.in_flight_redraw.take().filter(|request| {
            request.key_press_time.is_some() || self.timer_interval == TimerInterval::Stopped
        })
    }
}
