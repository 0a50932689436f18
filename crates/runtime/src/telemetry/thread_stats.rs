//! The overlay's metrics, computed from a thread's record.

use std::time::{Duration, Instant};

use super::{Registry, ThreadEvent, ThreadRecord, ThreadState, Turn};
use crate::fault_injection::InjectedFault;

/// The length of the sliding window that the metrics cover.
pub(crate) const STATS_WINDOW: Duration = Duration::from_secs(1);

/// A summary of a set of durations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Percentiles {
    /// The 50th percentile.
    pub median: Duration,
    /// The 99th percentile. With fewer than 100 samples it equals `max`.
    pub p99: Duration,
    /// The largest sample.
    pub max: Duration,
}

impl Percentiles {
    /// Uses the nearest-rank method, so each value is one of `samples`. `None` if there are none.
    pub fn from_samples(mut samples: Vec<Duration>) -> Option<Self> {
        samples.sort_unstable();
        let max = *samples.last()?;
        let get_percentile = |percent: usize| samples[(samples.len() * percent).div_ceil(100) - 1];
        Some(Self { median: get_percentile(50), p99: get_percentile(99), max })
    }
}

/// One thread's metrics. Rates and percentiles cover at most the last second.
#[derive(Clone, Debug)]
pub struct ThreadStats {
    /// The name under which the thread was spawned or registered.
    pub name: &'static str,
    /// The state when these metrics were computed.
    pub state: ThreadState,
    /// The fault that is set, whether or not the thread has applied it yet.
    pub injected_fault: InjectedFault,
    /// Counts finished turns only.
    pub turns_per_second: f64,
    /// Wall time per turn, excluding time blocked. `None` if there was no turn.
    pub busy_time: Option<Percentiles>,
    /// Time from send to receive. `None` if the thread received no message.
    pub message_latency: Option<Percentiles>,
    /// The latency of each message that was sent while the thread was waiting.
    pub wakeup_latencies: Vec<Duration>,
    /// Queued messages, summed over the thread's channels.
    pub queue_length: usize,
    /// Summed over the thread's channels. `None` if any of them is unbounded.
    pub capacity: Option<usize>,
    /// Messages discarded since startup, summed over the thread's channels.
    pub drop_count: u64,
}

impl Registry {
    /// Returns the metrics of every thread, in the order of [`get_threads`](Self::get_threads).
    pub fn compute_stats(&self) -> Vec<ThreadStats> {
        self.get_threads().iter().map(|thread| self.compute_thread_stats(thread)).collect()
    }

    fn compute_thread_stats(&self, thread: &ThreadRecord) -> ThreadStats {
        let now = Instant::now();
        let window = STATS_WINDOW
            .min(now.duration_since(thread.get_history_start().unwrap_or(self.start_time)));
        let (mut busy_times, mut latencies, mut wakeup_latencies) =
            (Vec::new(), Vec::new(), Vec::new());
        for event in thread.get_events_since(now - window) {
            match event {
                ThreadEvent::Turn(turn) => busy_times.push(turn.busy_time),
                ThreadEvent::Received(receive_event) => {
                    latencies.push(receive_event.receive_time - receive_event.send_time);
                    wakeup_latencies
                        .extend(latencies.last().filter(|_| receive_event.woke_receiver));
                }
                _ => {}
            }
        }
        let turns_per_second = busy_times.len() as f64 / window.as_secs_f64().max(f64::EPSILON);
        // Include the unfinished turn once it is the longest, so that a hung thread is visible.
        if let Some(Turn { busy_time, .. }) = thread.get_unfinished_turn(now)
            && busy_times.iter().all(|&finished| finished < busy_time)
        {
            busy_times.push(busy_time);
        }
        let mut channels = self.get_channels();
        channels.retain(|channel| channel.owner == thread.name);
        ThreadStats {
            name: thread.name,
            state: thread.get_state(),
            injected_fault: thread.fault_switch.get_fault(),
            turns_per_second,
            busy_time: Percentiles::from_samples(busy_times),
            message_latency: Percentiles::from_samples(latencies),
            wakeup_latencies,
            queue_length: channels.iter().map(|channel| channel.get_queue_length()).sum(),
            capacity: channels.iter().map(|channel| channel.capacity).sum(),
            drop_count: channels.iter().map(|channel| channel.get_drop_count()).sum(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_use_nearest_rank_method() {
        let ms = Duration::from_millis;
        let percentiles = Percentiles::from_samples((1..=200).rev().map(ms).collect());
        assert_eq!(percentiles, Some(Percentiles { median: ms(100), p99: ms(198), max: ms(200) }));
        assert_eq!(Percentiles::from_samples(vec![ms(7)]).unwrap().median, ms(7));
        assert_eq!(Percentiles::from_samples(Vec::new()), None);
    }
}
