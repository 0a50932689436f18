//! Tracks the held inputs, and which actions have been reported to the round. Several inputs can
//! map to one action.

use rules::{Action, KeyChange};

use crate::messages::InputSource;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct HeldInputs {
    sources: Vec<(InputSource, Action)>,
    /// The actions last reported to the round as pressed. Nothing is reported while it is paused.
    reported_actions: Vec<Action>,
}

impl HeldInputs {
    /// Records that `source` holds `action`. Returns `false` if `source` was already held.
    pub(crate) fn record_press(&mut self, source: InputSource, action: Action) -> bool {
        let is_new_press = self.sources.iter().all(|&(held_source, _)| held_source != source);
        if is_new_press {
            self.sources.push((source, action));
        }
        is_new_press
    }

    /// Does nothing if `source` is not held.
    pub(crate) fn record_release(&mut self, source: InputSource) {
        self.sources.retain(|&(held_source, _)| held_source != source);
    }

    /// Releases every source. The next `take_key_changes` reports the releases.
    pub(crate) fn release_all(&mut self) {
        self.sources.clear();
    }

    /// Clears all state without reporting releases. A new round starts with every action released,
    /// and the press that started it is consumed.
    pub(crate) fn reset_state(&mut self) {
        *self = Self::default();
    }

    /// Makes the next `take_key_changes` report a press of `action`, even if another source already
    /// holds it.
    pub(crate) fn retrigger_action(&mut self, action: Action) {
        self.reported_actions.retain(|&reported| reported != action);
    }

    /// Returns the changes since the previous call, releases first, and marks them as reported.
    pub(crate) fn take_key_changes(&mut self) -> Vec<KeyChange> {
        let is_held =
            |action: &Action| self.sources.iter().any(|(_, held_action)| held_action == action);
        let held_actions: Vec<_> =
            [Action::Jump, Action::Duck].into_iter().filter(is_held).collect();
        let released =
            self.reported_actions.iter().filter(|action| !held_actions.contains(action)).copied();
        let pressed =
            held_actions.iter().filter(|action| !self.reported_actions.contains(action)).copied();
        let changes =
            released.map(KeyChange::Release).chain(pressed.map(KeyChange::Press)).collect();
        self.reported_actions = held_actions;
        changes
    }
}
