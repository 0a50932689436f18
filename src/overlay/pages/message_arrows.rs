//! The timeline's arrows: one for each message, from its send to its receipt.

use rules::{Point, Rect};
use runtime::telemetry::{CriticalPath, EventSnapshot, ReceiveEvent};

use super::time_axis::TimeAxis;
use super::timeline::get_row;
use crate::overlay::OverlaySelection;
use crate::overlay::style::{
    BACKGROUND_COLOR, DIM_TEXT_COLOR, FOOTER_AREA, HIGHLIGHT_COLOR, TEXT_COLOR, format_duration,
    format_optional,
};
use crate::render::font::Style;
use crate::render::mono_font::MEDIUM_FONT;
use crate::render::widgets::Painter;

/// A long stall spans hundreds of messages. Above this count, only those on the path are drawn.
const MAX_ARROW_COUNT: usize = 40;
const OFF_PATH_COLOR: rules::Rgb = 0x78_74A0;

struct Arrow<'a> {
    receiver_name: &'static str,
    message: &'a ReceiveEvent,
    tail: Point,
    tip: Point,
    is_critical: bool,
}

/// Draws the messages within `axis`, with those of `path` in front, and the selected one's label.
pub(super) fn draw_arrows(
    painter: &mut Painter,
    snapshot: &EventSnapshot,
    axis: &TimeAxis,
    path: &CriticalPath,
    selection: OverlaySelection,
) {
    let locate = |time, thread_name| {
        Some(Point {
            x: axis.compute_x(time),
            y: get_row(snapshot, snapshot.find_thread_index(thread_name)?).get_center().y,
        })
    };
    let create_arrow = |(receiver_name, message): (&'static str, _)| {
        let &ReceiveEvent { sender_name, send_time, receive_time, .. } = message;
        let mut path_messages = path.hops.iter().filter_map(|hop| hop.message.as_ref());
        let is_visible = axis.time_range.start <= send_time && receive_time <= axis.time_range.end;
        is_visible.then(|| {
            Some(Arrow {
                receiver_name,
                message,
                tail: locate(send_time, sender_name)?,
                tip: locate(receive_time, receiver_name)?,
                is_critical: path_messages.any(|other| {
                    (other.send_time, other.receive_time) == (send_time, receive_time)
                }),
            })
        })?
    };
    let mut arrows: Vec<_> = snapshot.iter_receive_events().filter_map(create_arrow).collect();
    if arrows.len() > MAX_ARROW_COUNT {
        arrows.retain(|arrow| arrow.is_critical);
    }
    arrows.sort_by_key(|arrow| arrow.message.send_time);
    let selected_arrow =
        selection.find_index(arrows.iter().map(|arrow| arrow.tip)).map(|index| &arrows[index]);

    for arrow in arrows.iter().filter(|arrow| !arrow.is_critical) {
        painter.canvas.draw_arrow(arrow.tail, arrow.tip, OFF_PATH_COLOR);
    }
    let critical_arrows =
        arrows.iter().filter(|arrow| arrow.is_critical).map(|arrow| (arrow, HIGHLIGHT_COLOR));
    for (&Arrow { message, tail, tip, .. }, color) in
        critical_arrows.chain(selected_arrow.map(|arrow| (arrow, TEXT_COLOR)))
    {
        painter.canvas.draw_thick_arrow(tail, tip, color);
        // Left of the tail and beside the tip's row, where the receiver has not started.
        let w = MEDIUM_FONT.width * message.channel_name.len() as i32;
        let label = Rect::new((tail.x - w - 6).max(axis.columns.start), tip.y - 7, w, 14);
        painter.canvas.fill_rect(label, BACKGROUND_COLOR);
        painter.canvas.draw_monospace(
            &MEDIUM_FONT,
            message.channel_name,
            label,
            Style::align_left(color),
        );
    }
    match selected_arrow {
        Some(Arrow { receiver_name, message, .. }) => {
            let ReceiveEvent { sender_name, channel_name, send_time, receive_time, label, .. } = message;
            let (latency, text) = (format_duration(*receive_time - *send_time), format_optional(label.as_ref(), |label| label.text.clone()));
            let line = format!("{sender_name} -> {receiver_name}, {channel_name}, {latency}: {text}");
            painter.draw_truncated_text(&line, FOOTER_AREA, TEXT_COLOR);
        }
        None if arrows.is_empty() => {}
        None => painter.draw_localized_text(
            ("Each arrow is a message, and the yellow ones are on the path. Click an arrowhead or press C to inspect it.", "每个箭头是一条消息，黄色的在关键路径上。点击箭头或按 C 查看。"),
            FOOTER_AREA,
            DIM_TEXT_COLOR,
        ),
    }
}
