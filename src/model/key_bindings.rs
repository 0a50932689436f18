//! The configurable mapping from keys to controls.

use serde::{Serialize, Serializer};

use super::{InputMapping, KeyName, KeyPress, MenuAction};

/// An action that the player can bind keys to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// Jumps, or restarts a finished round.
    Jump,
    /// Ducks while held.
    Duck,
    /// Pauses or resumes the round.
    Pause,
    /// Toggles all sound.
    Mute,
    /// Toggles full screen.
    FullScreen,
    /// Switches the thread overlay's mode.
    CycleOverlay,
}

impl Control {
    /// In declaration order, so `control as usize` is an index into it.
    pub const ALL: [Self; 6] =
        [Self::Jump, Self::Duck, Self::Pause, Self::Mute, Self::FullScreen, Self::CycleOverlay];

    /// Returns the control's name in the settings file, and its default keys separated by spaces.
    pub fn get_name_and_default_keys(self) -> (&'static str, &'static str) {
        match self {
            Self::Jump => ("jump_keys", "Up Space W"),
            Self::Duck => ("duck_keys", "Down S"),
            Self::Pause => ("pause_keys", "Enter"),
            Self::Mute => ("mute_keys", "M"),
            Self::FullScreen => ("full_screen_keys", "F11"),
            Self::CycleOverlay => ("threads_keys", "F3 T"),
        }
    }

    /// Returns the control called `name` in the settings file, or `None` if there is none.
    pub fn from_setting_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|control| control.get_name_and_default_keys().0 == name)
    }

    /// Parses `names`, a list separated by spaces or commas. Fails on an unknown name, a key that
    /// is reserved, or more than three keys. The error is text for the player.
    pub fn parse_keys(self, names: &str) -> Result<Vec<KeyName>, String> {
        let names = names.split_whitespace().flat_map(|token| match token {
            "," => vec![token],
            _ => token.split_terminator(',').collect(),
        });
        let keys: Vec<KeyName> = names.map(str::parse).collect::<Result<_, _>>()?;
        // The settings file may bind W and S to any control, since the arrow keys still navigate
        // the menus.
        let is_allowed =
            |key| self.is_key_allowed(key) || matches!(key, KeyName::Character('W' | 'S'));
        if let Some(key) = keys.iter().find(|&&key| !is_allowed(key)) {
            return Err(format!("{key} is kept for the menus and labs"));
        }
        if keys.len() > Bindings::MAX_KEY_COUNT {
            return Err(format!("a control has at most {} keys", Bindings::MAX_KEY_COUNT));
        }
        Ok(keys)
    }

    /// Whether `key` may be bound to this control. Escape never may. `Mute`, `FullScreen` and
    /// `CycleOverlay` apply on every page, so they cannot use a key that has a menu action.
    pub fn is_key_allowed(self, key: KeyName) -> bool {
        match key.to_menu_action() {
            None => true,
            Some(MenuAction::Back) => false,
            Some(_) => matches!(self, Self::Jump | Self::Duck | Self::Pause),
        }
    }
}

/// Up to three keys for each control. No key is bound to two controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bindings([[Option<KeyName>; Bindings::MAX_KEY_COUNT]; Control::ALL.len()]);

impl Default for Bindings {
    fn default() -> Self {
        let mut bindings = Self(Default::default());
        for control in Control::ALL {
            let keys = control
                .parse_keys(control.get_name_and_default_keys().1)
                .expect("default key names must parse");
            bindings.bind_keys(control, &keys);
        }
        bindings
    }
}

impl Bindings {
    const MAX_KEY_COUNT: usize = 3;

    /// Returns the keys of `control`, in the order in which they were bound.
    pub fn iter_keys(&self, control: Control) -> impl Iterator<Item = KeyName> + use<> {
        self.0[control as usize].into_iter().flatten()
    }

    /// Replaces the keys of `control` with the first three of `keys`, and unbinds `keys` from every
    /// other control.
    pub fn bind_keys(&mut self, control: Control, keys: &[KeyName]) {
        for slot in self.0.as_flattened_mut() {
            slot.take_if(|key| keys.contains(key));
        }
        self.0[control as usize] = std::array::from_fn(|index| keys.get(index).copied());
    }

    /// Returns each other control that `bind_keys(control, keys)` would leave with no key, paired
    /// with its first key.
    pub fn find_orphaned_controls(
        &self,
        control: Control,
        keys: &[KeyName],
    ) -> Vec<(Control, KeyName)> {
        (Control::ALL.into_iter())
            .filter(|&other| {
                other != control && self.iter_keys(other).all(|key| keys.contains(&key))
            })
            .filter_map(|other| Some((other, self.iter_keys(other).next()?)))
            .collect()
    }

    /// Returns the control and the menu action of `key`. Escape always maps to `Pause` and `Back`.
    pub fn map_key(&self, key: KeyPress) -> InputMapping {
        let find_control = |name| {
            Control::ALL.into_iter().find(|&control| self.iter_keys(control).any(|key| key == name))
        };
        let bound_control = key.find_mapping(find_control);
        let (control, menu_action) =
            match (bound_control, key.find_mapping(KeyName::to_menu_action)) {
                (_, Some(MenuAction::Back)) => (Some(Control::Pause), Some(MenuAction::Back)),
                // A jump or duck key with no menu action of its own also acts as Up or Down.
                (Some(Control::Jump), None) => (bound_control, Some(MenuAction::Up)),
                (Some(Control::Duck), None) => (bound_control, Some(MenuAction::Down)),
                // Only a user's program has more than four threads, so 5, 6 and 0 are not reserved.
                (None, None) => (None, key.find_mapping(KeyName::to_step_action)),
                unchanged => unchanged,
            };
        InputMapping { control, menu_action, key: Some(key) }
    }
}

impl Serialize for Bindings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let format_keys = |control| {
            self.iter_keys(control).map(|key| key.to_string()).collect::<Vec<_>>().join(" ")
        };
        serializer.collect_map(
            Control::ALL
                .map(|control| (control.get_name_and_default_keys().0, format_keys(control))),
        )
    }
}
