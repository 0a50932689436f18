//! Auto-repeat for a direction held in a menu. The OS provides this for keys, but not for a
//! gamepad.

use std::time::{Duration, Instant};

use super::Ui;
use crate::messages::InputSource;
use crate::model::{Command, MenuAction};

const INITIAL_DELAY: Duration = Duration::from_millis(400);
const REPEAT_INTERVAL: Duration = Duration::from_millis(120);

#[derive(Clone, Copy, Debug)]
pub(super) struct KeyRepeat {
    pub source: InputSource,
    pub deadline: Instant,
    direction: MenuAction,
    /// The button that had the focus at the press.
    initial_command: Option<Command>,
}

impl Ui {
    /// Repeats `action` until `source` is released, if it moves the focus or changes a volume.
    pub(super) fn start_key_repeat(
        &mut self,
        source: InputSource,
        action: MenuAction,
        now: Instant,
    ) {
        use MenuAction::{Down, Left, Right, Up};
        let (deadline, initial_command) = (now + INITIAL_DELAY, self.get_focused_command());
        let repeat = KeyRepeat { source, deadline, direction: action, initial_command };
        self.key_repeat = matches!(action, Up | Down | Left | Right).then_some(repeat);
    }

    /// Repeats the action once if its deadline has passed.
    pub(super) fn advance_key_repeat(&mut self, now: Instant) {
        let Some(repeat) = self.key_repeat.take_if(|repeat| now >= repeat.deadline) else { return };
        let command = self.get_focused_command();
        // A toggle would alternate, and a slider that the focus has moved onto was not the target.
        if let (MenuAction::Left | MenuAction::Right, Some(Command::ChangeSetting(setting))) =
            (repeat.direction, command)
            && (self.settings.get_volume(setting).is_none() || command != repeat.initial_command)
        {
            return;
        }
        self.key_repeat = Some(KeyRepeat { deadline: now + REPEAT_INTERVAL, ..repeat });
        self.handle_menu_action(repeat.direction, None, now);
    }
}
