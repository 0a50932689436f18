//! Device-independent input, from the window and gamepad threads to the director.

use std::time::Instant;

use rules::Point;

use crate::model::{Command, InputDevice, InputMapping, Setting, WindowPlacement};

/// One input event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// A key or button press, with the actions that it maps to.
    Press(InputSource, InputMapping),
    /// A click or a touch. Its action depends on what is at that position.
    PressAt(InputSource, Point),
    /// Has no mapping, so it always ends exactly the action that its press began.
    Release(InputSource),
    /// The end of a click or a touch. The pointer channel is unordered relative to this one, so a
    /// drag takes its final position from here.
    ReleaseAt(InputSource, Point),
    /// From a screen reader: focuses the button that has this command.
    FocusButton(Command),
    /// From a screen reader: activates the button that has this command.
    ActivateButton(Command),
    /// From a screen reader: sets a volume level, which is clamped to the range 0 to 10.
    SetVolume(Setting, i32),
    /// The window lost focus, or was hidden.
    FocusLost,
    /// The window regained focus.
    FocusGained,
    /// The machine was suspended, a gamepad was disconnected, or the GPU was lost.
    Interrupted,
    /// The window's size or full-screen mode changed.
    PlacementChanged(WindowPlacement),
    /// Advances a paused round by one tick.
    Step,
}

/// A key, button or touch that can be held down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputSource {
    /// Identified by scancode, which no layout or lock key can change while the key is down.
    Key(u32),
    /// The primary mouse button.
    LeftButton,
    /// The secondary mouse button.
    RightButton,
    /// Identified by winit's touch ID.
    Touch(u64),
    /// A gamepad button or axis.
    Gamepad {
        /// The gilrs ID of the gamepad.
        gamepad_id: usize,
        /// Identifies the button or axis within that gamepad.
        input_code: u32,
    },
}

impl InputSource {
    /// Returns the kind of device. Mouse buttons and touches both count as the pointer.
    pub fn get_device(self) -> InputDevice {
        match self {
            Self::Key(_) => InputDevice::Keyboard,
            Self::LeftButton | Self::RightButton | Self::Touch(_) => InputDevice::Pointer,
            Self::Gamepad { .. } => InputDevice::Gamepad,
        }
    }
}

/// A value, and the time at which it occurred.
#[derive(Clone, Copy, Debug)]
pub struct Timestamped<T>(pub T, pub Instant);

impl<T> Timestamped<T> {
    /// Pairs `value` with the current time.
    pub fn now(value: T) -> Self {
        Self(value, Instant::now())
    }
}

/// Whether the overlay is stalling or delaying any thread of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultInjectionStatus {
    /// At least one thread has an injected fault, so a new round is unranked.
    Active,
    /// No thread has an injected fault.
    Inactive,
}

/// From the director to the window, when the full-screen setting is activated.
#[derive(Clone, Copy, Debug)]
pub struct ToggleFullScreen;
