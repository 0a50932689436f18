//! Tests that frames do not accumulate in the present queue. The pacer runs in virtual time,
//! against a model of a display.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use dino_run::internal::render::{AnimationState, Pacer, PresentMode};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// All times in the model are in seconds, on the display's clock.
struct DisplayModel {
    refresh_interval: f64,
    /// In frames. `None` models Mailbox, where a new frame replaces the queued one.
    queue_capacity: Option<usize>,
    next_refresh_time: f64,
    /// When each queued frame was drawn, oldest first.
    queued_draw_times: VecDeque<f64>,
    latencies: Vec<f64>,
    repeated_frame_count: usize,
}

impl DisplayModel {
    fn advance_time(&mut self, time: f64) {
        while self.next_refresh_time <= time {
            match self.queued_draw_times.pop_front() {
                Some(draw_time) => self.latencies.push(self.next_refresh_time - draw_time),
                None => self.repeated_frame_count += 1,
            }
            self.next_refresh_time += self.refresh_interval;
        }
    }

    /// Returns the time at which the present call returns: `now`, or the next refresh if the queue
    /// is full.
    fn present_frame(&mut self, draw_time: f64, mut now: f64) -> f64 {
        self.advance_time(now);
        match self.queue_capacity {
            None => self.queued_draw_times.clear(),
            Some(capacity) if self.queued_draw_times.len() == capacity => {
                now = self.next_refresh_time;
                self.advance_time(now);
            }
            Some(_) => {}
        }
        self.queued_draw_times.push_back(draw_time);
        now
    }
}

#[derive(Clone, Copy, Debug)]
struct PacingCase {
    actual_hertz: f64,
    reported_hertz: f64,
    queue_capacity: Option<usize>,
    /// The rate of the game's clock divided by that of the display's.
    clock_ratio: f64,
    present_mode: PresentMode,
}

/// Simulates 1,000 key presses as a warm-up, then measures 1,000 more. Returns the median latency
/// from draw to display, in seconds, and the fraction of refreshes that repeated a frame.
fn simulate_pacing(case: PacingCase) -> (f64, f64) {
    let (epoch, mut rng) = (Instant::now(), Pcg32::seed_from_u64(1));
    let to_instant = |time: f64| epoch + Duration::from_secs_f64(time * case.clock_ratio);
    let mut display = DisplayModel {
        refresh_interval: 1.0 / case.actual_hertz,
        queue_capacity: case.queue_capacity,
        next_refresh_time: 0.003,
        queued_draw_times: VecDeque::new(),
        latencies: Vec::new(),
        repeated_frame_count: 0,
    };
    let mut pacer = Pacer::new(case.present_mode, epoch);
    let (mut now, mut next_key_time, mut key_count) = (0.0, 0.0, 0);
    while key_count < 2_000 {
        let deadline = pacer
            .get_next_frame_time()
            .map(|deadline| (deadline - epoch).as_secs_f64() / case.clock_ratio);
        if deadline.is_none_or(|deadline| next_key_time <= deadline) {
            now = next_key_time.max(now);
            pacer.request_redraw(to_instant(now));
            // Key intervals range from rapid tapping to normal play.
            next_key_time += rng.random_range(0.002..0.4);
            key_count += 1;
            if key_count % 300 == 0 && key_count < 1_000 {
                // The display stalls for six refreshes, which fills the queue.
                display.next_refresh_time += 6.0 * display.refresh_interval;
            }
            if key_count == 1_000 {
                (display.latencies, display.repeated_frame_count) = (Vec::new(), 0);
            }
        } else if let Some(deadline) = deadline {
            now = deadline.max(now) + rng.random_range(0.000_01..0.000_3);
            let refresh_interval = Duration::from_secs_f64(1.0 / case.reported_hertz);
            let start_time = to_instant(now);
            now = display.present_frame(now, now + 0.000_5);
            pacer.record_frame(
                start_time..to_instant(now),
                refresh_interval,
                AnimationState::Animating,
            );
        }
    }
    let latencies = &mut display.latencies;
    latencies.sort_by(f64::total_cmp);
    (
        latencies[latencies.len() / 2],
        display.repeated_frame_count as f64
            / (latencies.len() + display.repeated_frame_count) as f64,
    )
}

fn iter_pacing_cases() -> impl Iterator<Item = PacingCase> {
    let rates = [(59.94, 59.94), (59.94, 60.0), (60.0, 60.0), (120.0, 120.0), (144.0, 144.0)];
    rates.into_iter().flat_map(|(actual_hertz, reported_hertz)| {
        [Some(2), Some(3), None].into_iter().flat_map(move |queue_capacity| {
            let present_mode =
                if queue_capacity.is_some() { PresentMode::Fifo } else { PresentMode::Mailbox };
            [0.999, 1.0, 1.001].map(|clock_ratio| PacingCase {
                actual_hertz,
                reported_hertz,
                queue_capacity,
                clock_ratio,
                present_mode,
            })
        })
    })
}

#[test]
fn median_latency_is_within_one_refresh_plus_2_ms_after_1000_keys() {
    for case in iter_pacing_cases() {
        let (median, repeat_fraction) = simulate_pacing(case);
        println!("{case:?}: {:.1} ms, {:.2}% repeated", median * 1e3, repeat_fraction * 1e2);
        assert!(median <= 1.0 / case.actual_hertz + 0.002, "{case:?}: median latency {median} s");
        assert!(repeat_fraction < 0.02, "{case:?}: repeated frame fraction {repeat_fraction}");
    }
}

#[test]
fn display_model_detects_latency_from_mismatched_present_mode() {
    for case in iter_pacing_cases().filter(|case| case.queue_capacity.is_some()) {
        let (median, _) =
            simulate_pacing(PacingCase { present_mode: PresentMode::Mailbox, ..case });
        assert!(median > 1.0 / case.actual_hertz + 0.002, "{case:?}: median latency {median} s");
    }
}

#[test]
fn static_screen_redraws_on_request_and_once_per_refresh_when_queued() {
    let (start, refresh_interval) = (Instant::now(), Duration::from_millis(16));
    for (present_mode, must_wait) in [(PresentMode::Mailbox, false), (PresentMode::Fifo, true)] {
        let mut pacer = Pacer::new(present_mode, start);
        pacer.record_frame(start..start, refresh_interval, AnimationState::Idle);
        assert_eq!(pacer.get_next_frame_time(), None);
        pacer.request_redraw(start);
        assert_eq!(pacer.get_next_frame_time().unwrap() >= start + refresh_interval, must_wait);
    }
}

#[test]
fn key_frame_between_slots_keeps_presentation_time_and_next_deadline() {
    let (start, refresh_interval) = (Instant::now(), Duration::from_millis(16));
    let (mut pacer, key_time) =
        (Pacer::new(PresentMode::Mailbox, start), start + refresh_interval / 2);
    pacer.record_frame(start..start, refresh_interval, AnimationState::Animating);
    pacer.request_redraw(key_time);
    assert_eq!(
        (pacer.get_next_frame_time(), pacer.get_presentation_time(key_time)),
        (Some(key_time), start)
    );
    pacer.record_frame(key_time..key_time, refresh_interval, AnimationState::Animating);
    let next_frame_time = start + refresh_interval;
    assert_eq!(
        (pacer.get_next_frame_time(), pacer.get_presentation_time(next_frame_time)),
        (Some(next_frame_time), next_frame_time)
    );
}
