//! Key changes scheduled for given ticks. The text form is `150+jump,151-jump,300+duck`.

use std::collections::VecDeque;
use std::fmt;
use std::str::FromStr;

use super::{Action, InputBuffer, KeyChange, KeyState, Keys};

/// A queue of key changes, sorted by tick. Changes for the same tick keep their insertion order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InputScript(VecDeque<(u64, KeyChange)>);

impl InputScript {
    pub(super) fn with_capacity(change_count: usize) -> Self {
        Self(VecDeque::with_capacity(change_count))
    }

    /// Schedules `change` for `tick`, after any change already scheduled for that tick.
    pub fn add_change(&mut self, tick: u64, change: KeyChange) {
        let index = self.0.partition_point(|&(due_tick, _)| due_tick <= tick);
        self.0.insert(index, (tick, change));
    }

    /// Schedules the changes that give `keys` on `tick`, after `previous_keys` on the tick before.
    pub(super) fn record_keys(&mut self, tick: u64, previous_keys: Keys, keys: Keys) {
        for action in [Action::Jump, Action::Duck] {
            let (state, was_held) = (
                keys.get_state(action),
                previous_keys.compute_next_keys().get_state(action).is_down(),
            );
            if state.is_just_pressed() {
                self.add_change(tick, KeyChange::Press(action));
            }
            if state == KeyState::Tapped || (was_held && !state.is_down()) {
                self.add_change(tick, KeyChange::Release(action));
            }
        }
    }

    /// Returns the number of scheduled changes.
    pub fn count_changes(&self) -> usize {
        self.0.len()
    }

    /// Returns the changes that are scheduled for earlier than `tick`.
    pub fn clone_before(&self, tick: u64) -> Self {
        Self(self.0.iter().copied().take_while(|&(due_tick, _)| due_tick < tick).collect())
    }

    /// Removes every occurrence of `change` that is scheduled for `tick` or later.
    pub fn remove_changes_from(&mut self, tick: u64, change: KeyChange) {
        self.0
            .retain(|&(due_tick, scheduled_change)| due_tick < tick || scheduled_change != change);
    }

    /// Removes the changes scheduled for `tick` or earlier, and applies them to `input_buffer`.
    pub fn apply_due_changes(&mut self, tick: u64, input_buffer: &mut InputBuffer) {
        while let Some((_, change)) = self.0.pop_front_if(|(due_tick, _)| *due_tick <= tick) {
            input_buffer.apply_change(change);
        }
    }
}

/// Formats the text form, which parses to an equal script.
impl fmt::Display for InputScript {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, &(tick, change)) in self.0.iter().enumerate() {
            let (sign, action) = match change {
                KeyChange::Press(action) => ('+', action),
                KeyChange::Release(action) => ('-', action),
            };
            let key = if action == Action::Jump { "jump" } else { "duck" };
            write!(f, "{}{tick}{sign}{key}", if index == 0 { "" } else { "," })?;
        }
        Ok(())
    }
}

impl FromStr for InputScript {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut script = Self::default();
        for item in text.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            let (tick, change) =
                parse_item(item).map_err(|reason| format!("in {item:?}, {reason}"))?;
            script.add_change(tick, change);
        }
        Ok(script)
    }
}

fn parse_item(item: &str) -> Result<(u64, KeyChange), &'static str> {
    let (tick, key) =
        item.split_once(['+', '-']).ok_or("expected a form such as 150+jump or 151-jump")?;
    let tick = tick.trim().parse().ok().filter(|&tick| tick >= 1);
    let tick = tick.ok_or("the tick must be a whole number, counting from 1")?;
    let action = match key.trim().to_ascii_lowercase().as_str() {
        "jump" => Action::Jump,
        "duck" => Action::Duck,
        _ => return Err("the key must be jump or duck"),
    };
    Ok((
        tick,
        if item.contains('+') { KeyChange::Press(action) } else { KeyChange::Release(action) },
    ))
}
