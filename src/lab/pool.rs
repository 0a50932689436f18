//! Parallel speedup: scoped threads divide many autopilot rounds among them.
//!
//! Both variants are timed at increasing thread counts. A failure is a contended lock acquisition
//! in the selected variant.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::{Mutex, MutexGuard};
use rules::{Engine, InputAutomation, Mode, RoundSpec};
use runtime::Runtime;
use runtime::probe::sleep;

use super::harness::{BROKEN_AND_FIXED, Lab, LabEntryPoints, LabInfo, LabRecorder, TICK_PERIOD};
use crate::messages::{Chart, LabDisplay};

const ROUND_COUNT: u64 = 96;
const TICKS_PER_ROUND: u64 = 2_000;

fn create_engine(seed: u64) -> Engine {
    Engine::new(RoundSpec::from_mode_and_seed(Mode::Hard, seed), InputAutomation::with_autopilot())
}

fn run_pool(thread_count: usize, worker: Worker, sum: &Sum) {
    let seeds: Vec<u64> = (0..ROUND_COUNT).collect();
    let chunk_size = seeds.len().div_ceil(thread_count);
    // Scoped threads may borrow: the scope joins them.
    thread::scope(|scope| {
        for seeds in seeds.chunks(chunk_size) {
            scope.spawn(move || worker(seeds, sum));
        }
    });
}

mod broken {
    use super::*;

    /// Plays a round for each of `seeds`, and holds the lock on `sum` during every tick.
    pub(crate) fn run_worker(seeds: &[u64], sum: &Sum) {
        for &seed in seeds {
            let mut engine = create_engine(seed);
            for _ in 0..TICKS_PER_ROUND {
                let mut total = sum.lock();
                *total += engine.advance_tick().score.points;
            }
        }
    }
}

mod fixed {
    use super::*;

    /// Plays a round for each of `seeds`, and locks `sum` once, to add its subtotal.
    pub(crate) fn run_worker(seeds: &[u64], sum: &Sum) {
        let mut subtotal = 0;
        for &seed in seeds {
            let mut engine = create_engine(seed);
            for _ in 0..TICKS_PER_ROUND {
                subtotal += engine.advance_tick().score.points;
            }
        }
        *sum.lock() += subtotal;
    }
}

pub(crate) static LAB: Lab = Lab {
    info: LabInfo {
        name: "pool",
        description: ("Many rounds, run on parallel threads.", "把许多局游戏分给多个线程。"),
        goal: (
            "Compare the speedup with and without lock contention.",
            "比较有无锁竞争时的加速比。",
        ),
        columns: &["run_pool", "run_worker"],
        variants: BROKEN_AND_FIXED,
    },
    source: include_str!("pool.rs"),
    entry_points: LabEntryPoints::Free(&[
        |runtime, recorder| spawn_threads(runtime, recorder, 0),
        |runtime, recorder| spawn_threads(runtime, recorder, 1),
    ]),
};

type Worker = fn(&[u64], &Sum);
const WORKERS: [Worker; 2] = [broken::run_worker, fixed::run_worker];

/// A mutex that counts its contended acquisitions.
#[derive(Default)]
struct Sum {
    points: Mutex<u64>,
    contention_count: AtomicU64,
}

impl Sum {
    fn lock(&self) -> MutexGuard<'_, u64> {
        self.points.try_lock().unwrap_or_else(|| {
            self.contention_count.fetch_add(1, Relaxed);
            self.points.lock()
        })
    }
}

fn spawn_threads(runtime: &mut Runtime, recorder: LabRecorder, selected_variant: usize) {
    let core_count = thread::available_parallelism().map_or(1, usize::from);
    recorder.set_metric("cores", core_count as u64);
    // The thread counts exceed `core_count`, to show that the speedup levels off there.
    let mut thread_counts: Vec<_> =
        (0..=8).map(|eighth| (core_count * eighth / 8).max(1)).collect();
    thread_counts.extend([core_count + core_count.div_ceil(2), 2 * core_count]);
    thread_counts.dedup();

    runtime.spawn("pool", move || {
        // Keep the minimum, since load from other processes can only increase a time.
        let mut best_times = WORKERS.map(|_| vec![Duration::MAX; thread_counts.len()]);
        for index in (0..thread_counts.len()).cycle() {
            for (variant_index, worker) in WORKERS.into_iter().enumerate() {
                sleep(TICK_PERIOD)?;
                let (sum, start) = (Sum::default(), Instant::now());
                run_pool(thread_counts[index], worker, &sum);
                best_times[variant_index][index] =
                    best_times[variant_index][index].min(start.elapsed());
                if variant_index == selected_variant {
                    // Each thread may block once without a failure, to add its subtotal.
                    let allowed_count = thread_counts[index] as u64;
                    let contention_count = sum.contention_count.into_inner();
                    recorder.record_checks(1, contention_count.saturating_sub(allowed_count));
                }
            }
            let compute_speedups = |times: &Vec<Duration>| {
                let measured =
                    thread_counts.iter().zip(times).filter(|&(_, &time)| time < Duration::MAX);
                measured
                    .map(|(&thread_count, &time)| (thread_count, times[0].div_duration_f64(time)))
                    .collect()
            };
            let series: Vec<Vec<_>> = best_times.iter().map(compute_speedups).collect();
            if let Some((_, speedup)) =
                series[selected_variant].iter().find(|&&(count, _)| count == core_count)
            {
                recorder.set_metric("speed_up_percent", (speedup * 100.0) as u64);
            }
            recorder.set_display(LabDisplay::Chart(Chart { core_count, series }));
        }
        Ok(())
    });
}
