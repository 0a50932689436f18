//! The simulation's time step, and the round that it belongs to.

use std::sync::Arc;

use super::pose::NOSE_X;
use super::{Checkpoint, Keys, Mode, Obstacle, Ranking};

/// Numbers the rounds since the program started, so that a receiver can detect a stale message.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct RoundId(pub u64);

impl RoundId {
    /// Returns the ID of the following round.
    pub fn get_next_id(self) -> Self {
        Self(self.0 + 1)
    }
}

/// Identifies one tick of one round. Every message derived from a tick carries a copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TickContext {
    /// The round that the tick belongs to.
    pub round_id: RoundId,
    /// The round's mode.
    pub mode: Mode,
    /// The round's ranking when the tick was created.
    pub ranking: Ranking,
    /// Counts from 1.
    pub tick: u64,
    /// Pixels that the ground moves in this tick.
    pub speed: i32,
    /// Total pixels that the ground has moved by the end of this tick, so a receiver may skip
    /// ticks.
    pub distance: u64,
}

impl TickContext {
    /// Returns the current x of the ground position that the dinosaur's nose reaches after
    /// `distance` pixels. The result is clamped to within 100,000 pixels of the nose.
    pub fn compute_screen_x(self, distance: u64) -> i32 {
        let offset = i128::from(distance) - i128::from(self.distance);
        NOSE_X + offset.clamp(-100_000, 100_000) as i32
    }

    /// Returns the simulated time from the start of the round to the end of this tick.
    pub fn get_elapsed_ms(self) -> u64 {
        self.tick * self.mode.get_tick_ms()
    }
}

/// The input that the dinosaur and each lane need to advance by one tick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tick {
    /// The tick's number, round and speed.
    pub tick_context: TickContext,
    /// The combined input of the player, the script and the autopilot.
    pub keys: Keys,
    /// The obstacles of all lanes that spawn on this tick, positioned before this tick's movement.
    pub spawns: Vec<Obstacle>,
    /// The egg collected on the previous tick. This is the only way its lane learns to remove it.
    pub collected_egg: Option<Obstacle>,
    /// Set on the first tick of a round that does not start from tick 1.
    pub checkpoint: Option<Arc<Checkpoint>>,
}

impl Tick {
    /// Creates a tick with no spawn, collected egg or checkpoint.
    pub fn from_keys(tick_context: TickContext, keys: Keys) -> Self {
        Self { tick_context, keys, spawns: Vec::new(), collected_egg: None, checkpoint: None }
    }
}

/// An event that has a sound effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// The dinosaur took off.
    Jump,
    /// The dinosaur landed.
    Land,
    /// The dinosaur hit an obstacle.
    Hit,
    /// The score reached a milestone.
    Milestone,
    /// The score exceeded the stored high score.
    Record,
    /// The dinosaur collected an egg. Holds the [streak's level](crate::EggStats::get_streak_level).
    Egg(u8),
    /// The dinosaur missed an egg, which ended a streak.
    StreakBroken,
    /// An obstacle requires a full jump in one reaction time.
    WarnJump,
    /// An obstacle requires a hop in one reaction time.
    WarnHop,
    /// An obstacle requires a duck in one reaction time.
    WarnDuck,
    /// The player operated a menu.
    Click,
    /// A countdown shows its next number.
    Countdown,
}

/// State that is reset for each new round, and that messages of an earlier round cannot access.
#[derive(Debug, Default)]
pub struct PerRound<T> {
    round: RoundId,
    state: T,
}

impl<T: Default> PerRound<T> {
    /// Returns the state for `round`, after resetting it if `round` is newer than any before.
    /// Returns `None` if `round` is stale.
    pub fn get_or_reset(&mut self, round: RoundId) -> Option<&mut T> {
        if round > self.round {
            *self = Self { round, state: T::default() };
        }
        (round == self.round).then_some(&mut self.state)
    }
}
