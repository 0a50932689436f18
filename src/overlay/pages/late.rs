//! The page of late ticks and frames: the flight recorder's incidents, each with its cause.

use std::sync::Arc;
use std::time::Instant;

use rules::Rect;
use runtime::telemetry::{Incident, IncidentCounts};

use crate::model::Language;
use crate::overlay::OverlaySelection;
use crate::overlay::cause::format_late_path;
use crate::overlay::style::{
    BODY_AREA, DIM_TEXT_COLOR, FOOTER_AREA, HIGHLIGHT_COLOR, TEXT_COLOR, compute_line_rect,
    get_row_color,
};
use crate::render::font::Style;
use crate::render::mono_font::LARGE_FONT;
use crate::render::widgets::Painter;

const ROW_HEIGHT: i32 = 26;
const AGE_COLUMN_WIDTH: i32 = 110;

pub(in crate::overlay) fn compute_row_rect(row_index: usize) -> Rect {
    Rect { y: BODY_AREA.y + (1 + row_index as i32) * ROW_HEIGHT, h: ROW_HEIGHT, ..BODY_AREA }
}

/// Draws `counts`, and a row for each of `incidents`.
pub(in crate::overlay) fn draw_page(
    painter: &mut Painter,
    counts: IncidentCounts,
    incidents: &[Arc<Incident>],
    selection: OverlaySelection,
    now: Instant,
) {
    let (language, tick_count, frame_count) =
        (painter.language, counts.late_tick_count, counts.late_frame_count);
    let title = match language {
        Language::English => format!(
            "Since the game started. Ticks late by 10 ms or more: {tick_count}. Frames late by more than a refresh: {frame_count}."
        ),
        Language::Chinese => format!(
            "游戏启动以来：{tick_count} 个节拍迟了至少 10 毫秒，{frame_count} 个画面迟了超过一个刷新周期。"
        ),
    };
    painter.canvas.draw_code(&title, compute_line_rect(BODY_AREA, 0), HIGHLIGHT_COLOR);
    let selected_index = match selection {
        OverlaySelection::Index(index) => index.checked_rem(incidents.len()),
        _ => None,
    };
    for (index, incident) in incidents.iter().enumerate() {
        let (row, seconds) =
            (compute_row_rect(index), (now - incident.path.time_range.end).as_secs());
        painter.canvas.fill_rect(row, get_row_color(index, selected_index));
        let age = match seconds {
            ..1_000 => format!("{seconds}s"),
            _ => format!("{}min", seconds / 60),
        };
        let age = format!("{age} {}", language.select_text(("ago", "前")));
        painter.canvas.draw_monospace(
            &LARGE_FONT,
            &age,
            Rect { w: AGE_COLUMN_WIDTH, ..row },
            Style::align_right(DIM_TEXT_COLOR),
        );
        let marker = if selected_index == Some(index) { '>' } else { ' ' };
        let cause_area = Rect { x: row.x + AGE_COLUMN_WIDTH, w: row.w - AGE_COLUMN_WIDTH, ..row };
        painter.canvas.draw_code(
            &format!(" {marker}{}", format_late_path(incident.subject, &incident.path, language)),
            cause_area,
            TEXT_COLOR,
        );
    }
    let legend = match incidents {
        [] => (
            "Labs are not recorded. To make a tick late, select dinosaur during a run, and press D twice.",
            "不记录实验。想让节拍迟到：游戏中选中 dinosaur，再按两次 D。",
        ),
        _ => (
            "The latest, and then the worst. Click one for its timeline, or select it with C and press Z.",
            "先是最近一次，然后是最严重的。点击查看时间线，或按 C 选中后按 Z。",
        ),
    };
    painter.draw_localized_text(legend, FOOTER_AREA, DIM_TEXT_COLOR);
}
