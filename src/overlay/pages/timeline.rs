//! The timeline page: each thread's turns on one time axis, and a tick's critical path.

use std::ops::Range;
use std::time::Instant;

use rules::{Point, Rect, Rgb};
use runtime::telemetry::{Activity, CriticalPath, EventSnapshot, ThreadEvent};

use super::core_occupancy::{compute_core_occupancy, iter_segments};
use super::message_arrows;
use super::time_axis::TimeAxis;
use crate::overlay::cause::get_activity_label;
use crate::overlay::style::{
    ACTIVE_COLOR, BACKGROUND_COLOR, BODY_AREA, DIM_TEXT_COLOR, FOOTER_AREA, HIGHLIGHT_COLOR,
    LINE_HEIGHT, TEXT_COLOR, TIME_ROWS_AREA, WARNING_COLOR, compute_line_rect, compute_thread_row,
    format_duration, get_row_color, get_thread_color,
};
use crate::overlay::{OverlayPage, OverlayState, TimeSelection};
use crate::render::Canvas;
use crate::render::font::Style;
use crate::render::mono_font::{LARGE_FONT, MEDIUM_FONT};
use crate::render::widgets::Painter;

/// The color of time within a turn that is not known to be on a core.
const OFF_CPU_COLOR: Rgb = 0xA8_A4C8;
const PATH_COLOR: Rgb = 0x70_5C18;
/// A frame is often milliseconds after a tick of microseconds, so it has an axis of its own.
const FRAME_AXIS_WIDTH: i32 = 190;
const AXIS_GAP: i32 = 12;

pub(super) fn get_row(snapshot: &EventSnapshot, thread_index: usize) -> Rect {
    compute_thread_row(OverlayPage::Timeline, thread_index, snapshot.threads.len())
}

/// Draws the events of `selection`, and its path if it has one.
pub(in crate::overlay) fn draw_page(
    painter: &mut Painter,
    selection: &TimeSelection,
    overlay: OverlayState,
) {
    let &TimeSelection { snapshot, ref title, ref time_range, ref path } = selection;
    painter.canvas.draw_code(title, compute_line_rect(BODY_AREA, 0), HIGHLIGHT_COLOR);
    draw_rows(painter.canvas, snapshot, overlay.get_thread_index(snapshot.threads.len()));
    let notes_area = Rect { y: TIME_ROWS_AREA.get_bottom() + 1, ..BODY_AREA };
    let legend = (
        "Tall: on CPU. Thin: in a turn, off CPU or not known. / blocked. \\ injected. Brown: the critical path.",
        "粗：占用 CPU。细：在轮次中，未占用 CPU 或未知。/ 阻塞。\\ 注入的延迟。棕色：关键路径。",
    );
    painter.draw_localized_text(legend, compute_line_rect(notes_area, 1), DIM_TEXT_COLOR);

    let mut axis = TimeAxis::from_time_range(time_range.clone());
    let Some(path) = path else {
        draw_section(painter.canvas, snapshot, &axis, time_range.start, &[]);
        return painter.draw_localized_text(
            ("Z zooms to a critical path.", "按 Z 放大到一条关键路径。"),
            FOOTER_AREA,
            DIM_TEXT_COLOR,
        );
    };
    let frame_path = path.find_next_frame(snapshot).filter(|_| !ends_in_frame(snapshot, path));
    let paths: Vec<_> = [path].into_iter().chain(&frame_path).collect();
    if let Some(frame_path) =
        frame_path.as_ref().filter(|frame_path| frame_path.time_range.end > time_range.end)
    {
        let Range { start, end } = frame_path.time_range;
        let columns = axis.columns.end - FRAME_AXIS_WIDTH..axis.columns.end;
        axis.columns.end = columns.start - AXIS_GAP;
        painter.canvas.fill_rect(
            Rect { x: axis.columns.end, w: AXIS_GAP, ..TIME_ROWS_AREA },
            BACKGROUND_COLOR,
        );
        let label_area = Rect::new(columns.start, TIME_ROWS_AREA.y - LINE_HEIGHT, 110, LINE_HEIGHT);
        painter.draw_localized_text(("next frame", "下一画面"), label_area, TEXT_COLOR);
        let frame_axis = TimeAxis { time_range: start.max(time_range.end)..end, columns };
        draw_section(painter.canvas, snapshot, &frame_axis, path.time_range.start, &paths);
    }
    draw_section(painter.canvas, snapshot, &axis, path.time_range.start, &paths);
    draw_totals(painter, compute_line_rect(notes_area, 0), path, frame_path.as_ref());
    message_arrows::draw_arrows(painter, snapshot, &axis, path, overlay.item_selection);
}

fn ends_in_frame(snapshot: &EventSnapshot, path: &CriticalPath) -> bool {
    let last_turn = path
        .hops
        .last()
        .and_then(|hop| snapshot.find_turn_at(hop.thread_index, hop.time_range.end));
    last_turn.is_some_and(|(turn, _)| turn.frame.is_some())
}

fn draw_rows(canvas: &mut Canvas, snapshot: &EventSnapshot, selected_index: usize) {
    for (index, (name, _)) in snapshot.threads.iter().enumerate() {
        let (row, marker) =
            (get_row(snapshot, index), if index == selected_index { '>' } else { ' ' });
        canvas.fill_rect(row, get_row_color(index, Some(selected_index)));
        let font = if row.h < 17 { &MEDIUM_FONT } else { &LARGE_FONT };
        canvas.draw_monospace(
            font,
            &format!("{marker}{name}"),
            row,
            Style::align_left(get_thread_color(index)),
        );
    }
}

/// Draws all that is in the time range of `axis`, back to front.
fn draw_section(
    canvas: &mut Canvas,
    snapshot: &EventSnapshot,
    axis: &TimeAxis,
    zero_time: Instant,
    paths: &[&CriticalPath],
) {
    for hop in paths.iter().flat_map(|path| &path.hops) {
        if let Some(band) =
            axis.compute_bar_rect(get_row(snapshot, hop.thread_index), hop.time_range.clone())
        {
            canvas.fill_rect(band, PATH_COLOR);
        }
    }
    axis.draw_grid(canvas, zero_time);
    for (thread_index, (_, events)) in snapshot.threads.iter().enumerate() {
        let compute_bar = |start, end| {
            axis.compute_bar_rect(get_row(snapshot, thread_index).inset_by(2), start..end)
        };
        let mut draw_hatching = |bar: Option<Rect>, slope: i32, color| {
            let points = bar.into_iter().flat_map(Rect::iter_points);
            points
                .filter(|&Point { x, y }| (x + slope * y).rem_euclid(6) < 2)
                .for_each(|point| canvas.set_pixel(point, color));
        };
        let mut thin_bars = Vec::new();
        for event in events {
            match *event {
                ThreadEvent::Turn(turn) => thin_bars.extend(compute_bar(turn.start, turn.end)),
                ThreadEvent::Blocked { start, end, .. } => {
                    draw_hatching(compute_bar(start, end), 1, WARNING_COLOR)
                }
                ThreadEvent::Injected { start, end } => {
                    draw_hatching(compute_bar(start, end), -1, ACTIVE_COLOR)
                }
                ThreadEvent::Received(_) | ThreadEvent::Sent { .. } => {}
            }
        }
        thin_bars.into_iter().for_each(|bar| {
            canvas.fill_rect(Rect { y: bar.get_center().y - 2, h: 4, ..bar }, OFF_CPU_COLOR)
        });
    }
    for occupancy in compute_core_occupancy(snapshot, axis).values() {
        for (thread_index, x, w) in iter_segments(occupancy, axis) {
            canvas.fill_rect(
                Rect { x, w, ..get_row(snapshot, thread_index).inset_by(2) },
                get_thread_color(thread_index),
            );
        }
    }
}

/// Draws the time of `path` in each activity, and how much later the next frame was presented.
fn draw_totals(
    painter: &mut Painter,
    area: Rect,
    path: &CriticalPath,
    frame_path: Option<&CriticalPath>,
) {
    let format_total = |activity| {
        let (label, total) = (
            painter.language.select_text(get_activity_label(activity)),
            path.sum_durations(activity),
        );
        match activity {
            _ if !total.is_zero() => Some(format!("{label} {}", format_duration(total))),
            Activity::Running | Activity::WaitingForDisplay | Activity::Unknown => None,
            _ => Some(format!("{label} 0")),
        }
    };
    let mut text =
        Activity::ALL.into_iter().filter_map(format_total).collect::<Vec<_>>().join(" + ");
    text += &format!(" = {}", format_duration(path.get_duration()));
    if let Some(frame_path) = frame_path {
        let label = painter.language.select_text(("next frame", "下一画面"));
        text += &format!(
            ", {label} +{}",
            format_duration(frame_path.time_range.end - path.time_range.end)
        );
    }
    painter.canvas.draw_code(&text, area, TEXT_COLOR);
}
