//! Timing metrics of the audio callback. They are atomics because the callback must not take a
//! lock.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Written by cpal's callbacks and read by the overlay. No method blocks or allocates.
#[derive(Debug)]
pub struct CallbackMetrics {
    epoch: Instant,
    /// Nanoseconds since `epoch`, or 0 if no cue has been recorded.
    cue_time_ns: AtomicU64,
    busy_ns: AtomicU64,
    played_ns: AtomicU64,
    underrun_count: AtomicU64,
}

/// Totals since the program started.
#[derive(Clone, Copy, Debug, Default)]
pub struct CallbackSnapshot {
    /// The time spent in the callback.
    pub busy_time: Duration,
    /// The duration of the audio that it produced.
    pub played_time: Duration,
    pub underrun_count: u64,
}

impl Default for CallbackMetrics {
    fn default() -> Self {
        let (cue_time_ns, busy_ns, played_ns, underrun_count) = Default::default();
        Self { epoch: Instant::now(), cue_time_ns, busy_ns, played_ns, underrun_count }
    }
}

impl CallbackMetrics {
    /// Records the `time` at which a jump cue was first mixed, for the overlay's input latency
    /// trace.
    pub fn record_cue_time(&self, time: Instant) {
        self.cue_time_ns.store((time - self.epoch).as_nanos() as u64, Relaxed);
    }

    /// Returns the time last passed to `record_cue_time`, or `None` before the first call.
    pub fn get_last_cue_time(&self) -> Option<Instant> {
        Some(self.cue_time_ns.load(Relaxed))
            .filter(|&ns| ns > 0)
            .map(|ns| self.epoch + Duration::from_nanos(ns))
    }

    /// Records a callback that took `busy_time` to produce `played_time` of audio.
    pub fn record_callback(&self, busy_time: Duration, played_time: Duration) {
        self.busy_ns.fetch_add(busy_time.as_nanos() as u64, Relaxed);
        self.played_ns.fetch_add(played_time.as_nanos() as u64, Relaxed);
    }

    /// Counts one buffer underrun reported by the device.
    pub fn record_underrun(&self) {
        self.underrun_count.fetch_add(1, Relaxed);
    }

    /// Returns the totals without resetting them. Each is loaded separately, so one may include a
    /// callback that another does not.
    pub fn take_snapshot(&self) -> CallbackSnapshot {
        CallbackSnapshot {
            busy_time: Duration::from_nanos(self.busy_ns.load(Relaxed)),
            played_time: Duration::from_nanos(self.played_ns.load(Relaxed)),
            underrun_count: self.underrun_count.load(Relaxed),
        }
    }
}

impl CallbackSnapshot {
    /// Returns the fraction of its time budget that the callback has used since `earlier`, or
    /// `None` if it has produced no audio since then.
    pub fn compute_load_since(self, earlier: Self) -> Option<f64> {
        (self.played_time > earlier.played_time).then(|| {
            (self.busy_time - earlier.busy_time)
                .div_duration_f64(self.played_time - earlier.played_time)
        })
    }
}
