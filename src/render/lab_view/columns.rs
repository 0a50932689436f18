//! One column per thread: its source code, with the line of its next operation highlighted.

use model_checker::SchedulingState;
use rules::{Rect, Rgb};

use super::{
    BACKGROUND_COLOR, DIM_COLOR, FAILURE_COLOR, PANEL_COLOR, SUCCESS_COLOR, get_state_color,
};
use crate::messages::{DiffKind, ExecutedStep, LabView, SourceLine, format_step};
use crate::model::{LabKind, LabPage};
use crate::render::Text;
use crate::render::colors::{DARK_PLUM, GOLD, WHITE};
use crate::render::font::Style;
use crate::render::mono_font::{CODE_CHAR_WIDTH, CODE_LINE_HEIGHT};
use crate::render::widgets::{ButtonStyle, Painter};

const HEADER_HEIGHT: i32 = 38;
const ADDED_LINE_COLOR: Rgb = 0x14_5040;
const REMOVED_LINE_COLOR: Rgb = 0x50_2028;

/// Draws the thread `page.lab.columns[column_index]` in `area`. Without `view`, draws only the
/// header.
pub(super) fn draw_column(
    painter: &mut Painter,
    area: Rect,
    button_style: ButtonStyle,
    page: LabPage,
    column_index: usize,
    view: Option<&LabView>,
) {
    let name = page.lab.columns[column_index];
    let header = Rect { h: HEADER_HEIGHT, ..area };
    painter.canvas.fill_rounded_rect(area, PANEL_COLOR);
    // While the user picks a result, the buttons are the results.
    let option = view.and_then(|view| view.options.get(column_index));
    let label = option.and_then(|option| option.split(',').next()).unwrap_or(name);
    let (title, color) = match page.kind {
        LabKind::Stepped | LabKind::Program => {
            (format!("[{}] {label}", column_index + 1), painter.draw_button(header, button_style).1)
        }
        LabKind::FreeRunning => (name.to_owned(), WHITE),
    };
    painter.canvas.draw_label(&title, header, Style::align_center(color).with_scale(2));
    let Some(view) = view else { return };

    let mut row = Rect::new(area.x + 4, header.get_bottom() + 6, area.w - 8, CODE_LINE_HEIGHT);
    let state = view.threads.iter().find(|thread| thread.name == name).map(|thread| &thread.state);
    if let Some(state) = state {
        let color = get_state_color(state);
        painter.draw_large_text(Text::SchedulingState(state), Rect { x: row.x + 6, ..row }, color);
    }
    row.y += CODE_LINE_HEIGHT + 8;

    let next_line = state.and_then(|state| {
        let color = if matches!(state, SchedulingState::Ready(_)) { GOLD } else { FAILURE_COLOR };
        Some((state.get_operation()?.line.as_ref()?.number, color))
    });
    for &SourceLine { text, line_number, diff_kind } in &view.columns[column_index] {
        let highlight = next_line
            .filter(|&(number, _)| number == line_number && diff_kind != DiffKind::Removed);
        let (prefix, background, foreground) = match (diff_kind, highlight) {
            (DiffKind::Added, Some((_, background))) => ('+', background, DARK_PLUM),
            (_, Some((_, background))) => ('>', background, DARK_PLUM),
            (DiffKind::Added, None) => ('+', ADDED_LINE_COLOR, WHITE),
            (DiffKind::Removed, None) => ('-', REMOVED_LINE_COLOR, DIM_COLOR),
            (DiffKind::Unchanged, None) if text.trim_start().starts_with("//") => {
                (' ', PANEL_COLOR, DIM_COLOR)
            }
            (DiffKind::Unchanged, None) => (' ', PANEL_COLOR, WHITE),
        };
        painter.canvas.truncated_label_count += u32::from(row.get_bottom() > area.get_bottom());
        painter.canvas.fill_rect(row, background);
        painter.canvas.draw_code(&format!("{prefix}{text}"), row, foreground);

        // Annotate an executed line with its object's value after the step, if that fits.
        let is_on_this_line = |executed: &&ExecutedStep| {
            executed.step.thread_name == name
                && executed
                    .step
                    .operation
                    .line
                    .as_ref()
                    .is_some_and(|line| line.number == line_number)
        };
        let object =
            view.schedule.iter().rfind(is_on_this_line).and_then(|executed| {
                Some((&executed.step.detail, executed.object_after.as_ref()?))
            });
        if let Some((detail, object)) =
            object.filter(|_| highlight.is_none() && diff_kind != DiffKind::Removed)
        {
            let is_stale = detail.starts_with("STALE");
            let annotation = if is_stale {
                "STALE".into()
            } else {
                format!("{}: {}", object.name, object.value)
            };
            let x = row.get_right() - annotation.len() as i32 * CODE_CHAR_WIDTH;
            if x > row.x + (text.len() as i32 + 1) * CODE_CHAR_WIDTH {
                painter.canvas.draw_code(
                    &annotation,
                    Rect { x, w: row.get_right() - x, ..row },
                    if is_stale { FAILURE_COLOR } else { SUCCESS_COLOR },
                );
            }
        }
        row.y += CODE_LINE_HEIGHT;
    }
}

/// Draws `schedule` in the format of `--schedule`. If it does not fit `area`, its start is elided.
pub(super) fn draw_schedule(painter: &mut Painter, area: Rect, schedule: &[ExecutedStep]) {
    painter.canvas.fill_rect(area, BACKGROUND_COLOR);
    let text = schedule
        .iter()
        .map(|ExecutedStep { step, .. }| format_step(&step.thread_name, step.choice))
        .collect::<Vec<_>>()
        .join(",");
    let max_length = (area.w / CODE_CHAR_WIDTH) as usize - 3;
    let elided_length = text.len().saturating_sub(max_length);
    let ellipsis = if elided_length > 0 { "..." } else { "" };
    painter.canvas.draw_code(
        &format!("{ellipsis}{}", text.get(elided_length..).unwrap_or_default()),
        area,
        DIM_COLOR,
    );
}
