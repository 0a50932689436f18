//! Which events the timeline and the cores page display: live, frozen, one tick, or an incident.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use runtime::telemetry::{CriticalPath, EventSnapshot, Incident, Registry};

use super::cause::{format_late_path, format_tick_path, format_turn_path};
use super::{OverlayState, TimelineMode};
use crate::model::{Language, LocalizedText};

/// The time range that is displayed unless a path is selected.
const VISIBLE_DURATION: Duration = Duration::from_millis(50);

/// What a page with a time axis draws.
pub struct TimeSelection<'a> {
    /// Has the events of at least `time_range`.
    pub snapshot: &'a EventSnapshot,
    /// Says what is selected, and with a path, why it took as long as it did.
    pub title: String,
    /// Contains `path`, with a margin.
    pub time_range: Range<Instant>,
    /// The critical path of the selected tick or incident.
    pub path: Option<CriticalPath>,
}

impl<'a> TimeSelection<'a> {
    /// Selects the last 50 ms of `snapshot`.
    pub fn from_latest_events(
        snapshot: &'a EventSnapshot,
        title: LocalizedText,
        language: Language,
    ) -> Self {
        let time_range = snapshot.capture_time - VISIBLE_DURATION..snapshot.capture_time;
        Self { snapshot, title: language.select_text(title).to_owned(), time_range, path: None }
    }

    fn from_path(snapshot: &'a EventSnapshot, title: String, path: CriticalPath) -> Self {
        let margin = (path.get_duration() / 16).max(Duration::from_micros(1));
        let time_range = path.time_range.start - margin..path.time_range.end + margin;
        Self { snapshot, title, time_range, path: Some(path) }
    }

    /// Selects the tick that is `ticks_back` before the latest, or in a lab, which has no ticks, that
    /// turn of its first thread. Returns `None` if the snapshot does not contain it.
    pub fn from_tick(
        snapshot: &'a EventSnapshot,
        ticks_back: usize,
        language: Language,
    ) -> Option<Self> {
        if snapshot.tick_end_channel.is_some() {
            let report = snapshot.iter_tick_reports().nth_back(ticks_back)?;
            let path = CriticalPath::from_tick_report(snapshot, report)?;
            let title = format_tick_path(
                report.label.as_ref().and_then(|label| label.tick),
                &path,
                language,
            );
            return Some(Self::from_path(snapshot, title, path));
        }
        let thread_name = snapshot.threads.first()?.0;
        // The latest turn may be in progress, and the range extends to the start of the next.
        let mut turns =
            snapshot.iter_turns_from(0, snapshot.complete_since).rev().map(|(turn, _)| turn);
        let (next_turn, turn) = (turns.nth(ticks_back)?, turns.next()?);
        let path = CriticalPath::from_thread(snapshot, 0, turn.origin_time..turn.end);
        let selection =
            Self::from_path(snapshot, format_turn_path(thread_name, &path, language), path);
        let time_range = selection.time_range.start..selection.time_range.end.max(next_turn.start);
        Some(Self { time_range, ..selection })
    }
}

/// Keeps what was displayed while the mode stays the same, although the threads run on.
#[derive(Default)]
pub(super) struct SelectionCache {
    snapshot: Option<EventSnapshot>,
    /// The freeze time and step count for which `snapshot` was captured. `None` while live.
    cache_key: Option<(Instant, u32)>,
    /// As the page of late ticks and frames last listed them, which is what the user picked from.
    pub listed_incidents: Vec<Arc<Incident>>,
}

impl SelectionCache {
    /// Returns what `overlay.timeline_mode` selects.
    pub(super) fn select_events(
        &mut self,
        registry: &Registry,
        overlay: OverlayState,
        language: Language,
    ) -> TimeSelection<'_> {
        self.update_snapshot(registry, overlay);
        let snapshot = self.snapshot.as_ref().expect("update_snapshot sets it");
        let select_latest = |title| TimeSelection::from_latest_events(snapshot, title, language);
        match overlay.timeline_mode {
            TimelineMode::Live => select_latest(("The last 50 ms, live", "最近 50 毫秒，实时")),
            TimelineMode::Frozen { .. } => select_latest(("50 ms, FROZEN", "50 毫秒，已冻结")),
            TimelineMode::Zoomed { ticks_back, .. } => {
                TimeSelection::from_tick(snapshot, ticks_back, language).unwrap_or_else(|| {
                    select_latest((
                        "50 ms, FROZEN: there is no tick to zoom to",
                        "50 毫秒，已冻结：没有可放大的节拍",
                    ))
                })
            }
            TimelineMode::Recorded { row_index } => {
                match self.listed_incidents.get(row_index % self.listed_incidents.len().max(1)) {
                    Some(incident) => {
                        let Incident { subject, path, snapshot } = &**incident;
                        TimeSelection::from_path(
                            snapshot,
                            format_late_path(*subject, path, language),
                            path.clone(),
                        )
                    }
                    None => select_latest((
                        "The last 50 ms, live: nothing was late",
                        "最近 50 毫秒，实时：没有迟到记录",
                    )),
                }
            }
        }
    }

    /// Takes a new snapshot while live. While frozen, keeps the cached one until a step.
    fn update_snapshot(&mut self, registry: &Registry, overlay: OverlayState) {
        let (TimelineMode::Frozen { freeze_time } | TimelineMode::Zoomed { freeze_time, .. }) =
            overlay.timeline_mode
        else {
            let snapshot =
                EventSnapshot::capture_since(registry, Instant::now() - VISIBLE_DURATION);
            (self.snapshot, self.cache_key) = (Some(snapshot), None);
            return;
        };
        if self.cache_key != Some((freeze_time, overlay.step_count)) {
            let new_snapshot = EventSnapshot::capture_since(registry, registry.start_time);
            let get_last_report_time = |snapshot: &EventSnapshot| {
                Some(snapshot.iter_tick_reports().next_back()?.receive_time)
            };
            // After a step, keep the old snapshot until the requested tick has been reported.
            let is_step = self.cache_key.is_some_and(|(cached_time, _)| cached_time == freeze_time);
            if !is_step
                || self.snapshot.as_ref().and_then(get_last_report_time)
                    != get_last_report_time(&new_snapshot)
            {
                (self.snapshot, self.cache_key) =
                    (Some(new_snapshot), Some((freeze_time, overlay.step_count)));
            }
        }
    }
}
