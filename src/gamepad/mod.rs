//! Gamepad input through gilrs, and the mapping of buttons and sticks to controls.

mod reader;

use std::collections::HashMap;

use gilrs::{Axis, Button, EventType};

use crate::messages::{Input, InputSource};
use crate::model::{Control, InputMapping, MenuAction};

pub use reader::read_gamepad_events;
pub(crate) use reader::{GamepadEvents, open_system_gamepads};

/// A stick is pressed above `PRESS_THRESHOLD` and released at or below `RELEASE_THRESHOLD`. The
/// hysteresis prevents jitter from producing extra presses.
const PRESS_THRESHOLD: f32 = 0.6;
const RELEASE_THRESHOLD: f32 = 0.4;

/// Converts gilrs events to [`Input`]s. The left stick acts as a D-pad.
#[derive(Default)]
pub struct GamepadTranslator {
    /// The D-pad direction of each deflected axis, keyed by gamepad ID and axis.
    active_axes: HashMap<(usize, Axis), Button>,
}

impl GamepadTranslator {
    /// Returns the inputs for one `event` of `gamepad_id`: none if it is unmapped, and a release
    /// followed by a press if a stick reverses direction.
    pub fn translate_event(&mut self, gamepad_id: usize, event: EventType) -> Vec<Input> {
        let create_source =
            |button: Button| InputSource::Gamepad { gamepad_id, input_code: button as u32 };
        match event {
            EventType::ButtonPressed(button, _) => get_button_mapping(button)
                .map(|mapping| Input::Press(create_source(button), mapping))
                .into_iter()
                .collect(),
            EventType::ButtonReleased(button, _) => vec![Input::Release(create_source(button))],
            EventType::AxisChanged(axis, value, _) => {
                self.handle_axis_change(gamepad_id, axis, value)
            }
            EventType::Disconnected => {
                self.active_axes.retain(|&(id, _), _| id != gamepad_id);
                vec![Input::Interrupted]
            }
            _ => Vec::new(),
        }
    }

    fn handle_axis_change(&mut self, gamepad_id: usize, axis: Axis, value: f32) -> Vec<Input> {
        let direction = match (axis, value > 0.0) {
            (Axis::LeftStickX, false) => Button::DPadLeft,
            (Axis::LeftStickX, true) => Button::DPadRight,
            (Axis::LeftStickY, false) => Button::DPadDown,
            (Axis::LeftStickY, true) => Button::DPadUp,
            _ => return Vec::new(),
        };
        let previous = self.active_axes.remove(&(gamepad_id, axis));
        let current = Some(direction).filter(|&direction| {
            value.abs()
                > if previous == Some(direction) { RELEASE_THRESHOLD } else { PRESS_THRESHOLD }
        });
        self.active_axes.extend(current.map(|direction| ((gamepad_id, axis), direction)));
        if current == previous {
            return Vec::new();
        }
        // Bit 16 separates the axis codes from the button codes.
        let stick = InputSource::Gamepad { gamepad_id, input_code: 1 << 16 | axis as u32 };
        let press =
            current.and_then(get_button_mapping).map(|mapping| Input::Press(stick, mapping));
        previous.map(|_| Input::Release(stick)).into_iter().chain(press).collect()
    }
}

fn get_button_mapping(button: Button) -> Option<InputMapping> {
    let (control, menu_action) = match button {
        Button::South => (Some(Control::Jump), Some(MenuAction::Activate)),
        Button::East => (Some(Control::Duck), Some(MenuAction::Back)),
        Button::DPadUp => (Some(Control::Jump), Some(MenuAction::Up)),
        Button::DPadDown => (Some(Control::Duck), Some(MenuAction::Down)),
        Button::DPadLeft => (None, Some(MenuAction::Left)),
        Button::DPadRight => (None, Some(MenuAction::Right)),
        Button::Start => (Some(Control::Pause), None),
        _ => return None,
    };
    Some(InputMapping { control, menu_action, key: None })
}
