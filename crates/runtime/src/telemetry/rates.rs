//! Converts monotonic counters into rates over a sliding window.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::os::{self, ThreadUsage};
use super::thread_stats::STATS_WINDOW;
use super::{Registry, ThreadRecord};

/// The time that a rate covers. It is longer where the CPU clock is too coarse for one second.
pub const RATE_WINDOW: Duration =
    if os::IS_CPU_CLOCK_PRECISE { STATS_WINDOW } else { Duration::from_secs(10) };

/// A thread's CPU use as the OS counts it, which includes sleeping and waking outside any turn.
#[derive(Clone, Copy, Debug)]
pub struct CpuLoad {
    /// The fraction of one core, from 0 to 1.
    pub utilization: f64,
    /// Context switches per second in which the thread blocked, and in which it was preempted. Only
    /// Linux counts them.
    pub switch_rates: Option<[f64; 2]>,
}

/// Only Linux lets one thread read another's counters. Elsewhere each records its own CPU time.
fn read_usage(thread: &ThreadRecord) -> Option<ThreadUsage> {
    match *thread.os_thread_id.get()? {
        Some(thread_id) => os::read_thread_usage(thread_id),
        None => Some(ThreadUsage {
            cpu_time: thread.event_buffer.lock().total_cpu_time?,
            switch_counts: None,
        }),
    }
}

struct CounterSample {
    time: Instant,
    thread_usages: Vec<Option<ThreadUsage>>,
    send_counts: Vec<u64>,
}

/// A sliding window of samples of one registry's counters.
#[derive(Default)]
pub struct RateSampler {
    registry: Option<Arc<Registry>>,
    samples: VecDeque<CounterSample>,
}

impl RateSampler {
    /// Samples the counters of `registry`. Discards the earlier samples if they are of another
    /// registry, or if the latest is more than 2 seconds old.
    pub fn take_sample(&mut self, registry: &Arc<Registry>) {
        let time = Instant::now();
        let is_same_registry =
            self.registry.replace(registry.clone()).is_some_and(|old| Arc::ptr_eq(&old, registry));
        // After a gap, an old sample would make the rate an average over that gap.
        if !is_same_registry
            || self.samples.back().is_some_and(|last| time - last.time > 2 * STATS_WINDOW)
        {
            self.samples.clear();
        }
        let threads = registry.get_threads();
        let thread_usages = threads.iter().map(|thread| read_usage(thread)).collect();
        let send_counts =
            registry.get_channels().iter().map(|channel| channel.get_send_count()).collect();
        self.samples.push_back(CounterSample { time, thread_usages, send_counts });
        while self.samples.get(1).is_some_and(|second| time - second.time >= RATE_WINDOW) {
            self.samples.pop_front();
        }
    }

    /// Returns the load of the thread at `thread_index` in [`Registry::get_threads`]. `None` if the
    /// samples span less than a fifth of [`RATE_WINDOW`], or lack the OS's counters for that thread.
    pub fn compute_cpu_load(&self, thread_index: usize) -> Option<CpuLoad> {
        let (first, last, seconds) = self.get_sample_window()?;
        let (before, after) =
            ((*first.thread_usages.get(thread_index)?)?, (*last.thread_usages.get(thread_index)?)?);
        Some(CpuLoad {
            utilization: after.cpu_time.checked_sub(before.cpu_time)?.as_secs_f64() / seconds,
            switch_rates: before.switch_counts.zip(after.switch_counts).map(|(before, after)| {
                [0, 1].map(|index| (after[index] - before[index]) as f64 / seconds)
            }),
        })
    }

    /// Returns the sends per second of the channel at `channel_index` in
    /// [`Registry::get_channels`]. `None` if the samples span less than a fifth of [`RATE_WINDOW`],
    /// or lack it.
    pub fn compute_send_rate(&self, channel_index: usize) -> Option<f64> {
        let (first, last, seconds) = self.get_sample_window()?;
        let send_count =
            last.send_counts.get(channel_index)? - first.send_counts.get(channel_index)?;
        Some(send_count as f64 / seconds)
    }

    fn get_sample_window(&self) -> Option<(&CounterSample, &CounterSample, f64)> {
        let (first, last) = (self.samples.front()?, self.samples.back()?);
        // Over a shorter window, quantization error would dominate the rate.
        (last.time - first.time >= RATE_WINDOW / 5)
            .then(|| (first, last, (last.time - first.time).as_secs_f64()))
    }
}
