//! The background's state: the scroll offset of each layer, the biome and the time of day.

use std::ops::Range;

use super::{BIOME_TICKS, Biome, Mode, TickContext, WIDTH};

const DAY_TICKS: u64 = 4_000;
const NIGHT_TICKS: u64 = 2_500;
const TICKS_PER_DARKNESS_LEVEL: u64 = 8;

/// Every second biome has a night, which ends before the transition to the next biome starts.
const JOURNEY_NIGHT_TICKS: Range<u64> = BIOME_TICKS + 3_000..BIOME_TICKS + 5_700;
/// The scenery transition extends this long on each side of a biome boundary.
const TRANSITION_TICKS: u64 = 160;

/// The scroll state of a background layer that repeats every [`WIDTH`] pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scroll {
    /// The distance scrolled modulo the layer's width, in subpixels.
    pub offset: i32,
    /// In subpixels per tick.
    pub speed: i32,
}

impl Scroll {
    /// The fixed-point scale of `offset` and `speed`.
    pub const SUBPIXELS_PER_PIXEL: i32 = 16;

    /// `parallax_sixteenths` is the layer's speed in 16ths of the ground speed.
    fn from_tick_context(tick_context: TickContext, parallax_sixteenths: i32) -> Self {
        let distance = tick_context.distance * parallax_sixteenths as u64;
        let offset = (distance % (WIDTH * Self::SUBPIXELS_PER_PIXEL) as u64) as i32;
        Self { offset, speed: tick_context.speed * parallax_sixteenths }
    }
}

/// The background on one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scenery {
    /// Scrolls at the ground speed.
    pub ground: Scroll,
    /// Scrolls at 3/8 of the ground speed.
    pub dunes: Scroll,
    /// Scrolls at 1/4 of the ground speed.
    pub clouds: Scroll,
    /// Scrolls at 1/8 of the ground speed.
    pub mountains: Scroll,
    /// From 0 by day to [`Scenery::MAX_DARKNESS`].
    pub darkness: u32,
    /// The biome that the dinosaur is in.
    pub biome: Biome,
    /// Set only during a transition between two biomes.
    pub boundary: Option<BiomeBoundary>,
}

/// The transition between two of Journey's biomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BiomeBoundary {
    /// The biome to the left of `x`.
    pub from: Biome,
    /// The biome to the right of `x`.
    pub to: Biome,
    /// The boundary's position on the ground, in playfield pixels. It may be off screen.
    pub x: i32,
    /// From 0 to 256. It is 128 when the dinosaur reaches the boundary.
    pub progress: u32,
}

impl BiomeBoundary {
    fn find_nearby(tick_context: TickContext) -> Option<Self> {
        let boundary_tick = (tick_context.tick + BIOME_TICKS / 2) / BIOME_TICKS * BIOME_TICKS;
        let is_near = tick_context.mode == Mode::Journey
            && boundary_tick > 0
            && boundary_tick.abs_diff(tick_context.tick) < TRANSITION_TICKS;
        is_near.then(|| Self {
            from: Biome::from_tick(boundary_tick - 1),
            to: Biome::from_tick(boundary_tick),
            x: tick_context.compute_screen_x(tick_context.mode.compute_distance(boundary_tick)),
            progress: ((tick_context.tick + TRANSITION_TICKS - boundary_tick) * 128
                / TRANSITION_TICKS) as u32,
        })
    }
}

impl Scenery {
    /// The value of `darkness` in full night.
    pub const MAX_DARKNESS: u32 = 32;

    /// Computes the scenery from `tick_context` alone, so a caller may skip ticks.
    pub fn from_tick_context(tick_context: TickContext) -> Self {
        let (night, cycle_ticks) = match tick_context.mode {
            Mode::Journey => (JOURNEY_NIGHT_TICKS, 2 * BIOME_TICKS),
            _ => (DAY_TICKS..DAY_TICKS + NIGHT_TICKS, DAY_TICKS + NIGHT_TICKS),
        };
        let cycle_tick = tick_context.tick % cycle_ticks;
        let ticks_from_daylight =
            cycle_tick.saturating_sub(night.start).min(night.end.saturating_sub(cycle_tick));
        let darkness =
            ((ticks_from_daylight / TICKS_PER_DARKNESS_LEVEL) as u32).min(Self::MAX_DARKNESS);
        Self {
            ground: Scroll::from_tick_context(tick_context, 16),
            dunes: Scroll::from_tick_context(tick_context, 6),
            clouds: Scroll::from_tick_context(tick_context, 4),
            mountains: Scroll::from_tick_context(tick_context, 2),
            darkness: if tick_context.mode == Mode::Classic { 0 } else { darkness },
            biome: tick_context.get_biome(),
            boundary: BiomeBoundary::find_nearby(tick_context),
        }
    }
}
