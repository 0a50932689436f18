//! A user's source file, scrolled to one line, with each thread's position marked.

use model_checker::{SchedulingState, ThreadId, ThreadSnapshot};
use rules::Rect;

use super::wrapping::wrap_text;
use super::{DIM_COLOR, FAILURE_COLOR, PANEL_COLOR, get_state_color};
use crate::messages::{LabView, ProgramListing};
use crate::render::colors::{DARK_PLUM, GOLD, WHITE};
use crate::render::mono_font::{CODE_CHAR_WIDTH, CODE_LINE_HEIGHT};
use crate::render::widgets::Painter;

/// Cells for the numbers of the threads at a line, and for the line's number.
const GUTTER_LENGTH: usize = 9;
const LATEST_STEP_COLOR: rules::Rgb = 0x3C_3868;

/// Draws `listing` in `area`, around the next line of `focused_thread`. If that is not in the file,
/// it is around the thread's latest step that is, or else any thread's.
pub(super) fn draw_listing(
    painter: &mut Painter,
    area: Rect,
    listing: &ProgramListing,
    view: &LabView,
    focused_thread: Option<ThreadId>,
) {
    let find_line = |operation| listing.find_line_number(operation);
    let next_lines: Vec<_> =
        view.threads.iter().map(|thread| find_line(thread.state.get_operation()?)).collect();
    let find_latest_line = |thread: Option<ThreadId>| {
        let steps = view.schedule.iter().rev().map(|executed| &executed.step);
        steps
            .filter(|step| thread.is_none_or(|thread| thread == step.choice.thread))
            .find_map(|step| find_line(&step.operation))
    };
    let focused_line = focused_thread.and_then(|thread| *next_lines.get(thread)?);
    let center_line = focused_line
        .or(find_latest_line(focused_thread))
        .or(find_latest_line(None))
        .or(next_lines.iter().flatten().copied().next())
        .unwrap_or(1);

    // Only the lines that can be visible are wrapped. A line has at most half of the rows.
    let row_count = (area.h / CODE_LINE_HEIGHT) as usize;
    let column_count = (area.w / CODE_CHAR_WIDTH) as usize - GUTTER_LENGTH - 1;
    let lines =
        (1..).zip(&*listing.lines).skip(center_line.saturating_sub(row_count)).take(2 * row_count);
    let rows: Vec<_> = lines
        .flat_map(|(number, line)| {
            let rows = wrap_text(line, column_count).into_iter().take(row_count / 2).enumerate();
            rows.map(move |(index, text)| (number, index == 0, text))
        })
        .collect();
    let center_index = rows.iter().position(|&(number, ..)| number == center_line).unwrap_or(0);
    let first_index =
        center_index.saturating_sub(row_count / 2).min(rows.len().saturating_sub(row_count));

    painter.canvas.fill_rect(area, PANEL_COLOR);
    let is_ready = |thread: ThreadId| {
        matches!(
            view.threads.get(thread),
            Some(ThreadSnapshot { state: SchedulingState::Ready(_), .. })
        )
    };
    let focus_color = if focused_thread.is_some_and(is_ready) { GOLD } else { FAILURE_COLOR };
    let latest_line = find_latest_line(None);
    for (row_index, &(number, is_first_row, ref text)) in
        (0..).zip(rows.iter().skip(first_index).take(row_count))
    {
        let row = Rect { y: area.y + row_index * CODE_LINE_HEIGHT, h: CODE_LINE_HEIGHT, ..area };
        let get_cells = |start: usize, length: usize| Rect {
            x: row.x + start as i32 * CODE_CHAR_WIDTH,
            w: length as i32 * CODE_CHAR_WIDTH,
            ..row
        };
        let (background, foreground) = match Some(number) {
            line if line == focused_line => (focus_color, DARK_PLUM),
            line if line == latest_line => (LATEST_STEP_COLOR, WHITE),
            _ if listing.lines[number - 1].trim_start().starts_with("//") => {
                (PANEL_COLOR, DIM_COLOR)
            }
            _ => (PANEL_COLOR, WHITE),
        };
        painter.canvas.fill_rect(get_cells(GUTTER_LENGTH, column_count + 1), background);
        painter.canvas.draw_code(text, get_cells(GUTTER_LENGTH, column_count + 1), foreground);
        if !is_first_row {
            continue;
        }
        let threads: Vec<_> =
            (0..view.threads.len()).filter(|&thread| next_lines[thread] == Some(number)).collect();
        if threads.len() <= 4 {
            painter.canvas.draw_code(&format!("{number:>4}"), get_cells(4, 5), DIM_COLOR);
        }
        for (position, thread) in threads.into_iter().enumerate() {
            painter
                .canvas
                .fill_rect(get_cells(position, 1), get_state_color(&view.threads[thread].state));
            painter.canvas.draw_code(&thread.to_string(), get_cells(position, 1), DARK_PLUM);
        }
    }
}
