//! Evenly spaced deadlines.

use std::time::{Duration, Instant};

/// Computes each deadline from the previous one, not from the current time, so it does not drift.
#[derive(Clone, Copy, Debug)]
pub struct Interval {
    /// The earliest deadline that has not been returned or skipped.
    pub next_deadline: Instant,
    /// The time between two deadlines. It must not be zero.
    pub period: Duration,
}

impl Interval {
    /// Creates an interval whose first deadline is now.
    pub fn from_period(period: Duration) -> Self {
        Self { next_deadline: Instant::now(), period }
    }

    /// Returns the latest deadline at or before `now`, and advances to the one after it. Call it
    /// once `next_deadline` has passed. Missed deadlines are skipped, to avoid a catch-up burst.
    pub fn advance_deadline(&mut self, now: Instant) -> Instant {
        let missed_count =
            now.duration_since(self.next_deadline).as_nanos() / self.period.as_nanos();
        let deadline = self.next_deadline + self.period * missed_count as u32;
        self.next_deadline = deadline + self.period;
        deadline
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn interval_skips_missed_deadlines_without_drift() {
        let mut interval = Interval::from_period(Duration::from_millis(10));
        let start = interval.next_deadline;
        let instant_at = |ms| start + Duration::from_millis(ms);
        assert_eq!(interval.advance_deadline(instant_at(3)), instant_at(0));
        assert_eq!(interval.next_deadline, instant_at(10));
        assert_eq!(interval.advance_deadline(instant_at(10_004)), instant_at(10_000));
        assert_eq!(interval.next_deadline, instant_at(10_010));
    }
}
