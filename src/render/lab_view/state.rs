//! The panel beside the playfield: the lab's variant, its shared objects and its counters.

use rules::{Point, Rect};

use super::{DIM_COLOR, FAILURE_COLOR, PANEL_COLOR, SUCCESS_COLOR};
use crate::messages::LabView;
use crate::model::{LabPage, Screen};
use crate::render::Text;
use crate::render::colors::{GOLD, RED, TEAL, WHITE};
use crate::render::font::Style;
use crate::render::mono_font::{CODE_CHAR_WIDTH, CODE_LINE_HEIGHT};
use crate::render::widgets::Painter;

/// Draws the panel in `area`. Without `view`, draws only the title and an empty panel.
pub(super) fn draw_state_panel(
    painter: &mut Painter,
    area: Rect,
    screen: &Screen,
    page: LabPage,
    view: Option<&LabView>,
) {
    let title_area = Rect::new(area.x + 10, 6, area.w - 20, 34);
    let (label, is_long) = (page.get_label(), page.get_label().0.len() > 6);
    let badge_width = if is_long { 190 } else { 150 };
    let badge = Rect { x: title_area.get_right() - badge_width, w: badge_width, ..title_area };
    painter.canvas.draw_label(page.lab.name, title_area, Style::align_left(WHITE).with_scale(2));
    painter.canvas.fill_rounded_rect(badge, if page.is_fixed() { TEAL } else { RED });
    painter.draw_text(
        Text::Localized(label),
        badge,
        Style::align_center(WHITE).with_scale(if is_long { 1 } else { 2 }),
    );
    if screen.solved_labs.contains(&page.lab.name) {
        painter.draw_medal(0, Point { x: badge.x - 24, y: badge.y + 9 });
    }

    let panel = Rect::new(title_area.x, 46, title_area.w, 172);
    painter.canvas.fill_rounded_rect(panel, PANEL_COLOR);
    let Some(view) = view else { return };
    let mut rows = (0..)
        .map(|row| Rect::new(panel.x + 8, panel.y + 6 + row * 24, panel.w - 16, CODE_LINE_HEIGHT));
    // Under weak memory, each thread has a column with the values that it could load.
    let get_view_cell = |row: Rect, thread_index: usize| Rect {
        x: row.x + 150 + 150 * thread_index as i32,
        w: 144,
        ..row
    };
    if view.objects.iter().any(|object| !object.views.is_empty()) {
        let row = rows.next().unwrap_or_default();
        painter.draw_large_text(Text::Localized(("may read:", "可能读到：")), row, DIM_COLOR);
        for (index, thread) in view.threads.iter().enumerate() {
            painter.canvas.draw_code(&thread.name, get_view_cell(row, index), DIM_COLOR);
        }
    }
    for (object, row) in view.objects.iter().zip(&mut rows) {
        let text = format!("{:<9}{}", object.name, object.value);
        painter.canvas.draw_code(&text, row, WHITE);
        // The first view is that of the setup function.
        for (index, values) in object.views.iter().skip(1).enumerate() {
            let color = if *values == object.value { WHITE } else { GOLD };
            painter.canvas.draw_code(values, get_view_cell(row, index), color);
        }
        if !object.holders.is_empty() {
            let text_width = (text.len() as i32 + 2) * CODE_CHAR_WIDTH;
            let holder_area = Rect { x: row.x + text_width, w: row.w - text_width, ..row };
            painter.draw_large_text(Text::HeldBy(&object.holders), holder_area, GOLD);
        }
    }
    let mut rows = rows.skip(usize::from(!view.objects.is_empty()));
    if let Some(counters) = &view.counters {
        let color = if counters.failure_count > 0 { FAILURE_COLOR } else { SUCCESS_COLOR };
        painter.draw_large_text(
            Text::FailureCount(counters.failure_count),
            rows.next().unwrap_or_default(),
            color,
        );
        for ((name, value), row) in counters.metrics.iter().zip(&mut rows) {
            painter.canvas.draw_code(&format!("{name} {value}"), row, DIM_COLOR);
        }
    }
    if let (Some(report), Some(row)) = (&view.exploration_report, rows.next()) {
        painter.draw_large_text(
            Text::ExplorationReport(report),
            row,
            if report.is_pass() { SUCCESS_COLOR } else { FAILURE_COLOR },
        );
    }
}
