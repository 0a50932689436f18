//! The reduced search loses nothing, and removes what it should.

use std::rc::Rc;

use model_checker::ReducedSearch;
use model_checker::facade::crossbeam_channel::bounded;
use model_checker::facade::parking_lot::Mutex;
use model_checker::facade::std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use model_checker::facade::std::thread;

use crate::random_program::RandomProgram;
use crate::{collect_all_outcomes, collect_reduced_outcomes, list_seeds};

const MAX_SCHEDULE_COUNT: usize = 10_000;

#[test]
fn reduced_search_finds_exactly_the_outcomes_of_the_exhaustive_search() {
    let (seeds, mut compared_count) = (list_seeds(300), 0);
    for seed in seeds.clone() {
        let [program, copy] = [seed; 2].map(RandomProgram::from_seed);
        if let Some(expected) =
            collect_all_outcomes(move |log| program.run_threads(log), MAX_SCHEDULE_COUNT)
        {
            let actual = collect_reduced_outcomes(move |log| copy.run_threads(log));
            let differences: Vec<_> = actual.symmetric_difference(&expected).collect();
            assert!(
                differences.is_empty(),
                "seed {seed}: {differences:?} in {:?}",
                RandomProgram::from_seed(seed)
            );
            compared_count += 1;
        }
    }
    println!("compared {compared_count} of {} programs", seeds.end);
    assert!(compared_count > seeds.end / 2, "only {compared_count} programs were small enough");
}

/// Runs `body` on `thread_count` threads, and returns the executions of the reduced search.
fn count_executions<S: Sync + 'static>(
    create: fn() -> S,
    thread_count: usize,
    body: fn(&S, usize),
) -> usize {
    let mut search = ReducedSearch::new(Rc::new(move || {
        let shared = &create();
        thread::scope(|scope| {
            (0..thread_count).for_each(|index| _ = scope.spawn(move || body(shared, index)))
        });
    }));
    std::iter::from_fn(|| (!search.is_complete()).then(|| search.run_next())).count()
}

#[test]
fn independent_threads_take_one_execution() {
    assert_eq!(
        count_executions(<[AtomicU32; 3]>::default, 3, |counters, index| (0..4)
            .for_each(|_| _ = counters[index].fetch_add(1, SeqCst))),
        1
    );
}

#[test]
fn critical_sections_take_one_execution_for_each_order() {
    assert_eq!(count_executions(|| Mutex::new(0), 4, |mutex, _| *mutex.lock() += 1), 24);
}

#[test]
fn sender_and_receiver_take_one_execution() {
    let execution_count = count_executions(
        || bounded(2),
        2,
        |(sender, receiver), index| {
            (0..10).for_each(|number| {
                if index == 0 {
                    sender.send(number).unwrap()
                } else {
                    assert_eq!(receiver.recv(), Ok(number))
                }
            })
        },
    );
    assert_eq!(execution_count, 1);
}
