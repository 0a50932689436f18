//! Computes the player's progress from any number of runs, in constant memory.
//!
//! A run's time is stored as the local clock showed it, and only its calendar date is used here. So
//! the length of a day, and the time zone that the file is read in, do not matter.

use jiff::SignedDuration;
use jiff::civil::{Date, DateTime};
use rules::{BIOME_TICKS, Biome, Mode};

use crate::model::{Progress, StoredRun, Timestamp};

/// A hundred years.
const MAX_STREAK_DAY_COUNT: usize = 36_525;
/// After a journey to the west, a stored date can be this far ahead of today. Time zones span 26
/// hours.
const MAX_FUTURE_DAY_COUNT: usize = 2;

pub(super) struct ProgressBuilder {
    today: Date,
    furthest_biome: Biome,
    /// Whether each date has a run, latest first. Today is at `MAX_FUTURE_DAY_COUNT`.
    played_dates: Vec<bool>,
}

impl ProgressBuilder {
    pub(super) fn new(today: Date) -> Self {
        Self {
            today,
            furthest_biome: Biome::Desert,
            played_dates: vec![false; MAX_STREAK_DAY_COUNT],
        }
    }

    /// Runs may be added in any order. One that spans midnight counts for both dates.
    pub(super) fn add_run(&mut self, run: StoredRun) {
        let duration_ms = run.duration.map_or(0, |duration| duration.ms);
        if run.mode == Mode::Journey {
            let last_tick =
                run.mode.count_ticks(duration_ms).min(Biome::Crystals as u64 * BIOME_TICKS);
            self.furthest_biome = self.furthest_biome.max(Biome::from_tick(last_tick));
        }
        let Some(end_time) = run.end_timestamp.and_then(convert_to_date_time) else { return };
        let start_time = end_time.saturating_sub(SignedDuration::from_millis(duration_ms as i64));
        for time in [start_time, end_time] {
            let age_days = self.today.duration_since(time.date()).as_hours() / 24;
            let index = MAX_FUTURE_DAY_COUNT.checked_add_signed(age_days as isize);
            if let Some(is_played) = index.and_then(|index| self.played_dates.get_mut(index)) {
                *is_played = true;
            }
        }
    }

    pub(super) fn into_progress(self) -> Progress {
        // A streak lasts until the end of the day after its last run.
        let latest_index =
            self.played_dates[..MAX_FUTURE_DAY_COUNT + 2].iter().position(|&is_played| is_played);
        let dates = latest_index.map_or(&[][..], |index| &self.played_dates[index..]);
        Progress {
            furthest_biome: self.furthest_biome,
            streak_day_count: dates.iter().take_while(|&&is_played| is_played).count(),
            has_played_today: latest_index.is_some_and(|index| index <= MAX_FUTURE_DAY_COUNT),
        }
    }
}

/// Returns `None` for a timestamp with no year.
fn convert_to_date_time(
    Timestamp { year, month, day, hour, minute, second }: Timestamp,
) -> Option<DateTime> {
    DateTime::new(year?, month, day, hour, minute, second, 0).ok()
}
