//! Random schedules, by probabilistic concurrency testing (Burckhardt et al., ASPLOS 2010).
//!
//! Each thread gets a random priority, and the highest runs. At a few random steps the running
//! thread drops to the lowest. Most bugs need only a few such preemptions, so this finds them in
//! programs that are too large to search. It can never prove that there is none.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::clock::MAX_THREAD_COUNT;
use crate::executor::Execution;
use crate::schedule::Choice;

const MAX_PREEMPTION_COUNT: u32 = 4;
/// A thread is also preempted this often, so that one that never blocks cannot starve the others.
const TIME_SLICE_STEP_COUNT: usize = 1_000;

pub(super) struct RandomSearch {
    rng: Pcg32,
}

impl RandomSearch {
    pub(super) fn new() -> Self {
        Self { rng: Pcg32::seed_from_u64(0) }
    }

    /// Runs one schedule. The length of the previous one in `execution` predicts its length.
    pub(super) fn run_next(&mut self, execution: &mut Execution) {
        let expected_step_count = execution
            .get_schedule()
            .0
            .len()
            .clamp(MAX_PREEMPTION_COUNT as usize, TIME_SLICE_STEP_COUNT)
            as u32;
        let preemption_count = self.rng.random_range(0..=MAX_PREEMPTION_COUNT);
        // In half of the executions, only one step in eight considers another alternative.
        let alternative_divisor = if self.rng.random() { 1 } else { 8 };
        let mut priorities: [i64; MAX_THREAD_COUNT] =
            std::array::from_fn(|_| self.rng.random::<u32>().into());
        execution.restart();
        for step_count in 1.. {
            let runnable_threads = execution.find_runnable_threads();
            let Some(thread) = runnable_threads.iter().max_by_key(|&thread| priorities[thread])
            else {
                break;
            };
            let alternative = self.rng.random_range(0..execution.count_alternatives(thread));
            let choice = Some(Choice { thread, alternative })
                .filter(|&choice| {
                    self.rng.random_ratio(1, alternative_divisor)
                        && execution.classify_search_choice(choice).is_some()
                })
                .or_else(|| execution.iter_choices(thread).next().map(|(choice, _)| choice));
            execution.step(choice.expect("a runnable thread has a choice"));
            if step_count % TIME_SLICE_STEP_COUNT == 0
                || self.rng.random_ratio(preemption_count, expected_step_count)
            {
                priorities[thread] = -(step_count as i64);
            }
        }
        execution.finish();
    }
}
