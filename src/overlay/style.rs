//! Colors, layout, drawing helpers and value formatting that the overlay's pages share.

use std::time::Duration;

use rules::{HEIGHT, Point, Rect, Rgb};
use runtime::OverflowPolicy;
use runtime::telemetry::ChannelStats;

use super::OverlayPage;
use crate::model::{Layout, LocalizedText};
use crate::render::Canvas;
use crate::render::font::Style;
use crate::render::mono_font::LARGE_FONT;
use crate::render::widgets::Painter;

pub(crate) const BACKGROUND_COLOR: Rgb = 0x14_1222;
pub(crate) const STRIPE_COLOR: Rgb = 0x20_1E34;
pub(crate) const SELECTED_COLOR: Rgb = 0x3A_3668;
pub(crate) const BORDER_COLOR: Rgb = 0x55_5078;
pub(crate) const DIM_TEXT_COLOR: Rgb = 0xC0_BCDC;
pub(crate) const TEXT_COLOR: Rgb = 0xFF_FFFF;
pub(crate) const ACTIVE_COLOR: Rgb = 0x58_E0C0;
pub(crate) const HIGHLIGHT_COLOR: Rgb = 0xFF_E070;
pub(crate) const WARNING_COLOR: Rgb = 0xFF_9070;

pub(crate) const LINE_HEIGHT: i32 = 20;
pub(crate) const PANEL_AREA: Rect =
    Rect::new(0, HEIGHT, Layout::WIDE_SIZE.width as i32, Layout::WIDE_SIZE.height as i32 - HEIGHT);
/// The content area, between the tabs and the footer.
pub(crate) const BODY_AREA: Rect =
    Rect::new(8, PANEL_AREA.y + 30, PANEL_AREA.w - 16, PANEL_AREA.h - 56);
pub(crate) const FOOTER_AREA: Rect =
    Rect::new(8, PANEL_AREA.get_bottom() - 24, PANEL_AREA.w - 16, 22);

/// The rows of a page with a time axis, between two lines above and two below.
pub(crate) const TIME_ROWS_AREA: Rect =
    Rect { y: BODY_AREA.y + 2 * LINE_HEIGHT, h: BODY_AREA.h - 4 * LINE_HEIGHT - 2, ..BODY_AREA };

/// Returns the color of on-CPU time for the thread at `thread_index`. Colors repeat after 19
/// threads.
pub fn get_thread_color(thread_index: usize) -> Rgb {
    const COLORS: [Rgb; 19] = [
        0xF0F0F0, 0xC8A0FF, 0xFFD040, 0xFF6858, 0x60E060, 0xC09060, 0xFF80E0, 0x80C8FF, 0xFFA030,
        0x40E8D0, 0x6880FF, 0xD0FF70, 0xFFB8B0, 0x20A890, 0xE05890, 0xA0A040, 0xB0FFD8, 0x9060E0,
        0x3098D0,
    ];
    COLORS[thread_index % COLORS.len()]
}

/// Returns the background of row `index` of a table.
pub(crate) fn get_row_color(index: usize, selected_index: Option<usize>) -> Rgb {
    if selected_index == Some(index) {
        SELECTED_COLOR
    } else {
        [STRIPE_COLOR, BACKGROUND_COLOR][index % 2]
    }
}

/// Returns the bounds of row `index` of `thread_count` on `page`, below two header lines.
pub(crate) fn compute_thread_row(page: OverlayPage, index: usize, thread_count: usize) -> Rect {
    let available_height = if page == OverlayPage::Timeline {
        TIME_ROWS_AREA.h
    } else {
        BODY_AREA.h - 2 * LINE_HEIGHT
    };
    let row_height = (available_height / thread_count.max(1) as i32).min(26);
    Rect::new(
        BODY_AREA.x,
        BODY_AREA.y + 2 * LINE_HEIGHT + index as i32 * row_height,
        BODY_AREA.w,
        row_height,
    )
}

/// Returns the bounds of the zero-based text line `line_index` in `area`.
pub(crate) fn compute_line_rect(area: Rect, line_index: i32) -> Rect {
    Rect { y: area.y + line_index * (LINE_HEIGHT + 2), h: LINE_HEIGHT, ..area }
}

impl Painter<'_> {
    pub(super) fn draw_localized_text(&mut self, text: LocalizedText, area: Rect, color: Rgb) {
        self.canvas.draw_code(self.language.select_text(text), area, color);
    }

    /// Draws `cells` in columns of `widths` pixels. The first is left-aligned, the rest
    /// right-aligned.
    pub(super) fn draw_table_row(
        &mut self,
        row: Rect,
        widths: &[i32],
        cells: &[impl AsRef<str>],
        color: Rgb,
    ) {
        let mut x = row.x;
        for (&width, cell) in widths.iter().zip(cells) {
            let style =
                if x == row.x { Style::align_left(color) } else { Style::align_right(color) };
            self.canvas.draw_monospace(
                &LARGE_FONT,
                cell.as_ref(),
                Rect { x, w: width, ..row },
                style,
            );
            x += width;
        }
    }

    /// Draws as much of `text` as fits in `area`. For text of unbounded length, such as a message
    /// label: truncating it is not a layout error, so it does not add to `truncated_label_count`.
    pub(super) fn draw_truncated_text(&mut self, text: &str, area: Rect, color: Rgb) {
        let text: String = text.chars().take((area.w / LARGE_FONT.width) as usize).collect();
        self.canvas.draw_code(&text, area, color);
    }
}

impl Canvas {
    /// Draws a line that is 2 pixels wide.
    pub(super) fn draw_thick_line(&mut self, from: Point, to: Point, color: Rgb) {
        iter_thick_offsets([from, to]).for_each(|[from, to]| self.draw_line(from, to, color));
    }

    pub(super) fn draw_thick_arrow(&mut self, from: Point, to: Point, color: Rgb) {
        iter_thick_offsets([from, to]).for_each(|[from, to]| self.draw_arrow(from, to, color));
    }

    pub(super) fn draw_arrow(&mut self, from: Point, to: Point, color: Rgb) {
        self.draw_line(from, to, color);
        let reverse_angle = f64::from(from.y - to.y).atan2(f64::from(from.x - to.x));
        for (sin, cos) in [reverse_angle - 0.45, reverse_angle + 0.45].map(f64::sin_cos) {
            let head_point = Point {
                x: to.x + (8.0 * cos).round() as i32,
                y: to.y + (8.0 * sin).round() as i32,
            };
            self.draw_line(to, head_point, color);
        }
    }
}

fn iter_thick_offsets(ends: [Point; 2]) -> impl Iterator<Item = [Point; 2]> {
    Rect::new(0, 0, 2, 2)
        .iter_points()
        .map(move |offset| ends.map(|Point { x, y }| Point { x: x + offset.x, y: y + offset.y }))
}

/// Formats `value` with `formatter`. `None` (not measured) becomes a dash, never a zero.
pub(crate) fn format_optional<T>(value: Option<T>, formatter: impl FnOnce(T) -> String) -> String {
    value.map_or("-".to_owned(), formatter)
}

/// Formats `rate`, in events per second, as a whole number without a unit.
pub(crate) fn format_rate(rate: Option<f64>) -> String {
    format_optional(rate, |rate| format_count(rate.round() as u64))
}

/// Formats `duration` with its unit, in at most six characters if it is below 100,000 s.
pub(crate) fn format_duration(duration: Duration) -> String {
    match duration.as_micros() {
        0 => "<1µs".to_owned(),
        micros @ 1..1_000 => format!("{micros}µs"),
        micros @ 1_000..99_950 => format!("{:.1}ms", micros as f64 / 1e3),
        99_950..1_000_000 => format!("{}ms", duration.as_millis()),
        1_000_000..100_000_000 => format!("{:.1}s", duration.as_secs_f64()),
        _ => format!("{}s", duration.as_secs()),
    }
}

/// Formats `count` in at most five characters if it is below 10^10, with a `k` or `M` suffix from
/// 100,000.
pub(crate) fn format_count(count: u64) -> String {
    match count {
        ..100_000 => count.to_string(),
        100_000..10_000_000 => format!("{}k", count / 1_000),
        _ => format!("{}M", count / 1_000_000),
    }
}

/// Formats a queue as `length/capacity`. An unbounded `capacity` (`None`) is a dash.
pub(crate) fn format_queue_length(queue_length: usize, capacity: Option<usize>) -> String {
    format!(
        "{}/{}",
        format_count(queue_length as u64),
        format_optional(capacity, |capacity| capacity.to_string())
    )
}

/// Returns the short name of the overflow policy of `channel`.
pub(crate) fn get_policy_label(channel: &ChannelStats) -> LocalizedText {
    match channel.overflow_policy {
        OverflowPolicy::Block => ("block", "阻塞"),
        OverflowPolicy::KeepLatest => ("latest", "留新"),
        OverflowPolicy::DropNewest => ("drop", "丢弃"),
        OverflowPolicy::Unbounded => ("no cap", "无界"),
    }
}

/// Returns the label of the latest message on `channel`, or a dash if none was recorded.
pub(crate) fn format_latest_message(channel: &ChannelStats) -> String {
    format_optional(channel.get_latest_label(), |label| label.text.clone())
}
