//! Journey's biomes. Each lasts one minute, and the sequence repeats.

use super::{Mode, TickContext};

/// The duration of each biome: one minute.
pub const BIOME_TICKS: u64 = 6_000;

/// The ground speed of each biome in pixels per tick: in the first cycle, then in all later ones.
const BIOME_SPEEDS: [[u64; Biome::ALL.len()]; 2] = [[5, 6, 9, 8, 9], [10, 10, 12, 10, 10]];

/// A section of Journey, with its own scenery, ground speed and obstacle patterns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Biome {
    /// Birds move faster than the ground. This is the only biome of the other modes.
    #[default]
    Desert,
    /// Long roofs of wasps block full jumps, so stones require hops.
    Forest,
    /// The ground is faster, and tunnels require a long duck.
    Glacier,
    /// An updraft makes a full jump last longer.
    Volcano,
    /// Spires grow to their full height just before they arrive.
    Crystals,
}

impl Biome {
    /// Every biome, in the order that Journey enters them.
    pub const ALL: [Self; 5] =
        [Self::Desert, Self::Forest, Self::Glacier, Self::Volcano, Self::Crystals];

    /// Returns the lowercase name, as `--practice` accepts it.
    pub fn get_name(self) -> &'static str {
        ["desert", "forest", "glacier", "volcano", "crystal-valley"][self as usize]
    }

    /// Returns Journey's biome on `tick`.
    pub fn from_tick(tick: u64) -> Self {
        Self::ALL[(tick / BIOME_TICKS) as usize % Self::ALL.len()]
    }
}

impl TickContext {
    /// Returns this tick's biome, which is [`Biome::Desert`] in every mode except Journey.
    pub fn get_biome(self) -> Biome {
        if self.mode == Mode::Journey { Biome::from_tick(self.tick) } else { Biome::Desert }
    }

    /// Returns the new biome if Journey changes biome on this tick, and otherwise `None`.
    pub fn get_entered_biome(self) -> Option<Biome> {
        (self.mode == Mode::Journey && self.tick.is_multiple_of(BIOME_TICKS))
            .then(|| self.get_biome())
    }
}

/// Returns the pixels that the ground moves during `tick`. Tick 0 counts as tick 1.
pub(super) fn compute_journey_speed(tick: u64) -> u64 {
    compute_journey_distance(tick.max(1)) - compute_journey_distance(tick.max(1) - 1)
}

/// Returns the total pixels that the ground has moved by the end of `tick`.
pub(super) fn compute_journey_distance(tick: u64) -> u64 {
    const CYCLE_TICKS: u64 = BIOME_TICKS * Biome::ALL.len() as u64;
    let distance_in_cycle = |speeds: &[u64], ticks: u64| -> u64 {
        let ticks_in_biome = |index| ticks.saturating_sub(index * BIOME_TICKS).min(BIOME_TICKS);
        (0..).zip(speeds).map(|(index, speed)| speed * ticks_in_biome(index)).sum()
    };
    let later_ticks = tick.saturating_sub(CYCLE_TICKS);
    distance_in_cycle(&BIOME_SPEEDS[0], tick)
        + distance_in_cycle(&BIOME_SPEEDS[1], CYCLE_TICKS) * (later_ticks / CYCLE_TICKS)
        + distance_in_cycle(&BIOME_SPEEDS[1], later_ticks % CYCLE_TICKS)
}
