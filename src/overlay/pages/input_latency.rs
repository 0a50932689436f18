//! The input latency page: traces one jump from the window thread to its frame and its sound.

use std::time::{Duration, Instant};

use rules::Rect;
use runtime::telemetry::{CriticalPath, EventSnapshot, LatencyMarker, ReceiveEvent, Registry};

use crate::audio::CallbackMetrics;
use crate::overlay::style::{
    ACTIVE_COLOR, BODY_AREA, DIM_TEXT_COLOR, FOOTER_AREA, HIGHLIGHT_COLOR, TEXT_COLOR,
    compute_line_rect, format_duration, format_optional,
};
use crate::render::widgets::Painter;

const COLUMN_WIDTHS: [i32; 3] = [390, 90, 100];

/// The chain of messages from one jump key press to its frame and to its sound.
#[derive(Clone, Debug)]
pub struct InputLatencyTrace {
    /// When the key press was timestamped, before it was sent to the director.
    pub press_time: Instant,
    /// The messages from the key press to the redraw request, each with its receiver's name. At
    /// `collision`, the chain follows the pose that arrived last.
    pub frame_hops: Vec<(&'static str, ReceiveEvent)>,
    /// When the first frame to display the jump finished presenting.
    pub present_time: Instant,
    /// The jump's audio cue, with its receiver's name.
    pub audio_hop: (&'static str, ReceiveEvent),
    /// When the audio callback began to mix the cue, or `None` if that has not been observed.
    pub mix_time: Option<Instant>,
}

impl InputLatencyTrace {
    /// Builds the trace backward from the redraw request for the key press at `press_time`. Returns
    /// `None` if the press caused no jump, or if `registry` has not recorded every hop.
    pub fn from_key_press(
        registry: &Registry,
        press_time: Instant,
        present_time: Instant,
    ) -> Option<Self> {
        let snapshot = EventSnapshot::capture_since(registry, press_time);
        let iter_marked = |marker| {
            let has_marker = move |event: &ReceiveEvent| {
                event.label.as_ref().and_then(|label| label.latency_marker) == Some(marker)
            };
            snapshot.iter_receive_events().filter(move |(_, event)| has_marker(event))
        };
        let key_hop = iter_marked(LatencyMarker::KeyPress { press_time }).next()?;
        let redraw_hop = iter_marked(LatencyMarker::Redraw { press_time }).next()?;
        let sender_index = snapshot.find_thread_index(redraw_hop.1.sender_name)?;
        let path =
            CriticalPath::from_thread(&snapshot, sender_index, press_time..redraw_hop.1.send_time);
        let path_hops = path
            .hops
            .iter()
            .filter_map(|hop| Some((snapshot.threads[hop.thread_index].0, hop.message.as_ref()?)));
        let mut hops: Vec<_> = path_hops.chain([redraw_hop]).collect();
        // The tick began with the last message of the path that the key press's receiver sent.
        let start_index =
            hops[..hops.len() - 1].iter().rposition(|(_, hop)| hop.sender_name == key_hop.0)?;
        let origin_time = hops[start_index].1.origin_time;
        let audio_hop =
            iter_marked(LatencyMarker::AudioCue).find(|(_, cue)| cue.origin_time == origin_time)?;
        hops.splice(..start_index, [key_hop]);
        let clone_hop = |(receiver, hop): (&'static str, &ReceiveEvent)| (receiver, hop.clone());
        let frame_hops = hops.into_iter().map(clone_hop).collect();
        Some(Self {
            press_time,
            frame_hops,
            present_time,
            audio_hop: clone_hop(audio_hop),
            mix_time: None,
        })
    }

    /// Sets `mix_time`, if it is unset, to the callback's last cue time, provided that this is
    /// within 200 ms after the cue was received.
    pub(crate) fn update_mix_time(&mut self, callback_metrics: &CallbackMetrics) {
        let mix_window = self.audio_hop.1.receive_time
            ..self.audio_hop.1.receive_time + Duration::from_millis(200);
        self.mix_time = self.mix_time.or(callback_metrics
            .get_last_cue_time()
            .filter(|cue_time| mix_window.contains(cue_time)));
    }
}

/// Draws a row for each hop of `trace`, or instructions if it is `None`.
pub(crate) fn draw_page(painter: &mut Painter, trace: Option<&InputLatencyTrace>) {
    let Some(trace) = trace else {
        return painter.draw_localized_text(
            (
                "To record a trace, jump while this panel is open, in a run that is not on autopilot.",
                "保持本面板打开，在非自动驾驶的一局中跳一次，即可记录。",
            ),
            compute_line_rect(BODY_AREA, 2),
            TEXT_COLOR,
        );
    };
    let headers = [("", ""), ("latency", "延迟"), ("total", "累计")]
        .map(|header| painter.language.select_text(header));
    painter.draw_table_row(
        compute_line_rect(BODY_AREA, 0),
        &COLUMN_WIDTHS,
        &headers,
        DIM_TEXT_COLOR,
    );
    let total_latency =
        trace.mix_time.unwrap_or(trace.present_time).max(trace.present_time) - trace.press_time;
    let mut line_index = 0;
    let mut draw_row = |painter: &mut Painter,
                        name: String,
                        start_time: Instant,
                        end_time: Option<Instant>,
                        text: &str,
                        color| {
        line_index += 1;
        let (row, format_since) = (compute_line_rect(BODY_AREA, line_index), |start| {
            format_optional(end_time, |end_time| format_duration(end_time - start))
        });
        painter.draw_table_row(
            row,
            &COLUMN_WIDTHS,
            &[name, format_since(start_time), format_since(trace.press_time)],
            color,
        );
        let to_x = |time: Instant| {
            row.x + 600 + ((time - trace.press_time).div_duration_f64(total_latency) * 160.0) as i32
        };
        end_time.into_iter().for_each(|end_time| {
            painter.canvas.fill_rect(
                Rect::new(
                    to_x(start_time),
                    row.y + 3,
                    (to_x(end_time) - to_x(start_time)).max(1),
                    14,
                ),
                ACTIVE_COLOR,
            )
        });
        painter.draw_truncated_text(
            text,
            Rect { x: row.x + 780, w: row.w - 780, ..row },
            DIM_TEXT_COLOR,
        );
    };
    let frame_label = painter.language.select_text(("frame presented", "画面提交完毕"));
    let audio_label =
        painter.language.select_text(("audio callback starts mixing", "音频回调开始混音"));
    let branches = [
        (&trace.frame_hops[..], frame_label, Some(trace.present_time)),
        (std::slice::from_ref(&trace.audio_hop), audio_label, trace.mix_time),
    ];
    for (hops, final_label, end_time) in branches {
        let mut start_time = if hops.len() > 1 { trace.press_time } else { hops[0].1.send_time };
        for (receiver, hop) in hops {
            let text = hop.label.as_ref().map_or("-", |label| &label.text);
            draw_row(
                painter,
                format!("{} > {receiver}: {}", hop.sender_name, hop.channel_name),
                start_time,
                Some(hop.receive_time),
                text,
                TEXT_COLOR,
            );
            start_time = hop.receive_time;
        }
        draw_row(painter, final_label.to_owned(), start_time, end_time, "", HIGHLIGHT_COLOR);
    }
    let legend = (
        "Latest jump. A hop is the sender's turn plus the receiver's wake-up. Keyboard, monitor and speaker latency are excluded.",
        "最近一次跳跃。每段包含发送方的处理和接收方的唤醒。不含键盘、显示器和扬声器的延迟。",
    );
    painter.draw_localized_text(legend, FOOTER_AREA, DIM_TEXT_COLOR);
}
