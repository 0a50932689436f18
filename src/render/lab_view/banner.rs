//! The card that shows a schedule's outcome, or the results that the user can pick from.

use rules::Rect;

use super::wrapping::wrap_text;
use crate::messages::LabView;
use crate::model::get_step_number;
use crate::render::Text;
use crate::render::colors::{DARK_PLUM, RED, TEAL, WHITE};
use crate::render::font::Style;
use crate::render::mono_font::{CODE_CHAR_WIDTH, CODE_LINE_HEIGHT};
use crate::render::widgets::Painter;

const HEADING_HEIGHT: i32 = 42;

/// Draws the card at the top of `area`. Returns `false` if `view` needs none.
pub(super) fn draw_banner(painter: &mut Painter, area: Rect, view: &LabView) -> bool {
    let (color, heading, paragraphs) = match &view.outcome {
        _ if !view.options.is_empty() => {
            let options = (0..)
                .map(get_step_number)
                .zip(&view.options)
                .map(|(number, label)| format!("[{number}] {label}"));
            (DARK_PLUM, Text::PickResult, options.collect())
        }
        Some(Err(failure)) => {
            (RED, Text::LabFailed, vec![failure.split_whitespace().collect::<Vec<_>>().join(" ")])
        }
        Some(Ok(())) => (TEAL, Text::LabPassed, Vec::new()),
        None => return false,
    };
    let column_count = ((area.w - 20) / CODE_CHAR_WIDTH) as usize;
    let mut lines: Vec<_> =
        paragraphs.iter().flat_map(|text| wrap_text(text, column_count)).collect();
    lines.truncate(((area.h - HEADING_HEIGHT - 6) / CODE_LINE_HEIGHT) as usize);
    let card = Rect { h: HEADING_HEIGHT + 6 + lines.len() as i32 * CODE_LINE_HEIGHT, ..area };
    painter.canvas.fill_rounded_rect(card, color);
    painter.draw_text(
        heading,
        Rect { h: HEADING_HEIGHT + 4, ..card },
        Style::align_center(WHITE).with_scale(2),
    );
    for (row_index, line) in (0..).zip(&lines) {
        let y = card.y + HEADING_HEIGHT + row_index * CODE_LINE_HEIGHT;
        painter.canvas.draw_code(
            line,
            Rect::new(card.x + 10, y, card.w - 20, CODE_LINE_HEIGHT),
            WHITE,
        );
    }
    true
}
