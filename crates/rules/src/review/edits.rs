//! The edits to the player's presses that the search tries, and the cost of each.
//!
//! A cost is in ticks: moving a press by one tick costs 1, and the others are set against that.

use std::ops::Range;

use super::presses::Press;
use super::{Advice, Change, CrashWindow, Move};
use crate::{Mode, RequiredAction};

/// Only this many of the latest presses are edited.
const EDITED_PRESS_COUNT: usize = 4;
const MAX_SHIFT_TICKS: i64 = 60;
/// A new jump starts at most this long before the crash, which exceeds the longest jump.
const MAX_JUMP_LEAD_TICKS: u64 = 110;
/// A duck that starts earlier than this works no better.
const MAX_DUCK_LEAD_TICKS: u64 = 40;
/// A press that started this long before the crash was not aimed at the obstacle.
const UNRELATED_PRESS_TICKS: u64 = 60;

const OMIT_COST: u64 = 10;
const SWAP_KEY_COST: u64 = 40;
const ADD_COST: u64 = 45;
/// For each press that is removed. It exceeds every shift, which is simpler advice.
const REPLACE_COST: u64 = 70;

/// Replaces the presses at `removed_indices` with `added_press`.
#[derive(Clone, Debug)]
pub(super) struct Edit {
    pub cost: u64,
    pub advice: Advice,
    removed_indices: Range<usize>,
    added_press: Option<Press>,
}

impl Edit {
    /// Returns an edited copy of `presses`.
    pub(super) fn apply_to(&self, presses: &[Press]) -> Vec<Press> {
        let mut presses = presses.to_vec();
        presses.splice(self.removed_indices.clone(), self.added_press);
        presses
    }
}

/// Returns the edits of `presses`, cheapest first. Those that differ only in the start of a new
/// press are consecutive and in order of it.
pub(super) fn list_edits(crash_window: &CrashWindow, presses: &[Press]) -> Vec<Edit> {
    let first_index = presses.len().saturating_sub(EDITED_PRESS_COUNT);
    let mut edits = Vec::new();
    for index in (first_index..presses.len()).rev() {
        add_edits_of_press(&mut edits, crash_window, index, presses[index]);
    }
    for index in (first_index..=presses.len()).rev() {
        add_new_presses(&mut edits, crash_window, presses, index);
    }
    edits.sort_by_key(|edit| edit.cost);
    edits
}

fn add_edits_of_press(
    edits: &mut Vec<Edit>,
    crash_window: &CrashWindow,
    index: usize,
    press: Press,
) {
    let Press { start_tick, end_tick, .. } = press;
    let mut add_edit = |cost, change, added_press: Option<Press>| {
        let tick = added_press.unwrap_or(press).start_tick;
        let advice = Advice { change, subject: press.get_move(), tick };
        edits.push(Edit { cost, advice, removed_indices: index..index + 1, added_press });
    };
    // Holding jump for longer than a whole move only starts another jump, which is other advice.
    let whole_move = Press::from_move(press.get_move(), start_tick, crash_window.pass_tick);
    for new_end_tick in start_tick.max(crash_window.replay_tick)..=end_tick.max(whole_move.end_tick)
    {
        // Much of a long hold has no effect, so a release counts for less than a press.
        let (cost, change) = match new_end_tick.checked_sub(end_tick) {
            Some(0) => continue,
            Some(tick_count) => (tick_count, Change::HoldLonger),
            None => ((end_tick - new_end_tick).div_ceil(2), Change::ReleaseSooner),
        };
        add_edit(cost, change, Some(Press { end_tick: new_end_tick, ..press }));
    }
    if start_tick < crash_window.replay_tick {
        return;
    }
    add_edit(OMIT_COST, Change::Omit, None);
    for offset in -MAX_SHIFT_TICKS..=MAX_SHIFT_TICKS {
        let [new_start_tick, new_end_tick] =
            [start_tick, end_tick].map(|tick| tick.saturating_add_signed(offset));
        // A key that was down at the crash has no release to move earlier.
        let is_held = end_tick > crash_window.crash_tick;
        let end_tick = if is_held { end_tick.max(new_end_tick) } else { new_end_tick };
        if offset != 0 && new_start_tick >= crash_window.replay_tick {
            let shifted_press = Press { start_tick: new_start_tick, end_tick, ..press };
            add_edit(offset.unsigned_abs(), Change::Shift(offset), Some(shifted_press));
        }
    }
}

/// Adds the edits that replace all presses from `first_index` with one new press.
fn add_new_presses(
    edits: &mut Vec<Edit>,
    crash_window: &CrashWindow,
    presses: &[Press],
    first_index: usize,
) {
    let removed_presses = &presses[first_index..];
    // The move that the obstacle is designed for is the cheapest.
    let moves: &[Move] = match crash_window.obstacle.get_shape().required_action {
        _ if crash_window.get_mode() == Mode::Classic => &[Move::Hop],
        RequiredAction::Jump => &[Move::Jump, Move::Hop, Move::Duck],
        RequiredAction::Duck => &[Move::Duck, Move::Jump, Move::Hop],
        RequiredAction::Hop | RequiredAction::NoAction => &[Move::Hop, Move::Jump, Move::Duck],
    };
    for (move_cost, &subject) in (0..).zip(moves) {
        let lead_ticks =
            if subject == Move::Duck { MAX_DUCK_LEAD_TICKS } else { MAX_JUMP_LEAD_TICKS };
        let first_tick =
            crash_window.crash_tick.saturating_sub(lead_ticks).max(crash_window.replay_tick);
        for tick in first_tick..=crash_window.crash_tick {
            let press = Press::from_move(subject, tick, crash_window.pass_tick);
            let (cost, change) = match removed_presses {
                [] => (ADD_COST, Change::Add),
                [last] if last.action == press.action => (REPLACE_COST, Change::Replace),
                [last] if last.start_tick + UNRELATED_PRESS_TICKS > crash_window.crash_tick => {
                    (SWAP_KEY_COST, Change::SwapKey)
                }
                [_] => (REPLACE_COST, Change::SwapKey),
                _ => (REPLACE_COST * removed_presses.len() as u64, Change::ReplaceSeveral),
            };
            edits.push(Edit {
                cost: cost + move_cost,
                advice: Advice { change, subject, tick },
                removed_indices: first_index..presses.len(),
                added_press: Some(press),
            });
        }
    }
}
