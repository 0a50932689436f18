//! Whether a run may go on the leaderboard.

use super::{InputAutomation, RoundSpec};

/// Whether a run may go on the leaderboard, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranking {
    /// The player had no assistance.
    Ranked,
    /// The autopilot pressed the keys.
    Autopilot,
    /// The round started in a selected biome, or was rewound.
    Practice,
    /// A thread was stalled or delayed, or the run was single-stepped.
    FaultInjected,
    /// The ticks were further apart than usual. The run is ranked only among other such runs.
    SlowMode,
}

/// The speed at which a run was played. Each has its own scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameSpeed {
    /// One tick per [`Mode::get_tick_ms`](crate::Mode::get_tick_ms).
    Normal,
    /// Two thirds of that rate.
    Slow,
}

impl GameSpeed {
    /// Both speeds, in declaration order.
    pub const ALL: [Self; 2] = [Self::Normal, Self::Slow];
}

impl Ranking {
    /// Returns the speed among whose scores the run is stored, or `None` if it is not stored.
    pub fn get_stored_speed(self) -> Option<GameSpeed> {
        match self {
            Self::Ranked => Some(GameSpeed::Normal),
            Self::SlowMode => Some(GameSpeed::Slow),
            Self::Autopilot | Self::Practice | Self::FaultInjected => None,
        }
    }
}

/// Assistance that changes a round's timing. The rules cannot observe it, so the caller reports it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Assistance {
    /// Whether slow mode was on when the round started.
    pub is_slow_mode: bool,
    /// Whether a fault was injected, or a single step taken, at any time in the round.
    pub has_injected_fault: bool,
}

/// Where several reasons apply, returns the first in the order of [`Ranking`]'s variants.
pub(crate) fn compute_ranking(
    spec: RoundSpec,
    automation: &InputAutomation,
    assistance: Assistance,
) -> Ranking {
    match assistance {
        _ if automation.autopilot.is_some() => Ranking::Autopilot,
        _ if spec.is_practice() => Ranking::Practice,
        Assistance { has_injected_fault: true, .. } => Ranking::FaultInjected,
        Assistance { is_slow_mode: true, .. } => Ranking::SlowMode,
        _ => Ranking::Ranked,
    }
}
