//! The parts of the panel that every page shares: tabs, sidebar, stall notice and click handling.

use rules::{HEIGHT, Point, Rect, WIDTH};
use runtime::telemetry::{MAX_INCIDENT_COUNT, Percentiles, Registry, ThreadStats, get_core_count};

use super::input::KEY_TABLE;
use super::pages::late;
use super::style::{
    BACKGROUND_COLOR, DIM_TEXT_COLOR, HIGHLIGHT_COLOR, PANEL_AREA, SELECTED_COLOR, STRIPE_COLOR,
    TEXT_COLOR, WARNING_COLOR, compute_line_rect, compute_thread_row, format_count,
    format_duration, format_optional,
};
use super::{OverlayPage, OverlaySelection, OverlayState, ThreadGraph};
use crate::model::OverlayMode;
use crate::render::font::Style;
use crate::render::mono_font::LARGE_FONT;
use crate::render::widgets::Painter;

/// The area to the right of the playfield.
pub(super) const SIDEBAR_AREA: Rect = Rect::new(WIDTH, 0, PANEL_AREA.w - WIDTH, HEIGHT);

fn compute_tab_rect(page: OverlayPage) -> Rect {
    let width = PANEL_AREA.w / OverlayPage::ALL.len() as i32;
    Rect::new(page as i32 * width + 2, PANEL_AREA.y + 2, width - 4, 24)
}

/// Selects the tab, thread or item at `point`, in canvas pixels. Returns `false`, with `overlay`
/// unchanged, if the panel is closed or `point` is outside it.
pub(crate) fn handle_overlay_click(
    overlay: &mut OverlayState,
    registry: &Registry,
    point: Point,
) -> bool {
    if overlay.mode != OverlayMode::Full || !PANEL_AREA.contains(point) {
        return false;
    }
    let thread_count = registry.get_threads().len();
    let is_hit = |area: Rect| area.contains(point);
    let thread_index = match overlay.page {
        OverlayPage::Threads | OverlayPage::Timeline => (0..thread_count)
            .find(|&index| is_hit(compute_thread_row(overlay.page, index, thread_count))),
        OverlayPage::ThreadGraph => {
            ThreadGraph::from_registry(registry).threads.iter().position(|&(_, area)| is_hit(area))
        }
        _ => None,
    };
    let late_row_index = (0..MAX_INCIDENT_COUNT)
        .find(|&index| overlay.page == OverlayPage::Late && is_hit(late::compute_row_rect(index)));
    overlay.thread_selection =
        thread_index.map_or(overlay.thread_selection, |index| index as isize);
    match OverlayPage::ALL.into_iter().find(|&page| is_hit(compute_tab_rect(page))) {
        Some(page) => overlay.set_page(page),
        None if let Some(row_index) = late_row_index => overlay.open_incident(row_index),
        None => overlay.item_selection = OverlaySelection::NearestTo(point),
    }
    true
}

/// Clears the whole panel, then draws the tabs with `active_page` highlighted.
pub(super) fn draw_tabs(painter: &mut Painter, active_page: OverlayPage) {
    painter.canvas.fill_rect(PANEL_AREA, BACKGROUND_COLOR);
    for page in OverlayPage::ALL {
        let name = match page {
            OverlayPage::Threads => ("Threads", "线程"),
            OverlayPage::Timeline => ("Timeline", "时间线"),
            OverlayPage::ThreadGraph => ("Thread graph", "线程图"),
            OverlayPage::Channels => ("Messages", "消息"),
            OverlayPage::InputLatency => ("Input latency", "输入延迟"),
            OverlayPage::Frames => ("Frames", "画面"),
            OverlayPage::Cores => ("Cores", "核心"),
            OverlayPage::Late => ("Late", "迟到记录"),
        };
        let (background, foreground) = if page == active_page {
            (HIGHLIGHT_COLOR, BACKGROUND_COLOR)
        } else {
            (SELECTED_COLOR, TEXT_COLOR)
        };
        painter.canvas.fill_rounded_rect(compute_tab_rect(page), background);
        painter.canvas.draw_monospace(
            &LARGE_FONT,
            painter.language.select_text(name),
            compute_tab_rect(page),
            Style::align_center(foreground),
        );
    }
}

/// Draws the core count, the median wake-up latency over all `threads`, `late_count`, and the key
/// help.
pub(super) fn draw_sidebar(painter: &mut Painter, threads: &[ThreadStats], late_count: u64) {
    painter.canvas.fill_rect(SIDEBAR_AREA, STRIPE_COLOR);
    let area = Rect { y: 8, ..SIDEBAR_AREA.inset_by(12) };
    let wakeup_latency = Percentiles::from_samples(
        threads.iter().flat_map(|thread| thread.wakeup_latencies.iter().copied()).collect(),
    );
    let metrics = [
        (
            ("Cores available to this process", "本进程可用的核心"),
            format_optional(get_core_count(), |count| count.to_string()),
        ),
        (
            ("Median wake-up latency", "唤醒延迟（中位数）"),
            format_optional(wakeup_latency, |latency| format_duration(latency.median)),
        ),
        (("Late ticks and frames so far", "至今迟到的节拍和画面"), format_count(late_count)),
    ];
    for (line_index, (name, value)) in (0..).zip(metrics) {
        painter.draw_table_row(
            compute_line_rect(area, line_index),
            &[340, 100],
            &[painter.language.select_text(name), &value],
            TEXT_COLOR,
        );
    }
    for (line_index, (entries, description)) in (4..).zip(KEY_TABLE) {
        let row = compute_line_rect(area, line_index);
        let names: Vec<_> = entries.iter().map(|&(name, _)| name).collect();
        painter.canvas.draw_code(&names.join(" "), row, HIGHLIGHT_COLOR);
        painter.draw_localized_text(
            description,
            Rect { x: row.x + 80, w: row.w - 80, ..row },
            DIM_TEXT_COLOR,
        );
    }
}

/// Draws a notice that `thread_name`, the calling thread, is stalled. It belongs in the last frame
/// before the stall, because that frame stays on screen.
pub(super) fn draw_stall_notice(painter: &mut Painter, thread_name: &str) {
    let area = Rect::new(40, 70, WIDTH - 80, 100);
    painter.canvas.fill_rounded_rect(area, WARNING_COLOR);
    let title = format!("{thread_name} {}", painter.language.select_text(("is stalled", "已停滞")));
    painter.canvas.draw_label(
        &title,
        Rect { h: 60, ..area },
        Style::align_center(BACKGROUND_COLOR).with_scale(2),
    );
    let hint = (
        "Rendering is stopped, but the other threads go on. Press S to resume.",
        "渲染已停止，其他线程仍在运行。按 S 恢复。",
    );
    let hint = painter.language.select_text(hint);
    painter.canvas.draw_monospace(
        &LARGE_FONT,
        hint,
        Rect { y: area.y + 56, h: 30, ..area },
        Style::align_center(BACKGROUND_COLOR),
    );
}
