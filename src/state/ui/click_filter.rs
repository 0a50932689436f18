//! Discards a click that would unintentionally activate the button under the pointer.

use std::time::{Duration, Instant};

use rules::{Point, Rect};

use crate::model::Command;

/// The default on Windows and macOS.
const DOUBLE_CLICK_INTERVAL: Duration = Duration::from_millis(500);
/// In page pixels. It allows for touch input, which is less precise than a mouse.
const DOUBLE_CLICK_DISTANCE: i32 = 10;
/// The maximum delay between a focus event and the click that caused it.
const FOCUS_CLICK_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Debug, Default)]
pub(super) struct ClickFilter {
    focus: FocusState,
    previous_click: Option<Click>,
}

#[derive(Clone, Copy, Debug, Default)]
enum FocusState {
    #[default]
    Focused,
    Lost,
    RegainedAt(Instant),
}

#[derive(Clone, Copy, Debug)]
struct Click {
    time: Instant,
    point: Point,
    /// The command of the clicked button. `None` if there was none, or the click was discarded.
    command: Option<Command>,
}

impl ClickFilter {
    /// Causes the next click to be discarded, unless the focus returns well before it.
    pub(crate) fn record_focus_lost(&mut self) {
        self.focus = FocusState::Lost;
    }

    /// Limits the discarding of the next click to `FOCUS_CLICK_INTERVAL` after `now`.
    pub(crate) fn record_focus_gained(&mut self, now: Instant) {
        // If the state is already `Focused`, the click arrived before the focus event.
        if let FocusState::Lost = self.focus {
            self.focus = FocusState::RegainedAt(now);
        }
    }

    /// Records a click at `point`, on the button for `command` if there is one. Returns `false` for
    /// the click that focuses the window, and for the second click of a double click if its target
    /// has changed. While `is_round_live`, a click on no button is a jump, and is never the latter.
    pub(crate) fn accept_click(
        &mut self,
        point: Point,
        command: Option<Command>,
        is_round_live: bool,
        now: Instant,
    ) -> bool {
        let is_focus_click = match std::mem::take(&mut self.focus) {
            FocusState::Focused => false,
            FocusState::Lost => true,
            FocusState::RegainedAt(time) => now < time + FOCUS_CLICK_INTERVAL,
        };
        let has_new_target = self.previous_click.is_some_and(|previous| {
            let area =
                Rect::new(0, 0, 1, 1).translate_by(previous.point).inset_by(-DOUBLE_CLICK_DISTANCE);
            let is_double_click =
                now < previous.time + DOUBLE_CLICK_INTERVAL && area.contains(point);
            is_double_click && command != previous.command && (command.is_some() || !is_round_live)
        });
        let is_accepted = !is_focus_click && !has_new_target;
        self.previous_click =
            Some(Click { time: now, point, command: command.filter(|_| is_accepted) });
        is_accepted
    }
}
