//! Jump physics. Heights are in subpixels, speeds in subpixels per tick, and accelerations in
//! subpixels per tick squared.

use std::ops::RangeInclusive;

use super::{Biome, Keys, Mode, TickContext};

/// The fixed-point scale, which avoids floating-point arithmetic.
const SUBPIXELS_PER_PIXEL: i32 = 256;

/// With `GRAVITY`, gives a held jump of 91 px and 60 ticks.
const TAKE_OFF_SPEED: i32 = 1_534;
const GRAVITY: i32 = 52;

const DIVE_SPEED: i32 = 5 * SUBPIXELS_PER_PIXEL;

const CLASSIC_SPEED: i32 = 4 * SUBPIXELS_PER_PIXEL;
const CLASSIC_MAX_HEIGHT: i32 = 100 * SUBPIXELS_PER_PIXEL;

/// Journey's jump rises steadily while the key is held, for a duration within this range. So every
/// realistic tap gives the same hop of 55 px, and a hold gives nearly twice that height.
const LIFT_TICKS: RangeInclusive<u8> = 12..=26;
const LIFT_SPEED: i32 = 1_075;
const LIFT_DRAG: i32 = 13;
const SPEED_AFTER_LIFT: i32 = 410;
/// Journey's terminal speed. It is low, so that a dive saves significant time.
const FALL_SPEED: i32 = 665;
const JOURNEY_DIVE_SPEED: i32 = 8 * SUBPIXELS_PER_PIXEL;
/// The terminal speed in the volcano biome above `UPDRAFT_MIN_HEIGHT`, about the height of a hop.
const UPDRAFT_FALL_SPEED: i32 = 240;
const UPDRAFT_MIN_HEIGHT: i32 = 58 * SUBPIXELS_PER_PIXEL;

/// The duration of Journey's hop.
pub(super) const HOP_TICKS: u64 = 49;
/// How long before an obstacle Journey's hop ideally starts.
pub(super) const HOP_LEAD_TICKS: u64 = 22;
/// How long before an obstacle Journey's full jump ideally starts.
pub(super) const JUMP_LEAD_TICKS: u64 = 36;

/// Returns the duration of Journey's full jump in `biome`.
pub(super) fn get_journey_jump_ticks(biome: Biome) -> u64 {
    if biome == Biome::Volcano { 108 } else { 81 }
}

/// Returns the duration of a full jump in Easy, Hard or Classic.
pub(super) fn get_full_jump_ticks(mode: Mode) -> u64 {
    if mode == Mode::Classic { 50 } else { 60 }
}

/// The dinosaur's vertical motion from take-off to landing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Jump {
    phase: JumpPhase,
    height: i32,
    speed: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum JumpPhase {
    /// Easy and Hard: a parabola.
    Arc,
    /// An accelerated fall, started by the duck key.
    Dive,
    /// Classic: constant speed up, then down, regardless of the keys.
    ConstantSpeed,
    /// Journey: the powered ascent, with its duration so far in ticks.
    Lift(u8),
    /// Journey: the rest of the jump after `Lift`, under gravity with a terminal speed.
    Ballistic,
}

impl Jump {
    /// Creates a jump at take-off, with the physics of `mode`.
    pub fn from_mode(mode: Mode) -> Self {
        match mode {
            Mode::Journey => Self { phase: JumpPhase::Lift(1), height: 0, speed: LIFT_SPEED },
            Mode::Easy | Mode::Hard => {
                Self { phase: JumpPhase::Arc, height: 0, speed: TAKE_OFF_SPEED }
            }
            Mode::Classic => {
                Self { phase: JumpPhase::ConstantSpeed, height: 0, speed: CLASSIC_SPEED }
            }
        }
    }

    /// Cancels any upward speed, and adds the downward dive speed of `mode`.
    pub fn start_dive(&mut self, mode: Mode) {
        self.phase = JumpPhase::Dive;
        self.speed =
            self.speed.min(0) - if mode == Mode::Journey { JOURNEY_DIVE_SPEED } else { DIVE_SPEED };
    }

    /// Returns the jump one tick later, or `None` if it has landed.
    pub fn advance_tick(mut self, keys: Keys, tick_context: TickContext) -> Option<Self> {
        self.height += self.speed;
        self.speed = match self.phase {
            JumpPhase::ConstantSpeed if self.height >= CLASSIC_MAX_HEIGHT => -CLASSIC_SPEED,
            JumpPhase::ConstantSpeed => self.speed,
            JumpPhase::Dive => self.speed - 3 * GRAVITY,
            // Releasing the key during the ascent doubles gravity, which makes a tap a hop.
            JumpPhase::Arc if self.speed > 0 && !keys.jump.is_down() => self.speed - 2 * GRAVITY,
            JumpPhase::Arc => self.speed - GRAVITY,
            JumpPhase::Lift(ticks) => {
                let max_ticks =
                    if keys.jump.is_down() { LIFT_TICKS.end() } else { LIFT_TICKS.start() };
                self.phase = if ticks < *max_ticks {
                    JumpPhase::Lift(ticks + 1)
                } else {
                    JumpPhase::Ballistic
                };
                if ticks < *max_ticks { self.speed - LIFT_DRAG } else { SPEED_AFTER_LIFT }
            }
            JumpPhase::Ballistic
                if self.height > UPDRAFT_MIN_HEIGHT
                    && tick_context.get_biome() == Biome::Volcano =>
            {
                (self.speed - GRAVITY).max(-UPDRAFT_FALL_SPEED)
            }
            JumpPhase::Ballistic => (self.speed - GRAVITY).max(-FALL_SPEED),
        };
        (self.height > 0).then_some(self)
    }

    /// Returns the height above the ground, rounded down.
    pub fn get_height_px(self) -> i32 {
        self.height / SUBPIXELS_PER_PIXEL
    }

    /// Returns the change in height during the next tick. It is negative while falling.
    pub fn compute_rise_px(self) -> i32 {
        (self.height + self.speed).max(0) / SUBPIXELS_PER_PIXEL - self.get_height_px()
    }
}
