//! Whether a run can go on: a depth-first search for a sequence of moves that reaches the horizon.

use std::collections::HashMap;

use super::CrashWindow;
use crate::jump::Jump;
use crate::{Dinosaur, KeyState, Keys};

/// All that the future depends on: the next tick, the jump in progress, whether a jump press is
/// buffered, and the input of the previous tick.
type State = (u64, Option<Jump>, bool, Keys);

/// Remembers each visited state's next input, or `None` if no move survives from it.
#[derive(Default)]
pub(super) struct SurvivalSearch(HashMap<State, Option<Keys>>);

impl SurvivalSearch {
    /// Returns an input for `tick` with which `dinosaur` can last through `window.last_tick`, or
    /// `None` if there is none. It presses each key as late as possible.
    pub(super) fn find_next_keys(
        &mut self,
        crash_window: &mut CrashWindow,
        tick: u64,
        dinosaur: &Dinosaur,
        previous_keys: Keys,
    ) -> Option<Keys> {
        if tick > crash_window.last_tick {
            return Some(Keys::default());
        }
        let state = (tick, dinosaur.jump, dinosaur.has_buffered_press(tick), previous_keys);
        if let Some(&keys) = self.0.get(&state) {
            return keys;
        }
        let keys = list_choices(dinosaur, previous_keys).into_iter().flatten().find(|&keys| {
            let mut dinosaur = dinosaur.clone();
            crash_window.try_tick(tick, &mut dinosaur, keys).is_some()
                && self.find_next_keys(crash_window, tick + 1, &dinosaur, keys).is_some()
        });
        self.0.insert(state, keys);
        keys
    }
}

/// Lists the inputs that continue a player's four moves, or start one. A jump is a tap or is held
/// to its apex, and a dive is held to the ground.
fn list_choices(dinosaur: &Dinosaur, previous_keys: Keys) -> [Option<Keys>; 3] {
    let no_key = Some(Keys::default());
    let press_jump = |jump| Some(Keys { jump, ..Keys::default() });
    let press_duck = |duck| Some(Keys { duck, ..Keys::default() });
    let Keys { jump, duck } = previous_keys.compute_next_keys();
    let duck = if duck.is_down() { duck } else { KeyState::Pressed };
    match dinosaur.jump {
        None => [no_key, press_duck(duck), press_jump(KeyState::Pressed)],
        Some(_) if duck == KeyState::Held => [press_duck(duck), None, None],
        Some(_) if previous_keys.jump == KeyState::Pressed => [no_key, press_jump(jump), None],
        Some(motion) if jump.is_down() && motion.compute_rise_px() > 0 => {
            [press_jump(jump), press_duck(duck), None]
        }
        Some(_) => [no_key, press_duck(duck), None],
    }
}
