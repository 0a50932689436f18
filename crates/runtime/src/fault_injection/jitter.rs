//! Seeded random delays, which vary how the threads interleave.

use std::time::Duration;

use rand::RngExt;
use rand_pcg::Pcg32;

pub(crate) struct JitterInjector(Pcg32);

impl JitterInjector {
    /// `thread_index` selects the random stream, so threads with one `seed` get different delays.
    pub(crate) fn new(seed: u64, thread_index: usize) -> Self {
        Self(Pcg32::new(seed, thread_index as u64))
    }

    /// Returns 1 to 149 µs with probability 1/12, and otherwise `None`.
    pub(crate) fn generate_delay(&mut self) -> Option<Duration> {
        self.0.random_ratio(1, 12).then(|| Duration::from_micros(self.0.random_range(1..150)))
    }
}
