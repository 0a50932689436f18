//! Journey's course generator: a seeded sequence of patterns, with decreasing gaps between
//! elements.
//!
//! It plans in ticks, not pixels, so a pattern has the same timing at any speed.

use std::collections::VecDeque;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::pattern::{get_biome_patterns, iter_common_patterns};
use super::{
    BIOME_TICKS, Biome, Mode, Obstacle, PatternElement, TUTORIAL_ELEMENTS, TickContext, WIDTH,
};

/// Longer than the slowest obstacle takes to cross the screen, from the start of the longest
/// element.
const LOOKAHEAD_TICKS: u64 = 300;

/// The extra gap between two elements at the start. It decays linearly to 0 over eight minutes.
const INITIAL_SLACK_TICKS: u64 = 44;
const SLACK_DECAY_TICKS: u64 = 48_000;

/// Generates the obstacles and eggs of one round of Journey.
#[derive(Clone, Debug)]
pub struct Journey {
    rng: Pcg32,
    /// The elements of the current pattern that are not yet planned.
    pending_elements: VecDeque<PatternElement>,
    last_pattern: &'static [PatternElement],
    /// The tick on which the dinosaur will have cleared the last planned element.
    next_free_tick: u64,
    pending_obstacles: Vec<PlannedObstacle>,
}

/// An obstacle at the x where it reaches the dinosaur, with the tick and ground distance of that
/// event.
#[derive(Clone, Debug)]
struct PlannedObstacle {
    obstacle: Obstacle,
    tick: u64,
    distance: u64,
}

impl PlannedObstacle {
    /// Returns the x that the obstacle must have at the end of this tick to arrive on time.
    fn compute_x(&self, tick_context: TickContext) -> i32 {
        self.obstacle.x
            + self.obstacle.lane.get_config().speed_multiplier
                * (self.distance - tick_context.distance) as i32
    }

    fn is_due(&self, tick_context: TickContext) -> bool {
        self.compute_x(tick_context) < WIDTH
            || self.tick <= tick_context.tick + self.obstacle.lane.get_config().marker_ticks
    }
}

impl Journey {
    /// The same `seed` always gives the same course. Each starts with [`TUTORIAL_ELEMENTS`].
    pub fn new(seed: u64) -> Self {
        let (rng, pending_elements, pending_obstacles) =
            (Pcg32::seed_from_u64(seed), VecDeque::new(), Vec::new());
        let mut journey =
            Self { rng, pending_elements, last_pattern: &[], next_free_tick: 0, pending_obstacles };
        TUTORIAL_ELEMENTS
            .into_iter()
            .for_each(|(tick, element)| journey.plan_element(element, tick));
        journey.pending_elements.push_back(PatternElement::Eggs);
        journey
    }

    /// Returns the obstacles and eggs that spawn on this tick. Call it once for each tick, in
    /// order.
    pub fn generate_spawns(&mut self, tick_context: TickContext) -> Vec<Obstacle> {
        while self.next_free_tick < tick_context.tick + LOOKAHEAD_TICKS {
            self.plan_next_element();
        }
        let due_obstacles =
            self.pending_obstacles.extract_if(.., |planned| planned.is_due(tick_context));
        due_obstacles
            .map(|planned| Obstacle {
                x: planned.compute_x(tick_context) + planned.obstacle.get_speed(tick_context),
                ..planned.obstacle
            })
            .collect()
    }

    fn plan_next_element(&mut self) {
        if self.pending_elements.is_empty() {
            self.select_pattern();
        }
        let element =
            self.pending_elements.pop_front().expect("every pattern must have an element");
        let slack_ticks = INITIAL_SLACK_TICKS
            * SLACK_DECAY_TICKS.saturating_sub(self.next_free_tick)
            / SLACK_DECAY_TICKS;
        let layout = element.compute_layout(self.next_free_tick);
        let tick = self.next_free_tick + slack_ticks + layout.ticks_before;
        let boundary_tick = (self.next_free_tick / BIOME_TICKS + 1) * BIOME_TICKS;
        if tick + layout.ticks_after < boundary_tick {
            return self.plan_element(element, tick);
        }
        // Plan only eggs where the speed and scenery change, then the new biome's first pattern.
        self.plan_element(
            PatternElement::Eggs,
            boundary_tick + PatternElement::Eggs.compute_layout(boundary_tick).ticks_before,
        );
        self.last_pattern = get_biome_patterns(Biome::from_tick(boundary_tick))[0];
        self.pending_elements =
            [PatternElement::Eggs].iter().chain(self.last_pattern).copied().collect();
    }

    fn select_pattern(&mut self) {
        let (minute, biome) =
            (self.next_free_tick / BIOME_TICKS, Biome::from_tick(self.next_free_tick));
        let mut patterns: Vec<_> = match self.rng.random_ratio(2, 5) {
            true => get_biome_patterns(biome).to_vec(),
            false => iter_common_patterns(minute).collect(),
        };
        patterns.retain(|&pattern| pattern != self.last_pattern);
        self.last_pattern = patterns[self.rng.random_range(0..patterns.len() as u32) as usize];
        self.pending_elements.extend(self.last_pattern);
        // Eggs are a break for a player who ignores them. Their probability decreases with time.
        if self.rng.random_range(0..12) >= minute.min(8) {
            self.pending_elements.push_back(PatternElement::Eggs);
        }
    }

    fn plan_element(&mut self, element: PatternElement, tick: u64) {
        let layout = element.compute_layout(tick);
        self.next_free_tick = tick + layout.ticks_after;
        for spawn in layout.spawns {
            let tick = tick.saturating_add_signed(spawn.offset_ticks);
            let at_origin = Obstacle { lane: spawn.lane, shape: spawn.shape, frame: 0, x: 0 };
            let obstacle =
                Obstacle { x: -at_origin.compute_action_distance(Mode::Journey), ..at_origin };
            self.pending_obstacles.push(PlannedObstacle {
                obstacle,
                tick,
                distance: Mode::Journey.compute_distance(tick),
            });
        }
    }
}
