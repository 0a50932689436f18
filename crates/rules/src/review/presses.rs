//! Input as a list of presses, which is the form that advice edits.

use std::ops::RangeInclusive;

use super::Move;
use crate::{Action, InputBuffer, InputScript, KeyChange, KeyState, Keys};

/// How long the jump key is down for a hop, and for a full jump, in every mode that has both.
const HOP_HOLD_TICKS: u64 = 4;
const JUMP_HOLD_TICKS: u64 = 30;

/// One press of a key, and its release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Press {
    pub action: Action,
    pub start_tick: u64,
    /// The tick just before which the key is released.
    pub end_tick: u64,
}

impl Press {
    /// Creates the press that starts `subject` on `start_tick`. A duck lasts through `pass_tick`.
    pub(super) fn from_move(subject: Move, start_tick: u64, pass_tick: u64) -> Self {
        let (action, end_tick) = match subject {
            Move::Hop => (Action::Jump, start_tick + HOP_HOLD_TICKS),
            Move::Jump => (Action::Jump, start_tick + JUMP_HOLD_TICKS),
            Move::Duck | Move::Dive => (Action::Duck, pass_tick + 1),
        };
        Self { action, start_tick, end_tick }
    }

    /// Returns `Jump` or `Duck`, whatever the duration and the dinosaur's height.
    pub(super) fn get_move(self) -> Move {
        if self.action == Action::Jump { Move::Jump } else { Move::Duck }
    }
}

/// Converts `keys`, which has an element for each of `ticks`, to presses in order of their start.
///
/// A key that was already down starts one tick before `ticks`. A key that is still down at the end
/// is assumed to be held for a full jump, or for a duck through `pass_tick`.
pub(super) fn collect_presses(
    ticks: RangeInclusive<u64>,
    keys: &[Keys],
    pass_tick: u64,
) -> Vec<Press> {
    let mut presses = Vec::new();
    for action in [Action::Jump, Action::Duck] {
        let mut held_since = None;
        for (tick, state) in ticks.clone().zip(keys.iter().map(|keys| keys.get_state(action))) {
            if state != KeyState::Held
                && let Some(start_tick) = held_since.take()
            {
                presses.push(Press { action, start_tick, end_tick: tick });
            }
            match state {
                KeyState::Up => {}
                KeyState::Tapped => {
                    presses.push(Press { action, start_tick: tick, end_tick: tick })
                }
                KeyState::Pressed => held_since = Some(tick),
                KeyState::Held => _ = held_since.get_or_insert(tick - 1),
            }
        }
        presses.extend(held_since.map(|start_tick| {
            let press = Press { action, start_tick, end_tick: ticks.end() + 1 };
            let whole_move = Press::from_move(press.get_move(), start_tick, pass_tick);
            Press { end_tick: press.end_tick.max(whole_move.end_tick), ..press }
        }));
    }
    presses.sort_by_key(|press| press.start_tick);
    presses
}

/// Returns the input that `presses` give on each of `ticks`. They may overlap, and be in any order.
pub(super) fn compute_keys(presses: &[Press], ticks: RangeInclusive<u64>) -> Vec<Keys> {
    let (mut script, mut buffer) = (InputScript::default(), InputBuffer::default());
    for &Press { action, start_tick, end_tick } in presses {
        script.add_change(start_tick, KeyChange::Press(action));
        script.add_change(end_tick, KeyChange::Release(action));
    }
    let get_keys = |tick| {
        script.apply_due_changes(tick, &mut buffer);
        buffer.take_keys()
    };
    (ticks.start() - 1..=*ticks.end()).map(get_keys).skip(1).collect()
}
