//! Keeps the events round the worst late ticks and frames, which the threads' records soon overwrite.
//!
//! Every message carries the time at which its chain of causes started, so a late one is detected
//! with one subtraction, as it is sent. Nothing is copied or analyzed until then.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::{CriticalPath, EventSnapshot, Registry};

/// A tick is late if a watched message is sent this long after the tick was due. Up to then, its
/// receiver can extrapolate from the tick before.
pub const LATE_TICK_THRESHOLD: Duration = Duration::from_millis(10);

/// The most that [`Registry::list_incidents`] returns: the latest, and the worst.
pub const MAX_INCIDENT_COUNT: usize = 1 + MAX_WORST_INCIDENT_COUNT;
const MAX_WORST_INCIDENT_COUNT: usize = 12;
const MAX_QUEUED_COUNT: usize = 256;

/// What was late.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LateSubject {
    /// With the tick's number, if its message has one.
    Tick(Option<u64>),
    /// With the frame's number.
    Frame(u64),
}

/// The report of a late send or frame, by the thread that it happened on.
#[derive(Clone, Debug)]
pub(crate) struct LateEvent {
    pub subject: LateSubject,
    pub thread_name: &'static str,
    /// From when it was due until it happened.
    pub time_range: Range<Instant>,
}

/// The late events that no recorder has taken yet. When it is full, the oldest is discarded.
#[derive(Default)]
pub(crate) struct LateEventQueue(Mutex<VecDeque<LateEvent>>);

impl LateEventQueue {
    pub(crate) fn push(&self, event: LateEvent) {
        let mut events = self.0.lock();
        if events.len() == MAX_QUEUED_COUNT {
            events.pop_front();
        }
        events.push_back(event);
    }
}

/// One late tick or frame.
#[derive(Debug)]
pub struct Incident {
    /// What was late.
    pub subject: LateSubject,
    /// From when it was due until it happened.
    pub path: CriticalPath,
    /// Every thread's events, from shortly before `path` until after the next frame.
    pub snapshot: EventSnapshot,
}

/// How many ticks and frames have been late since the registry was created.
#[derive(Clone, Copy, Debug, Default)]
pub struct IncidentCounts {
    /// Each tick counts once, however many of its messages were late.
    pub late_tick_count: u64,
    /// Frames that ended after their slot.
    pub late_frame_count: u64,
}

/// Holds the latest incident and the 12 worst. Each has at most a full record of each thread.
#[derive(Default)]
pub(crate) struct FlightRecorder {
    counts: IncidentCounts,
    latest_incident: Option<Arc<Incident>>,
    worst_incidents: Vec<Arc<Incident>>,
    /// Each late thread of a tick reports it, and all give the same due time.
    recent_due_times: VecDeque<Instant>,
}

impl Registry {
    /// Records the late events that ended before `end_time`. Pass a time at which their turns have
    /// had the chance to finish, such as the start of the previous frame.
    pub fn record_incidents(&self, end_time: Instant) {
        let take_event = || {
            self.shared.late_events.0.lock().pop_front_if(|event| event.time_range.end < end_time)
        };
        let events: Vec<_> = std::iter::from_fn(take_event).collect();
        // Several threads report one late tick, and only the last report is worth a snapshot.
        for reports in
            events.chunk_by(|left, right| left.time_range.start == right.time_range.start)
        {
            let LateEvent { subject, thread_name, time_range } = reports[reports.len() - 1].clone();
            let snapshot =
                EventSnapshot::capture_since(self, time_range.start - LATE_TICK_THRESHOLD);
            let Some(thread_index) = snapshot.find_thread_index(thread_name) else { continue };
            let path = CriticalPath::from_thread(&snapshot, thread_index, time_range);
            self.flight_recorder.lock().add_incident(Arc::new(Incident {
                subject,
                path,
                snapshot,
            }));
        }
    }

    /// Returns the counts of all that [`Self::record_incidents`] has recorded.
    pub fn count_incidents(&self) -> IncidentCounts {
        self.flight_recorder.lock().counts
    }

    /// Returns the latest incident, and then the worst of the others, longest first.
    pub fn list_incidents(&self) -> Vec<Arc<Incident>> {
        let recorder = self.flight_recorder.lock();
        let Some(latest) = &recorder.latest_incident else { return Vec::new() };
        let others = recorder.worst_incidents.iter().filter(|other| !Arc::ptr_eq(other, latest));
        [latest].into_iter().chain(others).cloned().collect()
    }
}

impl FlightRecorder {
    fn add_incident(&mut self, incident: Arc<Incident>) {
        let due_time = incident.path.time_range.start;
        if !self.recent_due_times.contains(&due_time) {
            self.recent_due_times.push_front(due_time);
            self.recent_due_times.truncate(MAX_QUEUED_COUNT);
            match incident.subject {
                LateSubject::Tick(_) => self.counts.late_tick_count += 1,
                LateSubject::Frame(_) => self.counts.late_frame_count += 1,
            }
        }
        // A later report of the same tick is of a longer delay, so it replaces the earlier.
        self.worst_incidents.retain(|other| other.path.time_range.start != due_time);
        self.worst_incidents.push(incident.clone());
        self.worst_incidents.sort_by_key(|incident| Reverse(incident.path.get_duration()));
        self.worst_incidents.truncate(MAX_WORST_INCIDENT_COUNT);
        self.latest_incident = Some(incident);
    }
}
