//! Device-independent input.

use super::{Control, KeyPress, LabAction};

/// A class of input device. The hints on screen are for the one used most recently.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InputDevice {
    #[default]
    Keyboard,
    Pointer,
    Gamepad,
}

/// The interpretations of one press, in a round and in a menu. The sender supplies all of them, since the
/// page may change while the message is queued.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InputMapping {
    /// The control that the press is bound to, if any.
    pub control: Option<Control>,
    /// The action in a menu, if any.
    pub menu_action: Option<MenuAction>,
    /// The key itself, for a page that captures keys. `None` unless the source is a keyboard.
    pub key: Option<KeyPress>,
}

impl From<Control> for InputMapping {
    fn from(control: Control) -> Self {
        Self { control: Some(control), ..Self::default() }
    }
}

/// The action that a press performs in a menu or a lab.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuAction {
    Up,
    Down,
    Left,
    Right,
    Activate,
    Back,
    Lab(LabAction),
}
