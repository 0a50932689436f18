//! The threads page and the compact table: a row of metrics for each thread.

use rules::{Rect, Rgb, WIDTH};
use runtime::fault_injection::InjectedFault;
use runtime::telemetry::{RATE_WINDOW, RateSampler, Registry, ThreadState, ThreadStats};

use crate::model::{Language, LocalizedText};
use crate::overlay::OverlayPage;
use crate::overlay::style::{
    BACKGROUND_COLOR, BODY_AREA, BORDER_COLOR, DIM_TEXT_COLOR, FOOTER_AREA, LINE_HEIGHT,
    TEXT_COLOR, WARNING_COLOR, compute_thread_row, format_count, format_duration, format_optional,
    format_queue_length, format_rate, get_row_color,
};
use crate::render::font::Style;
use crate::render::mono_font::SMALL_FONT;
use crate::render::widgets::Painter;

const COLUMN_WIDTHS: [i32; 12] = [150, 130, 90, 90, 100, 90, 110, 90, 90, 110, 110, 90];
const COLUMN_HEADERS: [[LocalizedText; 2]; 12] = [
    [("", ""), ("thread", "线程")],
    [("", ""), ("state", "状态")],
    [("turns", "每秒"), ("per sec", "轮次")],
    [("CPU", "CPU"), ("usage", "使用率")],
    [("sleeps", "每秒"), ("per sec", "休眠")],
    [("preempts", "每秒"), ("per sec", "被抢占")],
    [("busy", "忙碌"), ("median", "中位")],
    [("busy", "忙碌"), ("p99", "p99")],
    [("busy", "忙碌"), ("max", "最长")],
    [("message", "消息"), ("latency", "延迟")],
    [("queue", "队列"), ("length", "长度")],
    [("total", "累计"), ("drops", "丢弃")],
];

/// Draws a row for each of `threads`, which must be in the order of `registry`, and highlights row
/// `selected_index`. The footer reports a deadlock if there is one.
pub(crate) fn draw_page(
    painter: &mut Painter,
    registry: &Registry,
    threads: &[ThreadStats],
    rates: &RateSampler,
    selected_index: usize,
) {
    for line_index in 0..2 {
        let headers = COLUMN_HEADERS.map(|header| painter.language.select_text(header[line_index]));
        painter.draw_table_row(
            Rect { y: BODY_AREA.y + line_index as i32 * LINE_HEIGHT, h: LINE_HEIGHT, ..BODY_AREA },
            &COLUMN_WIDTHS,
            &headers,
            DIM_TEXT_COLOR,
        );
    }
    let row_area = |index| compute_thread_row(OverlayPage::Threads, index, threads.len());
    // Fill every row's background first, since a descender can extend into the next row.
    for index in 0..threads.len() {
        painter.canvas.fill_rect(row_area(index), get_row_color(index, Some(selected_index)));
    }
    for (index, thread) in threads.iter().enumerate() {
        let load = rates.compute_cpu_load(index);
        let cells = [
            format!("{}{}", if index == selected_index { '>' } else { ' ' }, thread.name),
            format_state(thread, painter.language),
            format_rate(Some(thread.turns_per_second)),
            format_optional(load, |load| format!("{:.2}%", load.utilization * 100.0)),
            format_rate(load.and_then(|load| Some(load.switch_rates?[0]))),
            format_rate(load.and_then(|load| Some(load.switch_rates?[1]))),
            format_optional(thread.busy_time, |time| format_duration(time.median)),
            format_optional(thread.busy_time, |time| format_duration(time.p99)),
            format_optional(thread.busy_time, |time| format_duration(time.max)),
            format_optional(thread.message_latency, |latency| format_duration(latency.median)),
            format_mailbox(thread),
            format_count(thread.drop_count),
        ];
        painter.draw_table_row(row_area(index), &COLUMN_WIDTHS, &cells, get_state_color(thread));
    }
    match registry.detect_deadlock() {
        Some(cycle) => {
            let cycle =
                cycle.iter().map(|(name, channel)| format!("{name} -({})-> ", channel.name));
            let text = painter.language.select_text(("DEADLOCK: ", "死锁：")).to_owned();
            painter.draw_truncated_text(
                &(text + &cycle.collect::<String>() + "..."),
                FOOTER_AREA,
                WARNING_COLOR,
            );
        }
        None if RATE_WINDOW.as_secs() == 1 => painter.draw_localized_text(
            ("Rates and times cover the last second, and latency is a median. State and queue are current. A dash: not measured.", "速率和时间为最近一秒，延迟取中位数。状态和队列是当前值。短横线表示没有测到。"),
            FOOTER_AREA, DIM_TEXT_COLOR),
        None => painter.draw_localized_text(
            ("CPU covers 10 s, in the OS's steps of 0.16%. Turns and times cover 1 s. State and queue are current. A dash: not measured.", "CPU 为最近十秒，系统的精度是 0.16%。轮次和时间为最近一秒。状态和队列是当前值。短横线表示没有测到。"),
            FOOTER_AREA, DIM_TEXT_COLOR),
    }
}

/// Draws a table as wide as the playfield, whose last row ends at the y coordinate `bottom`. Its
/// last cell is `late_count`.
pub(crate) fn draw_compact_table(
    painter: &mut Painter,
    bottom: i32,
    threads: &[ThreadStats],
    late_count: u64,
) {
    const COLUMN_COUNT: usize = 4;
    const COLUMN_WIDTH: i32 = WIDTH / COLUMN_COUNT as i32;
    const HEADER_HEIGHT: i32 = 18;
    let row_count = (threads.len() + 1).div_ceil(COLUMN_COUNT);
    let height = HEADER_HEIGHT + row_count as i32 * SMALL_FONT.height + 2;
    let table = Rect::new(0, bottom - height, WIDTH, height);
    painter.canvas.fill_rect(table, BACKGROUND_COLOR);
    let column_offsets = (0..WIDTH).step_by(COLUMN_WIDTH as usize);
    column_offsets.clone().for_each(|x| {
        painter.canvas.draw_outline(Rect { x, w: COLUMN_WIDTH, ..table }, BORDER_COLOR)
    });
    // Chinese is 3 pixels taller than a row, which the table's margin allows for.
    let late_area = Rect::new(WIDTH - COLUMN_WIDTH + 5, bottom - 16, COLUMN_WIDTH - 10, 16);
    let late_text = format!(
        "{} {}",
        painter.language.select_text(("late ticks and frames:", "迟到的节拍和画面：")),
        format_count(late_count)
    );
    painter.canvas.draw_monospace(
        &SMALL_FONT,
        &late_text,
        late_area,
        Style::align_left(if late_count > 0 { WARNING_COLOR } else { DIM_TEXT_COLOR }),
    );
    let headers = [("thread", "线程"), ("turns/s", "轮/秒"), ("busy", "忙碌"), ("queue", "队列")];
    let headers = headers.map(|header| painter.language.select_text(header).to_owned());
    let mut draw_row = |x: i32, y, h, cells: &[String; 4], color| {
        painter.canvas.draw_monospace(
            &SMALL_FONT,
            &cells[0],
            Rect::new(x, y, 72, h),
            Style::align_left(color),
        );
        for (cell, offset) in cells[1..].iter().zip([46, 91, 142]) {
            painter.canvas.draw_monospace(
                &SMALL_FONT,
                cell,
                Rect::new(x + offset, y, 48, h),
                Style::align_right(color),
            );
        }
    };
    for (x, column) in column_offsets.map(|x| x + 5).zip(threads.chunks(row_count)) {
        draw_row(x, table.y + 1, HEADER_HEIGHT - 1, &headers, DIM_TEXT_COLOR);
        for (line_index, thread) in (0..).zip(column) {
            let busy_time = format_optional(thread.busy_time, |time| format_duration(time.median));
            let cells = [
                thread.name.into(),
                format_rate(Some(thread.turns_per_second)),
                busy_time,
                format_mailbox(thread),
            ];
            draw_row(
                x,
                table.y + HEADER_HEIGHT + line_index * SMALL_FONT.height,
                SMALL_FONT.height,
                &cells,
                get_state_color(thread),
            );
        }
    }
}

/// Formats the state of `thread`, followed by its injected delay if it has one: `waiting +5ms`.
pub(crate) fn format_state(thread: &ThreadStats, language: Language) -> String {
    let label = language.select_text(match (thread.state, thread.injected_fault) {
        (ThreadState::Stalled, _) => ("STALLED", "已停滞"),
        // The stall takes effect on the thread's next turn.
        (_, InjectedFault::Stall) => ("stall pending", "将停滞"),
        (ThreadState::Blocked(_), _) => ("BLOCKED", "阻塞"),
        (ThreadState::Terminated, _) => ("exited", "已退出"),
        (ThreadState::Running, _) => ("running", "运行中"),
        (ThreadState::Waiting, _) => ("waiting", "等待"),
    });
    match thread.injected_fault {
        InjectedFault::Delay(delay) => format!("{label} +{}ms", delay.as_millis()),
        _ => label.to_owned(),
    }
}

/// Returns [`WARNING_COLOR`] if `thread` is blocked or has an injected fault, and [`TEXT_COLOR`]
/// otherwise.
pub(crate) fn get_state_color(thread: &ThreadStats) -> Rgb {
    let has_warning = matches!(thread.state, ThreadState::Blocked(_))
        || thread.injected_fault != InjectedFault::None;
    if has_warning { WARNING_COLOR } else { TEXT_COLOR }
}

fn format_mailbox(thread: &ThreadStats) -> String {
    if thread.capacity == Some(0) {
        "-".to_owned()
    } else {
        format_queue_length(thread.queue_length, thread.capacity)
    }
}
