//! A computer player, limited to the information and the keys that a human player has.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::jump::get_full_jump_ticks;
use super::obstacle::{DUCK_LEAD_TICKS, compute_duck_ticks};
use super::{
    Action, ContactEffect, InputBuffer, InputScript, KeyChange, Mode, Obstacle, RequiredAction,
    TickContext,
};

const REACTION_MS: u64 = 250;

/// The autopilot's input for one tick: only what is visible. An obstacle beyond the right edge is
/// visible as a marker, which gives its height and its time to arrival.
#[derive(Clone, Copy, Debug)]
pub struct Observation<'a> {
    /// The tick that has just finished.
    pub tick_context: TickContext,
    /// The obstacles and eggs of all lanes, at the end of that tick.
    pub obstacles: &'a [Obstacle],
}

/// Schedules key changes from the obstacles that it observes.
#[derive(Clone, Debug)]
pub struct Autopilot {
    /// The RNG for timing errors, and their maximum magnitude in milliseconds.
    timing_error: Option<(Pcg32, u64)>,
    collects_eggs: bool,
    planned_input: InputScript,
    /// Obstacles whose ideal press tick is before this one have already been handled.
    handled_until_tick: i64,
}

impl Autopilot {
    /// Creates an autopilot that reacts in one tick, has no timing error and collects eggs.
    pub fn create_perfect() -> Self {
        Self {
            timing_error: None,
            collects_eggs: true,
            planned_input: InputScript::default(),
            handled_until_tick: 0,
        }
    }

    /// Creates a model of a human player. It has a reaction time of 250 ms, and offsets each press
    /// and release by up to `error_ms` in either direction. `seed` determines the offsets.
    pub fn with_timing_error(seed: u64, error_ms: u64) -> Self {
        Self {
            timing_error: Some((Pcg32::seed_from_u64(!seed), error_ms)),
            ..Self::create_perfect()
        }
    }

    /// Returns an autopilot that presses no key for an egg.
    pub fn with_eggs_ignored(self) -> Self {
        Self { collects_eggs: false, ..self }
    }

    /// Schedules a press and a release for each obstacle whose ideal press tick is within the
    /// reaction time. Call it after every tick.
    pub fn observe_tick(&mut self, Observation { tick_context, obstacles }: Observation) {
        let (mode, current_tick) = (tick_context.mode, tick_context.tick as i64);
        // Rounded up, so that Classic's longer ticks do not shorten the reaction time.
        let reaction_ticks =
            self.timing_error.as_ref().map_or(1, |_| REACTION_MS.div_ceil(mode.get_tick_ms()))
                as i64;
        for &obstacle in obstacles {
            let Some((action, hold_ticks)) = self.select_action(obstacle, tick_context) else {
                continue;
            };
            // Commit as late as the reaction time allows, in case the speed changes.
            let ideal_tick = current_tick + obstacle.compute_ticks_to_action(tick_context);
            if (self.handled_until_tick..=current_tick + reaction_ticks).contains(&ideal_tick) {
                let press_tick = ideal_tick.max(current_tick + reaction_ticks);
                let release_tick = press_tick + hold_ticks as i64;
                // In Journey the next move can begin before this one ends.
                self.handled_until_tick =
                    if mode == Mode::Journey { ideal_tick + 2 } else { release_tick };
                let press_tick = self.add_timing_error(press_tick, mode);
                let release_tick = self.add_timing_error(release_tick, mode).max(press_tick);
                self.planned_input.remove_changes_from(press_tick, KeyChange::Release(action));
                self.planned_input.add_change(press_tick, KeyChange::Press(action));
                self.planned_input.add_change(release_tick, KeyChange::Release(action));
            }
        }
    }

    /// Applies the key changes scheduled for `tick` or earlier to `input_buffer`.
    pub fn press_keys(&mut self, tick: u64, input_buffer: &mut InputBuffer) {
        self.planned_input.apply_due_changes(tick, input_buffer);
    }

    /// Returns the key to press and how many ticks to hold it, or `None` if no press is needed.
    fn select_action(
        &self,
        obstacle: Obstacle,
        tick_context: TickContext,
    ) -> Option<(Action, u64)> {
        let default_hold_ticks = get_full_jump_ticks(tick_context.mode) * 3 / 4;
        match obstacle.get_shape().required_action {
            _ if obstacle.lane.get_config().contact_effect == ContactEffect::Collect
                && !self.collects_eggs =>
            {
                None
            }
            RequiredAction::Jump => Some((Action::Jump, default_hold_ticks)),
            RequiredAction::Hop => Some((Action::Jump, 4)),
            RequiredAction::Duck if tick_context.mode == Mode::Journey => {
                Some((Action::Duck, DUCK_LEAD_TICKS + compute_duck_ticks(tick_context.speed)))
            }
            RequiredAction::Duck => Some((Action::Duck, default_hold_ticks)),
            RequiredAction::NoAction => None,
        }
    }

    fn add_timing_error(&mut self, tick: i64, mode: Mode) -> u64 {
        let error_ticks = self.timing_error.as_mut().map_or(0, |(rng, error_ms)| {
            let max_error_ticks = mode.count_ticks(*error_ms) as i64;
            rng.random_range(-max_error_ticks..=max_error_ticks)
        });
        (tick + error_ticks) as u64
    }
}
