//! The two keys of the simulation, and the buffering of their changes between ticks.

/// A logical key, independent of the physical key or button that is bound to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Starts a jump. Except in Classic, holding it jumps higher.
    Jump,
    /// Ducks on the ground, and dives in the air. Classic ignores it.
    Duck,
}

/// An input event for one logical key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyChange {
    /// The key went down.
    Press(Action),
    /// The key went up.
    Release(Action),
}

/// A key's state for one tick, including its changes since the previous tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum KeyState {
    /// Is up, and was not pressed since the previous tick.
    #[default]
    Up,
    /// Was pressed since the previous tick, and is still down.
    Pressed,
    /// Was pressed and released since the previous tick. It counts as down for this tick.
    Tapped,
    /// Has been down since an earlier tick.
    Held,
}

impl KeyState {
    /// Returns whether the key counts as down for this tick, which includes [`Self::Tapped`].
    pub fn is_down(self) -> bool {
        self != Self::Up
    }

    /// Returns whether the key was pressed since the previous tick, even if it is up again.
    pub fn is_just_pressed(self) -> bool {
        matches!(self, Self::Pressed | Self::Tapped)
    }

    fn compute_next_state(self) -> Self {
        match self {
            Self::Pressed | Self::Held => Self::Held,
            Self::Tapped | Self::Up => Self::Up,
        }
    }
}

/// The input of one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Keys {
    /// The state of [`Action::Jump`].
    pub jump: KeyState,
    /// The state of [`Action::Duck`].
    pub duck: KeyState,
}

impl Keys {
    /// Returns the state of the key for `action`.
    pub fn get_state(self, action: Action) -> KeyState {
        if action == Action::Jump { self.jump } else { self.duck }
    }

    /// Returns the input of the next tick if no key changes: a pressed key is held, and a tapped
    /// key is up.
    pub(super) fn compute_next_keys(self) -> Self {
        Self { jump: self.jump.compute_next_state(), duck: self.duck.compute_next_state() }
    }
}

/// Accumulates key changes between ticks, so that a tap shorter than a tick is not lost.
#[derive(Clone, Debug, Default)]
pub struct InputBuffer(Keys);

impl InputBuffer {
    /// Records `change` for the next call to [`Self::take_keys`].
    pub fn apply_change(&mut self, change: KeyChange) {
        let (KeyChange::Press(action) | KeyChange::Release(action)) = change;
        let state = match action {
            Action::Jump => &mut self.0.jump,
            Action::Duck => &mut self.0.duck,
        };
        *state = match change {
            KeyChange::Press(_) => KeyState::Pressed,
            KeyChange::Release(_) if state.is_just_pressed() => KeyState::Tapped,
            KeyChange::Release(_) => KeyState::Up,
        };
    }

    /// Returns the input for one tick. Afterward a pressed key is held, and a tapped key is up.
    pub fn take_keys(&mut self) -> Keys {
        let keys = self.0;
        self.0 = keys.compute_next_keys();
        keys
    }
}
