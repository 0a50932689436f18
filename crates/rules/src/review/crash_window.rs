//! The ticks around a crash, on which other input can be tried.
//!
//! No input moves an obstacle. So the obstacles are simulated once, and a trial advances only the
//! dinosaur.

use std::collections::HashMap;

use super::REPLAY_MS;
use crate::collision::find_first_contact;
use crate::{
    AnimationFrame, ContactEffect, Dinosaur, Engine, KeyState, Keys, Mode, Obstacle, Point, Pose,
    Tick, TickContext, find_first_hit,
};

/// A run can go on if it can last this long after the obstacle. It exceeds the longest jump.
const HORIZON_TICKS: u64 = 150;
/// No obstacle whose left edge is beyond this can touch the dinosaur.
const MAX_CONTACT_X: i32 = 160;

/// One tick of the run that crashed, which is simulated past its crash.
pub(super) struct RecordedTick {
    pub tick_context: TickContext,
    /// The state before the tick.
    pub dinosaur: Dinosaur,
    pub keys: Keys,
    pub pose: Pose,
    pub obstacles: Vec<Obstacle>,
    has_near_obstacle: bool,
}

/// The ticks from the earliest rewind point to the horizon.
pub(super) struct CrashWindow {
    pub first_tick: u64,
    /// The first tick of the replay, and the first whose input may change.
    pub replay_tick: u64,
    pub crash_tick: u64,
    /// The first tick on which `obstacle` is entirely behind the dinosaur.
    pub pass_tick: u64,
    pub last_tick: u64,
    /// Where the dinosaur touched `obstacle`.
    pub contact_position: Point,
    /// The obstacle that was hit, as it was then.
    pub obstacle: Obstacle,
    recorded_ticks: Vec<RecordedTick>,
    /// A near miss compares hundreds of pixels, and many trials repeat it.
    hit_cache: HashMap<(u64, AnimationFrame, i32), bool>,
}

impl CrashWindow {
    /// Simulates `engine` from its next tick to the horizon. Returns `None` unless `crash_tick` has
    /// a hit.
    pub(super) fn from_engine(mut engine: Engine, crash_tick: u64) -> Option<Self> {
        let first_tick = engine.round.get_tick() + 1;
        let mut recorded_ticks: Vec<_> =
            (first_tick..=crash_tick).map(|_| record_tick(&mut engine)).collect();
        let RecordedTick { pose, ref obstacles, tick_context, .. } = *recorded_ticks.last()?;
        let (obstacle, contact_position) =
            find_first_contact(ContactEffect::Crash, pose, obstacles)?;

        let mut gap =
            obstacle.get_collider().get_bounds().get_right() - pose.get_collider().position.x;
        while gap > 0 {
            gap -=
                obstacle.get_speed(recorded_ticks.push_mut(record_tick(&mut engine)).tick_context);
        }
        let pass_tick = engine.round.get_tick();
        recorded_ticks.extend((0..HORIZON_TICKS).map(|_| record_tick(&mut engine)));
        let replay_tick = (crash_tick + 1).saturating_sub(tick_context.mode.count_ticks(REPLAY_MS));
        Some(Self {
            first_tick,
            replay_tick: replay_tick.max(first_tick),
            crash_tick,
            pass_tick,
            last_tick: pass_tick + HORIZON_TICKS,
            contact_position,
            obstacle,
            recorded_ticks,
            hit_cache: HashMap::new(),
        })
    }

    pub(super) fn get_mode(&self) -> Mode {
        self.recorded_ticks[0].tick_context.mode
    }

    /// Panics unless `tick` is from `first_tick` to `last_tick`.
    pub(super) fn get_recorded_tick(&self, tick: u64) -> &RecordedTick {
        &self.recorded_ticks[(tick - self.first_tick) as usize]
    }

    /// Returns the recorded input of the tick before `tick`, as far as it affects that tick.
    pub(super) fn get_keys_before(&self, tick: u64) -> Keys {
        if tick > self.first_tick { self.get_recorded_tick(tick - 1).keys } else { Keys::default() }
    }

    /// Advances `dinosaur` through `tick` with `keys`. Returns its pose, or `None` if it is hit.
    pub(super) fn try_tick(
        &mut self,
        tick: u64,
        dinosaur: &mut Dinosaur,
        keys: Keys,
    ) -> Option<Pose> {
        let recorded_tick = &self.recorded_ticks[(tick - self.first_tick) as usize];
        let (pose, _cue) =
            dinosaur.advance_tick(&Tick::from_keys(recorded_tick.tick_context, keys));
        let is_hit = recorded_tick.has_near_obstacle
            && *(self.hit_cache.entry((tick, pose.frame, pose.height)))
                .or_insert_with(|| find_first_hit(pose, &recorded_tick.obstacles).is_some());
        (!is_hit).then_some(pose)
    }

    /// Counts the ticks, from `first_tick` and up to `max_count`, that `dinosaur` lasts with no key.
    pub(super) fn count_idle_ticks(
        &mut self,
        first_tick: u64,
        mut dinosaur: Dinosaur,
        max_count: u64,
    ) -> u64 {
        let is_safe = |&tick: &u64| self.try_tick(tick, &mut dinosaur, Keys::default()).is_some();
        (first_tick..first_tick + max_count).take_while(is_safe).count() as u64
    }
}

fn record_tick(engine: &mut Engine) -> RecordedTick {
    let (dinosaur, tick) = (engine.state.dinosaur.clone(), engine.round.create_next_tick());
    let result = engine.process_tick(&tick).collision_result;
    RecordedTick {
        tick_context: tick.tick_context,
        dinosaur,
        // Classic ignores the duck key, so advice must not mention it.
        keys: match tick.tick_context.mode {
            Mode::Classic => Keys { duck: KeyState::Up, ..tick.keys },
            _ => tick.keys,
        },
        pose: result.dinosaur,
        has_near_obstacle: result.obstacles.iter().any(|obstacle| obstacle.x < MAX_CONTACT_X),
        obstacles: result.obstacles,
    }
}
