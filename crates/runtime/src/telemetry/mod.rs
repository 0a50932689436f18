//! Records timings, message counts and the trace. Actors contain no code for it.
//!
//! `send` and `recv` call the thread's [`probe`](crate::probe), which writes to that thread's
//! [`ThreadRecord`]. The [`Registry`] lists the records and each channel's [`ChannelStats`]. An
//! [`EventSnapshot`] is a copy of the records, from which a [`CriticalPath`] explains a delay.

mod channel_stats;
mod critical_path;
mod event_snapshot;
pub(crate) mod flight_recorder;
mod message_label;
pub(crate) mod os;
mod rates;
mod registry;
mod thread_event;
mod thread_record;
mod thread_stats;
mod trace;
pub(crate) mod turn_meter;

pub use channel_stats::{ChannelStats, MessageMetadata};
pub use critical_path::{Activity, CriticalPath, PathHop, PathPart};
pub use event_snapshot::EventSnapshot;
pub use flight_recorder::{
    Incident, IncidentCounts, LATE_TICK_THRESHOLD, LateSubject, MAX_INCIDENT_COUNT,
};
pub use message_label::{LabeledMessage, LatencyMarker, MessageLabel};
pub use os::{get_allowed_cores, get_core_count};
pub use rates::{CpuLoad, RATE_WINDOW, RateSampler};
pub use registry::{Registry, RuntimeConfig};
pub use thread_event::{BlockingChannel, FrameStats, ReceiveEvent, ThreadEvent, Turn};
pub use thread_record::{ThreadOrigin, ThreadRecord, ThreadState};
pub use thread_stats::{Percentiles, ThreadStats};
pub use trace::write_trace;
