//! Dispatches presses and releases according to the current page and phase.

use std::time::Instant;

use rules::{Action, GROUND_Y, Point};

use super::{IdleState, Ui};
use crate::messages::InputSource;
use crate::model::{
    Command, Control, InputDevice, InputMapping, KeyName, LabAction, MenuAction, Page, RoundPhase,
    Setting,
};

/// The maximum distance from a button, in page pixels, at which a press is a near miss.
const NEAR_MISS_DISTANCE: i32 = 8;

impl Ui {
    /// Applies a press of `source`. The page and phase select which part of `mapping` is used.
    pub(super) fn handle_press(
        &mut self,
        source: InputSource,
        mapping: InputMapping,
        now: Instant,
    ) {
        // Unlike key events, gamepad events arrive even while the window is unfocused.
        if source.get_device() == InputDevice::Gamepad && self.idle_state == IdleState::Unfocused {
            return;
        }
        self.set_active_device(source.get_device(), now);
        self.key_repeat = None;
        if let Page::KeyBindings(Some(control)) = self.page {
            return self.rebind_control(control, mapping.key);
        }
        if let (Page::CodeInput(code_input), Some(command)) =
            (self.page, mapping.key.and_then(|key| key.find_mapping(KeyName::to_code_command)))
        {
            return self.edit_course_code(code_input, command);
        }
        let action = match mapping.control {
            Some(Control::Jump) => Some(Action::Jump),
            Some(Control::Duck) => Some(Action::Duck),
            _ => None,
        };
        if action.is_some_and(|action| !self.held_inputs.record_press(source, action)) {
            return;
        }
        match (self.get_phase(), mapping.control, mapping.menu_action) {
            (_, Some(Control::Mute), _) => self.change_setting(Setting::Mute, None),
            (Some(phase), Some(Control::Pause), _) if phase.is_live() => {
                self.set_phase(RoundPhase::Paused)
            }
            (Some(RoundPhase::Running), ..) => {
                if let Some(action) = action {
                    self.held_inputs.retrigger_action(action);
                    self.send_key_changes(now);
                }
            }
            (Some(RoundPhase::Countdown { .. } | RoundPhase::Crashed { .. }), ..) => {}
            (
                Some(_),
                _,
                Some(menu_action @ (MenuAction::Activate | MenuAction::Left | MenuAction::Right)),
            ) => {
                self.start_key_repeat(source, menu_action, now);
                self.handle_menu_action(menu_action, None, now)
            }
            (Some(RoundPhase::Paused), Some(Control::Pause), _) => {
                self.execute_command(Command::Resume, now)
            }
            (Some(RoundPhase::Over { .. }), Some(Control::Jump), _) => {
                self.execute_command(Command::Restart, now)
            }
            (Some(RoundPhase::Over { .. }), None, Some(MenuAction::Lab(LabAction::Restart))) => {
                self.execute_command(Command::Rewind, now)
            }
            // The player may hold jump or duck before resuming, so these do not move the focus.
            (Some(_), _, Some(MenuAction::Up | MenuAction::Down)) => {}
            (_, _, Some(menu_action)) => {
                self.start_key_repeat(source, menu_action, now);
                self.handle_menu_action(menu_action, mapping.key, now)
            }
            (_, _, None) => {}
        }
    }

    /// Applies a click or touch at `point`, in page pixels. Outside the buttons, it maps to jump
    /// above the ground line and to duck below it.
    pub(super) fn handle_pointer_press(&mut self, source: InputSource, point: Point, now: Instant) {
        self.set_active_device(InputDevice::Pointer, now);
        self.key_repeat = None;
        let buttons = self.compute_buttons();
        let button = buttons.iter().find(|button| button.rect.contains(point));
        let command = button.map(|button| button.command);
        if !self.click_filter.accept_click(point, command, self.is_round_live(), now) {
            return;
        }
        if let Some(&button) = button {
            self.focus_button(button.command);
            return match button.command {
                Command::ChangeSetting(setting) if self.settings.get_volume(setting).is_some() => {
                    self.start_drag(source, setting, button, point)
                }
                command => self.execute_command(command, now),
            };
        }
        // A near miss of "Try this course again" must not start a different course.
        let is_near_miss =
            buttons.iter().any(|button| button.rect.inset_by(-NEAR_MISS_DISTANCE).contains(point));
        if is_near_miss && !self.is_round_live() {
            return;
        }
        let control = if point.y < GROUND_Y { Control::Jump } else { Control::Duck };
        self.handle_press(source, control.into(), now);
    }

    /// Ends the held action, key repeat or drag that `source` started.
    pub(super) fn handle_release(&mut self, source: InputSource, now: Instant) {
        self.held_inputs.record_release(source);
        self.key_repeat.take_if(|repeat| repeat.source == source);
        self.drag.take_if(|drag| drag.source == source);
        if self.get_phase() == Some(RoundPhase::Running) {
            self.send_key_changes(now);
        }
    }

    /// Selects the hints for `device` and, if the window is focused, restarts the idle timeout.
    pub(super) fn set_active_device(&mut self, device: InputDevice, now: Instant) {
        self.active_device = device;
        if self.idle_state != IdleState::Unfocused {
            self.idle_state = IdleState::from_activity(now);
        }
    }
}
