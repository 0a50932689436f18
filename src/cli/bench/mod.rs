//! `bench`: the metrics that can be measured inside one process.

mod engines;
mod render;
mod storage;

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::Result;

/// A metric's name, and its formatted value with a unit.
type Metric = (String, String);

/// Runs every benchmark, and prints one line per metric to `stdout` as each group finishes.
pub(crate) fn run_benchmarks(stdout: &mut dyn Write) -> Result<()> {
    if cfg!(debug_assertions) {
        writeln!(stdout, "This is a debug build. Use --release for representative measurements.")?;
    }
    for measure_group in
        [engines::measure_engines, render::measure_rendering, storage::measure_storage]
    {
        for (name, value) in measure_group()? {
            writeln!(stdout, "{name:<54}{value}")?;
        }
        stdout.flush()?;
    }
    Ok(())
}

fn measure_time<T>(operation: impl FnOnce() -> T) -> (T, Duration) {
    let start_time = Instant::now();
    (std::hint::black_box(operation()), start_time.elapsed())
}

fn compute_median<T: PartialOrd + Copy>(mut samples: Vec<T>) -> T {
    samples.sort_by(|left, right| left.partial_cmp(right).expect("no sample is NaN"));
    samples[samples.len() / 2]
}

fn format_millis(duration: Duration) -> String {
    format!("{:.3} ms", duration.as_secs_f64() * 1e3)
}
