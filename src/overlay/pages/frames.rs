//! The frames page: the render thread's frame timings and the audio callback's metrics.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use rules::Rect;
use runtime::telemetry::Percentiles;

use crate::audio::CallbackSnapshot;
use crate::overlay::style::{
    ACTIVE_COLOR, BODY_AREA, BORDER_COLOR, DIM_TEXT_COLOR, LINE_HEIGHT, TEXT_COLOR,
    compute_line_rect, format_count, format_duration, format_optional,
};
use crate::render::AnimationState;
use crate::render::widgets::Painter;

const MAX_SAMPLE_COUNT: usize = 120;
const GRAPH_MAX_MS: i32 = 50;
const COLUMN_WIDTHS: [i32; 5] = [240, 110, 110, 110, 150];

#[derive(Default)]
pub(crate) struct FrameLog {
    /// The number of frames presented so far.
    pub(crate) frame_count: u64,
    last_present_time: Option<Instant>,
    frame_intervals: VecDeque<Duration>,
    compositing_times: VecDeque<Duration>,
    input_latencies: VecDeque<Duration>,
    /// The press time and present time of each key press that has not been traced yet.
    pub(crate) pending_key_presses: Vec<(Instant, Instant)>,
}

fn push_sample(samples: &mut VecDeque<Duration>, sample: Duration) {
    if samples.len() == MAX_SAMPLE_COUNT {
        samples.pop_front();
    }
    samples.push_back(sample);
}

impl FrameLog {
    /// Records a frame. Call it immediately after presenting, since it reads the clock.
    ///
    /// Compositing ran from `start_time` to `composite_end_time`. The frame interval is recorded
    /// only if `previous_state` is `Animating`, because idle time is not a slow frame.
    /// `key_press_time` is that of the key press, if any, whose effect this frame is the first to
    /// display.
    pub(crate) fn record_frame(
        &mut self,
        start_time: Instant,
        composite_end_time: Instant,
        previous_state: AnimationState,
        key_press_time: Option<Instant>,
    ) {
        let now = Instant::now();
        self.frame_count += 1;
        if let Some(last_present_time) = self
            .last_present_time
            .replace(now)
            .filter(|_| previous_state == AnimationState::Animating)
        {
            push_sample(&mut self.frame_intervals, now - last_present_time);
        }
        push_sample(&mut self.compositing_times, composite_end_time - start_time);
        if let Some(press_time) = key_press_time {
            push_sample(&mut self.input_latencies, now - press_time);
            self.pending_key_presses.push((press_time, now));
        }
    }

    /// Draws the page. `audio_snapshots` holds the previous refresh's snapshot, then the current
    /// one.
    pub(crate) fn draw_page(
        &self,
        painter: &mut Painter,
        renderer_description: &str,
        audio_snapshots: [CallbackSnapshot; 2],
    ) {
        let language = painter.language;
        let headers =
            [("", ""), ("median", "中位"), ("p99", "p99"), ("max", "最长"), ("samples", "样本数")];
        painter.draw_table_row(
            compute_line_rect(BODY_AREA, 0),
            &COLUMN_WIDTHS,
            &headers.map(|header| language.select_text(header)),
            DIM_TEXT_COLOR,
        );
        let rows = [
            (("frame interval", "帧间隔"), &self.frame_intervals),
            (("compositing time", "合成耗时"), &self.compositing_times),
            (("input latency", "输入延迟"), &self.input_latencies),
        ];
        for (line_index, (name, samples)) in (1..).zip(rows) {
            let percentiles = Percentiles::from_samples(samples.iter().copied().collect());
            let format_metric = |select: fn(Percentiles) -> Duration| {
                format_optional(percentiles, |percentiles| format_duration(select(percentiles)))
            };
            let (name, sample_count) =
                (language.select_text(name).to_owned(), samples.len().to_string());
            let cells = [
                name,
                format_metric(|stats| stats.median),
                format_metric(|stats| stats.p99),
                format_metric(|stats| stats.max),
                sample_count,
            ];
            painter.draw_table_row(
                compute_line_rect(BODY_AREA, line_index),
                &COLUMN_WIDTHS,
                &cells,
                TEXT_COLOR,
            );
        }

        let [previous, current] = audio_snapshots;
        let audio_metrics = [
            (
                ("audio callback load", "音频回调负载"),
                format_optional(current.compute_load_since(previous), |load| {
                    format!("{:.2}%", load * 100.0)
                }),
            ),
            (
                ("underruns", "欠载次数"),
                format_optional(
                    (!current.played_time.is_zero()).then_some(current.underrun_count),
                    format_count,
                ),
            ),
        ];
        let audio_area = Rect { x: BODY_AREA.x + 820, w: 400, ..BODY_AREA };
        for (line_index, (name, value)) in (1..).zip(audio_metrics) {
            painter.draw_table_row(
                compute_line_rect(audio_area, line_index),
                &[280, 120],
                &[language.select_text(name), &value],
                TEXT_COLOR,
            );
        }
        let text =
            format!("{}  {renderer_description}", language.select_text(("renderer", "渲染器")));
        painter.draw_truncated_text(&text, compute_line_rect(BODY_AREA, 4), TEXT_COLOR);

        let plot = Rect::new(
            BODY_AREA.x + 70,
            BODY_AREA.get_bottom() - 4 * GRAPH_MAX_MS - 6,
            9 * MAX_SAMPLE_COUNT as i32,
            4 * GRAPH_MAX_MS,
        );
        painter.draw_localized_text(
            (
                "frame interval of the last 120 frames that were animated, oldest first",
                "最近 120 个动画帧的帧间隔，从旧到新",
            ),
            Rect { y: plot.y - LINE_HEIGHT - 4, h: LINE_HEIGHT, ..plot },
            DIM_TEXT_COLOR,
        );
        for ms in [0, GRAPH_MAX_MS / 2, GRAPH_MAX_MS] {
            let y = plot.get_bottom() - 4 * ms;
            painter.canvas.fill_rect(Rect::new(plot.x, y, plot.w, 1), BORDER_COLOR);
            painter.canvas.draw_code(
                &format!("{ms:>3}ms"),
                Rect::new(BODY_AREA.x, y - LINE_HEIGHT / 2, 60, LINE_HEIGHT),
                DIM_TEXT_COLOR,
            );
        }
        for (index, interval) in (0..).zip(&self.frame_intervals) {
            let height = (interval.as_secs_f32() * 4e3).round().min(plot.h as f32) as i32;
            painter.canvas.fill_rect(
                Rect::new(plot.x + 9 * index, plot.get_bottom() - height, 6, height),
                ACTIVE_COLOR,
            );
        }
    }
}
