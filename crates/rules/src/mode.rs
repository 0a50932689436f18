//! The game modes and their speeds. All except Journey are replicas, whose behavior is frozen.

use std::str::FromStr;

use super::LaneId;
use super::biome::{compute_journey_distance, compute_journey_speed};

/// Selects the course generator, the jump physics, the speeds and the tick interval.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    /// Five biomes, four moves and eggs.
    Journey,
    /// The speed increases from 3 to 9 pixels per tick.
    Easy,
    /// The speed increases from 6 to 12 pixels per tick.
    Hard,
    /// The Java original: 20 ms ticks, a constant speed, and no ducking.
    Classic,
}

/// In Easy and Hard, the speed increases by 1 after 7 s, and then every 13 s.
const FIRST_SPEED_UP_TICKS: u64 = 700;
const SPEED_UP_INTERVAL_TICKS: u64 = 1_300;

impl Mode {
    /// Every mode, in declaration order.
    pub const ALL: [Self; 4] = [Self::Journey, Self::Easy, Self::Hard, Self::Classic];

    /// Returns the lowercase name, as `--mode` accepts it.
    pub fn get_name(self) -> &'static str {
        match self {
            Self::Journey => "journey",
            Self::Easy => "easy",
            Self::Hard => "hard",
            Self::Classic => "classic",
        }
    }

    /// Returns the uppercase initial that starts a course code.
    pub fn get_letter(self) -> char {
        char::from(self.get_name().as_bytes()[0]).to_ascii_uppercase()
    }

    /// Returns the mode whose initial is `letter`, ignoring case, or `None` if there is none.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|mode| mode.get_letter().eq_ignore_ascii_case(&letter))
    }

    /// Returns whether runs of this mode can be saved and raced as ghosts.
    pub fn has_ghosts(self) -> bool {
        self != Self::Classic
    }

    /// Yields the lanes that this mode uses. The others receive no ticks, so their threads stay
    /// blocked.
    pub fn iter_lanes(self) -> impl Iterator<Item = LaneId> {
        LaneId::iter_all().filter(move |lane| lane.get_config().modes.contains(&self))
    }

    /// Returns the simulated duration of one tick.
    pub fn get_tick_ms(self) -> u64 {
        match self {
            Self::Journey | Self::Easy | Self::Hard => 10,
            Self::Classic => 20,
        }
    }

    /// Converts `ms` to ticks, rounding down.
    pub fn count_ticks(self, ms: u64) -> u64 {
        ms / self.get_tick_ms()
    }

    /// Returns the initial and maximum speeds in pixels per tick, or `None` for Journey, whose
    /// speed depends on the biome.
    fn get_speed_range(self) -> Option<(u64, u64)> {
        match self {
            Self::Journey => None,
            Self::Easy => Some((3, 9)),
            Self::Hard => Some((6, 12)),
            Self::Classic => Some((4, 4)),
        }
    }

    /// Yields each tick after which the speed increases by 1. It is empty for Journey and Classic.
    pub fn iter_speed_up_ticks(self) -> impl Iterator<Item = u64> {
        let (initial_speed, max_speed) = self.get_speed_range().unwrap_or_default();
        (0..max_speed - initial_speed)
            .map(|index| FIRST_SPEED_UP_TICKS + index * SPEED_UP_INTERVAL_TICKS)
    }

    /// Returns the pixels that the ground moves during `tick`.
    pub fn get_speed(self, tick: u64) -> i32 {
        let Some((initial_speed, _)) = self.get_speed_range() else {
            return compute_journey_speed(tick) as i32;
        };
        initial_speed as i32
            + self.iter_speed_up_ticks().filter(|&speed_up_tick| tick > speed_up_tick).count()
                as i32
    }

    /// Returns the total pixels that the ground has moved by the end of `tick`.
    pub fn compute_distance(self, tick: u64) -> u64 {
        let Some((initial_speed, _)) = self.get_speed_range() else {
            return compute_journey_distance(tick);
        };
        initial_speed * tick
            + self
                .iter_speed_up_ticks()
                .map(|speed_up_tick| tick.saturating_sub(speed_up_tick))
                .sum::<u64>()
    }
}

impl FromStr for Mode {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mode = Self::ALL.into_iter().find(|mode| mode.get_name().eq_ignore_ascii_case(text));
        mode.ok_or("the mode must be journey, easy, hard or classic")
    }
}
