//! The settings, key bindings and course code pages.

use rules::Rect;

use super::Text;
use super::colors::{CREAM, DARK_PLUM, DARK_SAND, RED, TEAL};
use super::font::Style;
use super::widgets::{Painter, WIDE_CARD, get_card_row};
use crate::model::{Button, Command, Page, Screen, Volume};

/// Draws a page's card, title and description, but not its buttons. `title` is the command that
/// opens the page.
pub(super) fn draw_form(painter: &mut Painter, screen: &Screen, title: Command) {
    painter.draw_card(WIDE_CARD);
    painter.draw_text(
        Text::Label(title),
        get_card_row(WIDE_CARD, 5, 32),
        Style::align_center(DARK_PLUM).with_scale(2),
    );
    if let Page::CodeInput(input) = screen.page {
        let field = Rect::new(200, 48, 400, 44);
        painter.canvas.fill_rounded_rect(field, DARK_PLUM);
        painter.draw_text(
            Text::CourseCodeInput(input),
            field,
            Style::align_center(CREAM).with_scale(2),
        );
    }
    let described_command =
        if title == Command::CodeInput { Some(title) } else { screen.get_focused_command() };
    if let Some(command) = described_command {
        painter.draw_text(
            Text::Description(command),
            get_card_row(WIDE_CARD, 179, 22),
            Style::align_center(TEAL),
        );
    }
}

/// Draws the current value of `button`'s setting or key binding, at the right end of its row.
pub(super) fn draw_setting_value(painter: &mut Painter, screen: &Screen, button: Button) {
    let value_area = button.compute_value_area();
    if let Command::ChangeSetting(setting) = button.command
        && let Some(volume) = screen.settings.get_volume(setting)
    {
        let cell_width = value_area.w / i32::from(Volume::MAX_LEVEL);
        for level in 0..Volume::MAX_LEVEL.into() {
            let cell =
                Rect { x: value_area.x + level * cell_width, w: cell_width - 3, ..value_area };
            painter.canvas.fill_rect(cell, if level < volume.get_level() { TEAL } else { CREAM });
            painter
                .canvas
                .draw_outline(cell, if level < volume.get_level() { DARK_PLUM } else { DARK_SAND });
        }
    }
    match (button.command, Text::get_button_value(button.command, screen)) {
        (Command::Rebind(control), Some(keys)) => {
            let area = Rect { x: value_area.x - 80, w: value_area.w + 80, ..value_area };
            match screen.page == Page::KeyBindings(Some(control)) {
                true => painter.draw_text(Text::KeyPrompt, area, Style::align_right(RED)),
                false => painter.draw_text(keys, area, Style::align_right(DARK_PLUM)),
            }
        }
        (_, Some(value)) => {
            let value = format!("<  {}  >", value.to_string(painter.language));
            painter.canvas.draw_label(&value, value_area, Style::align_center(DARK_PLUM));
        }
        (_, None) => {}
    }
}
