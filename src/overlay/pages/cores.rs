//! The cores page: which thread ran on each core, over the timeline's time range.

use std::cmp::Reverse;

use rules::Rect;

use super::core_occupancy::{CoreId, compute_core_occupancy, iter_segments};
use super::time_axis::TimeAxis;
use crate::model::Language;
use crate::overlay::TimeSelection;
use crate::overlay::style::{
    BACKGROUND_COLOR, BODY_AREA, DIM_TEXT_COLOR, FOOTER_AREA, HIGHLIGHT_COLOR, TEXT_COLOR,
    TIME_ROWS_AREA, compute_line_rect, get_row_color, get_thread_color,
};
use crate::render::Canvas;
use crate::render::font::Style;
use crate::render::mono_font::{LARGE_FONT, MEDIUM_FONT};
use crate::render::widgets::Painter;

/// With more cores than this, only the busiest have rows.
const MAX_ROW_COUNT: usize = 16;
const MAX_ROW_HEIGHT: i32 = 60;

/// Draws a row for each core of `selection`, or for its 16 busiest.
pub fn draw_cores_page(canvas: &mut Canvas, language: Language, selection: &TimeSelection) {
    let &TimeSelection { snapshot, ref title, ref time_range, ref path } = selection;
    let mut painter = Painter { canvas, language };
    let Some(core_ids) = &snapshot.core_ids else {
        let text = (
            "Only Linux reports which core a thread runs on.",
            "只有 Linux 会报告线程运行在哪个核心上。",
        );
        return painter.draw_localized_text(text, compute_line_rect(BODY_AREA, 2), TEXT_COLOR);
    };
    painter.canvas.draw_code(title, compute_line_rect(BODY_AREA, 0), HIGHLIGHT_COLOR);
    let axis = TimeAxis::from_time_range(time_range.clone());
    let occupancies = compute_core_occupancy(snapshot, &axis);
    let get_occupancy =
        |core_id| occupancies.get(&CoreId::Known(core_id)).map_or(&[][..], Vec::as_slice);
    let count_busy_columns = |&core_id: &usize| get_occupancy(core_id).iter().flatten().count();
    let used_count = core_ids.iter().filter(|core_id| count_busy_columns(core_id) > 0).count();
    let mut row_ids = core_ids.clone();
    if row_ids.len() > MAX_ROW_COUNT {
        row_ids.sort_by_cached_key(|core_id| Reverse(count_busy_columns(core_id)));
        row_ids.truncate(used_count.min(MAX_ROW_COUNT));
        row_ids.sort_unstable();
    }

    let row_height = (TIME_ROWS_AREA.h / row_ids.len().max(1) as i32).min(MAX_ROW_HEIGHT);
    let get_row = |index| Rect {
        y: TIME_ROWS_AREA.y + index as i32 * row_height,
        h: row_height,
        ..TIME_ROWS_AREA
    };
    for (index, core_id) in row_ids.iter().enumerate() {
        painter.canvas.fill_rect(get_row(index), get_row_color(index, None));
        painter.canvas.draw_code(
            &format!(" {} {core_id}", language.select_text(("core", "核心"))),
            get_row(index),
            TEXT_COLOR,
        );
    }
    axis.draw_grid(
        painter.canvas,
        path.as_ref().map_or(time_range.start, |path| path.time_range.start),
    );
    for (index, &core_id) in row_ids.iter().enumerate() {
        for (thread_index, x, w) in iter_segments(get_occupancy(core_id), &axis) {
            let (bar, name) =
                (Rect { x, w, ..get_row(index).inset_by(1) }, snapshot.threads[thread_index].0);
            painter.canvas.fill_rect(bar, get_thread_color(thread_index));
            if w > MEDIUM_FONT.width * name.len() as i32 {
                painter.canvas.draw_monospace(
                    &MEDIUM_FONT,
                    name,
                    bar,
                    Style::align_center(BACKGROUND_COLOR),
                );
            }
        }
    }
    let legend_area = Rect { y: TIME_ROWS_AREA.get_bottom() + 1, w: 126, ..BODY_AREA };
    for (index, (name, _)) in (0..).zip(&snapshot.threads) {
        let cell = compute_line_rect(
            Rect { x: legend_area.x + index % 10 * legend_area.w, ..legend_area },
            index / 10,
        );
        painter.canvas.draw_monospace(
            &LARGE_FONT,
            name,
            cell,
            Style::align_left(get_thread_color(index as usize)),
        );
    }
    let (total, shown) = (core_ids.len(), row_ids.len());
    let footer = match language {
        Language::English => format!(
            "Cores that ran a turn: {used_count} of {total}. Rows: {shown}. Only the named threads' turns that kept one core are drawn."
        ),
        Language::Chinese => format!(
            "{total} 个核心中有 {used_count} 个运行过轮次，显示 {shown} 行。只画出上列线程中没有换核的轮次。"
        ),
    };
    painter.canvas.draw_code(&footer, FOOTER_AREA, DIM_TEXT_COLOR);
}
