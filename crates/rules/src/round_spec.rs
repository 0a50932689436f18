//! What identifies a round: its course, and where on the course it starts.

use super::{BIOME_TICKS, Biome, CourseCode, CourseOrigin, Mode, Ranking, RoundId, TickContext};

/// Identifies a round and its course.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoundSpec {
    /// Distinguishes this round's messages from those of earlier rounds.
    pub id: RoundId,
    /// With `seed`, determines the course.
    pub mode: Mode,
    /// The seed of the course generator's RNG.
    pub seed: u64,
    /// How `seed` was selected.
    pub origin: CourseOrigin,
    /// [`Round`](crate::Round) recomputes it from its other fields, automation and assistance.
    pub ranking: Ranking,
    /// If set, the run starts on entering this biome of Journey, with no points.
    pub practice_biome: Option<Biome>,
    /// If set, the round continues an earlier round's run from the end of this tick.
    pub rewind_tick: Option<u64>,
}

impl RoundSpec {
    /// Returns the spec of a ranked round with ID 1 and a chosen `seed`.
    pub fn from_mode_and_seed(mode: Mode, seed: u64) -> Self {
        Self {
            id: RoundId(1),
            mode,
            seed,
            origin: CourseOrigin::Chosen,
            ranking: Ranking::Ranked,
            practice_biome: None,
            rewind_tick: None,
        }
    }

    /// Returns the code that reproduces this round's course.
    pub fn get_course(self) -> CourseCode {
        CourseCode { mode: self.mode, seed: self.seed }
    }

    /// Returns whether the round starts in a selected biome or was rewound.
    pub fn is_practice(self) -> bool {
        self.practice_biome.is_some() || self.rewind_tick.is_some()
    }

    /// Returns the number of the round's first tick.
    pub fn get_first_tick(self) -> u64 {
        let biome_tick = self.practice_biome.map_or(0, |biome| biome as u64 * BIOME_TICKS);
        self.rewind_tick.map_or(biome_tick.max(1), |tick| tick + 1)
    }

    /// Returns the context of the round's `tick`.
    pub fn create_tick_context(self, tick: u64) -> TickContext {
        let Self { id: round_id, mode, ranking, .. } = self;
        let (speed, distance) = (mode.get_speed(tick), mode.compute_distance(tick));
        TickContext { round_id, mode, ranking, tick, speed, distance }
    }
}
