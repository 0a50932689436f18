//! `std::time`, with a virtual clock. Reading it, sleeping and timing out all advance it.

pub use ::std::time::*;

use ::std::ops::{Add, AddAssign, Sub, SubAssign};

use crate::executor::with_model;

/// Far from 0, so that a duration can be subtracted from the first instant.
const START_TIME: Duration = Duration::from_hours(24 * 365);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Instant(Duration);

pub(crate) fn advance_clock(duration: Duration) {
    with_model(|model| {
        let elapsed = &mut model.get_current_thread().clock.elapsed_nanoseconds;
        *elapsed = elapsed.saturating_add(duration.as_nanos().try_into().unwrap_or(u64::MAX));
    });
}

impl Instant {
    /// A thread can be delayed for any time, so each call advances the clock twice as far as its
    /// previous one, from 1 µs to over an hour. A loop with a deadline then gives up quickly.
    pub fn now() -> Self {
        let read_count = with_model(|model| {
            let thread = model.get_current_thread();
            thread.clock_read_count += 1;
            thread.clock_read_count
        });
        advance_clock(Duration::from_micros(1 << (read_count - 1).min(32)));
        Self::read_clock()
    }

    fn read_clock() -> Self {
        Self(
            START_TIME
                + Duration::from_nanos(with_model(|model| {
                    model.get_current_thread().clock.elapsed_nanoseconds
                })),
        )
    }

    /// Returns the time until this deadline, without advancing the clock.
    pub(crate) fn compute_remaining_time(self) -> Duration {
        self - Self::read_clock()
    }

    pub fn elapsed(&self) -> Duration {
        Self::now() - *self
    }

    pub fn duration_since(&self, earlier: Self) -> Duration {
        *self - earlier
    }

    pub fn saturating_duration_since(&self, earlier: Self) -> Duration {
        *self - earlier
    }

    pub fn checked_duration_since(&self, earlier: Self) -> Option<Duration> {
        self.0.checked_sub(earlier.0)
    }

    pub fn checked_add(&self, duration: Duration) -> Option<Self> {
        self.0.checked_add(duration).map(Self)
    }

    pub fn checked_sub(&self, duration: Duration) -> Option<Self> {
        self.0.checked_sub(duration).map(Self)
    }
}

impl Add<Duration> for Instant {
    type Output = Self;

    fn add(self, duration: Duration) -> Self {
        Self(self.0 + duration)
    }
}

impl Sub<Duration> for Instant {
    type Output = Self;

    fn sub(self, duration: Duration) -> Self {
        Self(self.0 - duration)
    }
}

impl Sub for Instant {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}

impl AddAssign<Duration> for Instant {
    fn add_assign(&mut self, duration: Duration) {
        self.0 += duration;
    }
}

impl SubAssign<Duration> for Instant {
    fn sub_assign(&mut self, duration: Duration) {
        self.0 -= duration;
    }
}
