//! Frame pacing. The caller passes the time in and nothing here reads a clock, so it can be tested
//! against a simulated display.
//!
//! A display that queues frames shows one per refresh. Each excess frame stays in that queue and
//! delays all later frames, and a timer at the display's own rate never drains it.

use std::ops::Range;
use std::time::{Duration, Instant};

use runtime::Interval;

const MAX_QUEUED_FRAMES: u32 = 3;

/// How the display handles a new frame while the previous frame is still pending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PresentMode {
    /// The new frame replaces the pending one, so a redraw request is served immediately.
    Mailbox,
    /// The new frame is queued behind the pending one. An early frame would be displayed no sooner
    /// than the next scheduled frame.
    Fifo,
}

/// Whether a later frame could differ from the last frame without a redraw request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnimationState {
    /// A frame is due in every slot.
    Animating,
    /// No frame is due until a redraw is requested.
    Idle,
}

/// Schedules frames in slots, one per display refresh.
#[derive(Debug)]
pub struct Pacer {
    present_mode: PresentMode,
    /// `next_deadline` is the first slot that no frame has used.
    interval: Interval,
    animation_state: AnimationState,
    /// The time of the oldest redraw request that no frame has served.
    redraw_request_time: Option<Instant>,
    was_last_frame_delayed: bool,
    /// The start time of the last frame that used a slot.
    last_slot_frame_time: Instant,
}

impl Pacer {
    /// Creates an idle pacer whose first slot is at `now`.
    pub fn new(present_mode: PresentMode, now: Instant) -> Self {
        let interval = Interval { next_deadline: now, period: Duration::ZERO };
        Self {
            present_mode,
            interval,
            animation_state: AnimationState::Idle,
            redraw_request_time: None,
            was_last_frame_delayed: false,
            last_slot_frame_time: now,
        }
    }

    /// Requests a frame. Requests made before the next [`Self::record_frame`] are coalesced.
    pub fn request_redraw(&mut self, now: Instant) {
        self.redraw_request_time.get_or_insert(now);
    }

    /// Returns the state last passed to [`Self::record_frame`], or `Idle` before the first frame.
    pub fn get_animation_state(&self) -> AnimationState {
        self.animation_state
    }

    /// Returns when the next frame is due, which may be in the past. Returns `None` while idle with
    /// no pending redraw request.
    pub fn get_next_frame_time(&self) -> Option<Instant> {
        match (self.redraw_request_time, self.present_mode, self.animation_state) {
            (None, _, AnimationState::Idle) => None,
            (Some(request_time), PresentMode::Mailbox, _) => Some(request_time),
            _ => Some(self.interval.next_deadline),
        }
    }

    /// Returns the start of the slot that a frame drawn at `now` is for, or `None` if it is not
    /// part of an animation or is between two slots.
    pub fn find_due_slot(&self, now: Instant) -> Option<Instant> {
        let deadline = self.interval.next_deadline;
        (self.animation_state == AnimationState::Animating && deadline <= now).then_some(deadline)
    }

    /// Returns the time that a frame drawn at `now` should depict.
    ///
    /// A requested frame between two slots reuses the last slot's time. The scenery therefore
    /// scrolls in equal steps, and the damage is small enough that the frame is presented sooner.
    pub fn get_presentation_time(&self, now: Instant) -> Instant {
        if self.is_between_slots(now) { self.last_slot_frame_time } else { now }
    }

    fn is_between_slots(&self, now: Instant) -> bool {
        (self.present_mode, self.animation_state)
            == (PresentMode::Mailbox, AnimationState::Animating)
            && now < self.interval.next_deadline
    }

    /// Clears the redraw request and schedules the next slot. `frame` spans from the start of
    /// drawing to the end of presenting. `animation_state` applies after this frame.
    ///
    /// Panics if `refresh_period` is zero.
    pub fn record_frame(
        &mut self,
        frame: Range<Instant>,
        refresh_period: Duration,
        animation_state: AnimationState,
    ) {
        let now = frame.start;
        let period = match self.present_mode {
            PresentMode::Mailbox => refresh_period,
            // Clocks drift, and 59.94 Hz is often reported as 60. At 0.25% below the refresh rate
            // the queue always drains, at the cost of one repeated frame in 400.
            PresentMode::Fifo => refresh_period + refresh_period / 400,
        };
        if self.is_between_slots(now) && self.interval.period == period {
            (self.animation_state, self.redraw_request_time) = (animation_state, None);
            return;
        }
        self.last_slot_frame_time = now;
        let is_consecutive =
            self.animation_state == AnimationState::Animating && self.interval.next_deadline <= now;
        if !is_consecutive || self.interval.period != period {
            self.interval = Interval { next_deadline: now, period };
        }
        self.interval.advance_deadline(now);

        // A long frame means that the display missed refreshes and its queue is full, so wait for
        // it to drain. Consecutive long frames only indicate a slow machine.
        let is_delayed =
            self.present_mode == PresentMode::Fifo && frame.end - now > refresh_period * 3 / 2;
        if is_delayed && !self.was_last_frame_delayed {
            self.interval.next_deadline = frame.end + refresh_period * MAX_QUEUED_FRAMES;
        }
        self.was_last_frame_delayed = is_delayed;
        (self.animation_state, self.redraw_request_time) = (animation_state, None);
    }
}
