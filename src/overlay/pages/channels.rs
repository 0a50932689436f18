//! The Messages page: one thread's channels, each with its latest message.

use rules::Rect;
use runtime::telemetry::{RateSampler, Registry, ThreadStats};

use super::threads;
use crate::overlay::style::{
    BACKGROUND_COLOR, BODY_AREA, DIM_TEXT_COLOR, FOOTER_AREA, HIGHLIGHT_COLOR, LINE_HEIGHT,
    STRIPE_COLOR, TEXT_COLOR, WARNING_COLOR, format_count, format_latest_message,
    format_queue_length, format_rate, get_policy_label,
};
use crate::render::widgets::Painter;

const COLUMN_WIDTHS: [i32; 5] = [270, 90, 100, 80, 80];
const MAX_ROW_COUNT: usize = 17;

/// Lists the channels that `thread` receives on, then those that it has sent on. The list is
/// paginated by [`MAX_ROW_COUNT`], and `page_index` wraps around.
pub(crate) fn draw_page(
    painter: &mut Painter,
    registry: &Registry,
    thread: &ThreadStats,
    rates: &RateSampler,
    page_index: usize,
) {
    let title = format!("{}: {}", thread.name, threads::format_state(thread, painter.language));
    let headers =
        [("queue", "队列"), ("overflow", "溢出策略"), ("sends/s", "发送/秒"), ("drops", "丢弃")];
    let headers: Vec<_> = [""]
        .into_iter()
        .chain(headers.map(|header| painter.language.select_text(header)))
        .collect();
    let row_area = |line_index: usize| Rect {
        y: BODY_AREA.y + line_index as i32 * LINE_HEIGHT,
        h: LINE_HEIGHT,
        ..BODY_AREA
    };
    let message_offset = COLUMN_WIDTHS.iter().sum::<i32>() + 20;
    let message_area = |row_area: Rect| Rect {
        x: row_area.x + message_offset,
        w: row_area.w - message_offset,
        ..row_area
    };
    painter.canvas.draw_code(&title, row_area(0), HIGHLIGHT_COLOR);
    painter.draw_table_row(row_area(0), &COLUMN_WIDTHS, &headers, DIM_TEXT_COLOR);
    painter.draw_localized_text(
        ("latest message", "最新消息"),
        message_area(row_area(0)),
        DIM_TEXT_COLOR,
    );

    let channels = registry.get_channels();
    let indexed_channels = channels.iter().enumerate();
    let incoming = indexed_channels.clone().filter(|(_, channel)| channel.owner == thread.name);
    let outgoing = indexed_channels.filter(|(_, channel)| {
        channel.owner != thread.name && channel.get_sender_names().contains(&thread.name)
    });
    let rows: Vec<_> = incoming.chain(outgoing).collect();
    let skip_count = page_index % rows.len().div_ceil(MAX_ROW_COUNT).max(1) * MAX_ROW_COUNT;
    for (line_index, &(index, channel)) in
        (1..).zip(rows.iter().skip(skip_count).take(MAX_ROW_COUNT))
    {
        let is_incoming = channel.owner == thread.name;
        let name = if is_incoming {
            channel.name.to_owned()
        } else {
            format!("> {}: {}", channel.owner, channel.name)
        };
        let cells = [
            name,
            format_queue_length(channel.get_queue_length(), channel.capacity),
            painter.language.select_text(get_policy_label(channel)).to_owned(),
            format_rate(rates.compute_send_rate(index)),
            format_count(channel.get_drop_count()),
        ];
        let has_backlog = is_incoming
            && channel.get_queue_length() > 0
            && threads::get_state_color(thread) == WARNING_COLOR;
        let color = if has_backlog {
            WARNING_COLOR
        } else if is_incoming {
            TEXT_COLOR
        } else {
            DIM_TEXT_COLOR
        };
        painter
            .canvas
            .fill_rect(row_area(line_index), [BACKGROUND_COLOR, STRIPE_COLOR][line_index % 2]);
        painter.draw_table_row(row_area(line_index), &COLUMN_WIDTHS, &cells, color);
        painter.draw_truncated_text(
            &format_latest_message(channel),
            message_area(row_area(line_index)),
            color,
        );
    }
    let legend = match rows.len() > MAX_ROW_COUNT {
        false => (
            "Tab selects a thread. > marks an outgoing channel.",
            "按 Tab 选择线程。> 表示它发往的通道。",
        ),
        true => (
            "Tab selects a thread. > marks an outgoing channel. C shows more channels.",
            "按 Tab 选择线程。> 表示它发往的通道。按 C 查看其余。",
        ),
    };
    painter.draw_localized_text(legend, FOOTER_AREA, DIM_TEXT_COLOR);
}
