//! The seeded course generator of Easy, Hard and Classic: which obstacle spawns on which tick.
//!
//! A bird overtakes the cacti, so spacing the spawns would let two obstacles arrive together. The
//! generator spaces the *arrivals* instead, across all lanes, and derives each spawn from its
//! arrival.

use std::ops::RangeInclusive;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::pose::NOSE_X;
use super::{LaneId, Mode, Obstacle, ShapeId, TickContext, WIDTH};

const FIRST_ARRIVAL_TICKS: RangeInclusive<u64> = 385..=425;
/// The time between two arrivals. A jump takes 60 ticks, and a player needs time to react after it.
const GAP_TICKS: RangeInclusive<u64> = 90..=180;
/// No obstacle arrives for this long after a speed increase, so that the player can adjust.
const SPEED_UP_DELAY_TICKS: u64 = 80;
/// Longer than the slowest obstacle takes to cross the screen.
const LOOKAHEAD_TICKS: u64 = 300;
const MAX_STREAK_LENGTH: usize = 3;
const FAST_SHAPES_MIN_SPEED: i32 = 7;

const CLASSIC_SPAWN_TICKS: u64 = 65;

/// Generates the obstacles of one round of Easy, Hard or Classic.
#[derive(Clone, Debug)]
pub struct Course {
    mode: Mode,
    rng: Pcg32,
    /// Planned, but not yet spawned.
    pending_arrivals: Vec<Arrival>,
    next_arrival_tick: u64,
    /// The lane of the last planned arrival, and its number of consecutive arrivals.
    streak: Option<(LaneId, usize)>,
    history: Vec<LaneHistory>,
}

#[derive(Clone, Copy, Debug)]
struct Arrival {
    lane: LaneId,
    tick: u64,
    distance: u64,
}

#[derive(Clone, Copy, Debug, Default)]
struct LaneHistory {
    arrival_tick: u64,
    shape_index: Option<u8>,
}

impl Course {
    /// The same `mode` and `seed` always give the same course. For [`Mode::Journey`], use
    /// [`Journey`](crate::Journey) instead.
    pub fn new(mode: Mode, seed: u64) -> Self {
        let mut rng = Pcg32::seed_from_u64(seed);
        let next_arrival_tick = rng.random_range(FIRST_ARRIVAL_TICKS);
        let history = vec![LaneHistory::default(); LaneId::get_count()];
        Self { mode, rng, pending_arrivals: Vec::new(), next_arrival_tick, streak: None, history }
    }

    /// Returns the obstacles that spawn on this tick. Call it once for each tick, in order.
    pub fn generate_spawns(&mut self, tick_context: TickContext) -> Vec<Obstacle> {
        if self.mode == Mode::Classic {
            return self.generate_classic_spawn(tick_context.tick).into_iter().collect();
        }
        while self.next_arrival_tick < tick_context.tick + LOOKAHEAD_TICKS {
            self.plan_arrival();
        }
        let mut spawns = Vec::new();
        while let Some(index) =
            self.pending_arrivals.iter().position(|arrival| arrival.is_due(tick_context))
        {
            let arrival = self.pending_arrivals.remove(index);
            let (lane, shape) = (arrival.lane, self.select_shape(arrival.lane, tick_context.speed));
            let x = arrival.compute_x(tick_context)
                + lane.get_config().speed_multiplier * tick_context.speed;
            spawns.push(Obstacle { lane, shape, frame: 0, x });
        }
        spawns
    }

    fn plan_arrival(&mut self) {
        let (tick, lane) = (self.next_arrival_tick, self.select_lane());
        self.pending_arrivals.push(Arrival {
            lane,
            tick,
            distance: self.mode.compute_distance(tick),
        });
        self.history[lane.get_index()].arrival_tick = tick;
        self.streak = match self.streak {
            Some((last_lane, length)) if last_lane == lane => Some((lane, length + 1)),
            _ => Some((lane, 1)),
        };
        self.next_arrival_tick += self.rng.random_range(GAP_TICKS);
        for speed_up_tick in self.mode.iter_speed_up_ticks() {
            if (speed_up_tick..=speed_up_tick + SPEED_UP_DELAY_TICKS)
                .contains(&self.next_arrival_tick)
            {
                self.next_arrival_tick = speed_up_tick + SPEED_UP_DELAY_TICKS + 1;
            }
        }
    }

    fn select_lane(&mut self) -> LaneId {
        let mut weighted_lanes = Vec::new();
        for lane in self.mode.iter_lanes() {
            let is_cooldown_over = self.history[lane.get_index()].arrival_tick
                + lane.get_config().cooldown_ticks
                <= self.next_arrival_tick;
            if is_cooldown_over && self.streak != Some((lane, MAX_STREAK_LENGTH)) {
                weighted_lanes.extend((0..lane.get_config().weight).map(|_| lane));
            }
        }
        self.select_random(&weighted_lanes)
    }

    /// Never repeats the lane's previous shape, unless only one shape is available at `speed`.
    fn select_shape(&mut self, lane: LaneId, speed: i32) -> ShapeId {
        let config = lane.get_config();
        let shape_range =
            if speed < FAST_SHAPES_MIN_SPEED { &config.slow_shapes } else { &config.fast_shapes };
        let last_shape =
            self.history[lane.get_index()].shape_index.filter(|_| shape_range.len() > 1);
        let choices: Vec<u8> =
            shape_range.clone().filter(|&shape| Some(shape) != last_shape).collect();
        let shape = self.select_random(&choices);
        self.history[lane.get_index()].shape_index = Some(shape);
        ShapeId::Index(shape)
    }

    /// Spawns an obstacle on tick 1, then with a probability of 60% on ticks 66, 131, 196 and so
    /// on.
    fn generate_classic_spawn(&mut self, tick: u64) -> Option<Obstacle> {
        if tick % CLASSIC_SPAWN_TICKS != 1 || (tick > 1 && !self.rng.random_ratio(3, 5)) {
            return None;
        }
        let lanes: Vec<_> = self.mode.iter_lanes().collect();
        Some(Obstacle {
            lane: self.select_random(&lanes),
            shape: ShapeId::Classic,
            frame: 0,
            x: WIDTH,
        })
    }

    fn select_random<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.random_range(0..choices.len() as u32) as usize]
    }
}

impl Arrival {
    /// Returns the x that the obstacle must have at the end of this tick to arrive on time.
    fn compute_x(self, tick_context: TickContext) -> i32 {
        NOSE_X
            + self.lane.get_config().speed_multiplier
                * (self.distance - tick_context.distance) as i32
    }

    fn is_due(self, tick_context: TickContext) -> bool {
        self.compute_x(tick_context) < WIDTH
            || self.tick <= tick_context.tick + self.lane.get_config().marker_ticks
    }
}
