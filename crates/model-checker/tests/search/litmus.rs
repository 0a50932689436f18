//! The search finds exactly the outcomes that the memory model allows.

use std::collections::BTreeSet;
use std::sync::atomic::Ordering::{self, AcqRel, Acquire, Relaxed, Release, SeqCst};

use model_checker::facade::std::sync::atomic::{AtomicI64, fence};
use model_checker::facade::std::thread;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::rc11::Instruction::{self, CompareExchange, Fence, Load, Store, Swap};
use crate::rc11::{LOCATION_COUNT, SeqCstRule, compute_product, list_allowed_outcomes};
use crate::{Log, collect_reduced_outcomes, list_seeds};

const X: usize = 0;
const Y: usize = 1;
const LOAD_ORDERINGS: [Ordering; 3] = [Relaxed, Acquire, SeqCst];
const STORE_ORDERINGS: [Ordering; 3] = [Relaxed, Release, SeqCst];
const ALL_ORDERINGS: [Ordering; 5] = [Relaxed, Acquire, Release, AcqRel, SeqCst];

fn run_threads(threads: &[Vec<Instruction>], log: &Log) {
    let mut atomics = [const { AtomicI64::new(0) }; LOCATION_COUNT];
    let execute = |instruction: &Instruction| match *instruction {
        Load(location, ordering) => Some(atomics[location].load(ordering)),
        Swap(location, value, ordering) => Some(atomics[location].swap(value, ordering)),
        CompareExchange(location, [expected, new], [success, failure]) => Some(
            atomics[location]
                .compare_exchange(expected, new, success, failure)
                .unwrap_or_else(|actual| actual),
        ),
        Store(location, value, ordering) => {
            atomics[location].store(value, ordering);
            None
        }
        Fence(ordering) => {
            fence(ordering);
            None
        }
    };
    let mut values: Vec<_> = thread::scope(|scope| {
        let handles: Vec<_> = threads
            .iter()
            .map(|thread| scope.spawn(|| thread.iter().filter_map(execute).collect()))
            .collect();
        handles.into_iter().map(|handle| handle.join().unwrap()).collect()
    });
    values.push(atomics.iter_mut().map(|atomic| *atomic.get_mut()).collect());
    *log.lock().unwrap() = values;
}

/// Returns the outcomes that the search finds, after asserting that they are the allowed ones.
fn check_outcomes(threads: Vec<Vec<Instruction>>, rule: SeqCstRule) -> BTreeSet<Vec<Vec<i64>>> {
    let (expected, description) = (list_allowed_outcomes(&threads, rule), format!("{threads:?}"));
    let actual = collect_reduced_outcomes(move |log| run_threads(&threads, log))
        .into_iter()
        .map(|(values, _)| values)
        .collect();
    assert_eq!(actual, expected, "{description}");
    actual
}

/// Checks `threads` with every ordering on every access, and then, all relaxed, with every fence
/// between each two accesses. Returns the outcomes with no ordering, with release and acquire, and
/// with `SeqCst`.
fn check_all_orderings(threads: &[&[Instruction]]) -> [BTreeSet<Vec<Vec<i64>>>; 3] {
    let vary_ordering = |instruction: &Instruction| match *instruction {
        Load(location, _) => LOAD_ORDERINGS.map(|ordering| Load(location, ordering)).to_vec(),
        Store(location, value, _) => {
            STORE_ORDERINGS.map(|ordering| Store(location, value, ordering)).to_vec()
        }
        Swap(location, value, _) => {
            [Relaxed, AcqRel, SeqCst].map(|ordering| Swap(location, value, ordering)).to_vec()
        }
        other => vec![other],
    };
    let vary_fence = |(index, &instruction): (usize, &Instruction)| {
        let fenced = ALL_ORDERINGS[1..]
            .iter()
            .filter(|_| index > 0)
            .map(|&ordering| vec![Fence(ordering), instruction]);
        fenced.chain([vec![instruction]]).collect()
    };
    let ordered = compute_product(
        threads.iter().map(|thread| compute_product(thread.iter().map(vary_ordering))),
    );
    let fenced = compute_product(threads.iter().map(|thread| {
        compute_product(thread.iter().enumerate().map(vary_fence))
            .iter()
            .map(|parts| parts.concat())
            .collect()
    }));
    ordered
        .into_iter()
        .chain(fenced)
        .for_each(|threads| _ = check_outcomes(threads, SeqCstRule::Rc11));
    [0, 1, 2].map(|strength| {
        let strengthen = |thread: &&[Instruction]| {
            thread.iter().map(|instruction| vary_ordering(instruction)[strength]).collect()
        };
        check_outcomes(threads.iter().map(strengthen).collect(), SeqCstRule::Rc11)
    })
}

/// Asserts whether `outcome` is allowed with no ordering, with release and acquire, and with `SeqCst`.
fn assert_allowed(threads: &[&[Instruction]], outcome: &[&[i64]], expected: [bool; 3]) {
    let outcome: Vec<_> = outcome.iter().map(|values| values.to_vec()).collect();
    assert_eq!(check_all_orderings(threads).map(|outcomes| outcomes.contains(&outcome)), expected);
}

const fn create_load(location: usize) -> Instruction {
    Load(location, Relaxed)
}

const fn create_store(location: usize, value: i64) -> Instruction {
    Store(location, value, Relaxed)
}

#[test]
fn message_passing_needs_release_and_acquire() {
    let threads: &[&[_]] =
        &[&[create_store(X, 1), create_store(Y, 1)], &[create_load(Y), create_load(X)]];
    assert_allowed(threads, &[&[], &[1, 0], &[1, 1, 0]], [true, false, false]);
}

#[test]
fn store_buffering_needs_seq_cst() {
    let threads: &[&[_]] =
        &[&[create_store(X, 1), create_load(Y)], &[create_store(Y, 1), create_load(X)]];
    assert_allowed(threads, &[&[0], &[0], &[1, 1, 0]], [true, true, false]);
}

#[test]
fn load_buffering_is_never_allowed() {
    let threads: &[&[_]] =
        &[&[create_load(X), create_store(Y, 1)], &[create_load(Y), create_store(X, 1)]];
    assert_allowed(threads, &[&[1], &[1], &[1, 1, 0]], [false; 3]);
}

#[test]
fn independent_reads_of_independent_writes_need_seq_cst() {
    let threads: &[&[_]] = &[
        &[create_store(X, 1)],
        &[create_store(Y, 1)],
        &[create_load(X), create_load(Y)],
        &[create_load(Y), create_load(X)],
    ];
    assert_allowed(threads, &[&[], &[], &[1, 0], &[1, 0], &[1, 1, 0]], [true, true, false]);
}

#[test]
fn two_plus_two_writes_need_seq_cst() {
    let threads: &[&[_]] =
        &[&[create_store(X, 1), create_store(Y, 2)], &[create_store(Y, 1), create_store(X, 2)]];
    assert_allowed(threads, &[&[], &[], &[1, 1, 0]], [true, true, false]);
}

#[test]
fn reads_of_one_location_are_always_coherent() {
    let threads: &[&[_]] =
        &[&[create_store(X, 1), create_store(X, 2)], &[create_load(X), create_load(X)]];
    assert_allowed(threads, &[&[], &[2, 1], &[2, 0, 0]], [false; 3]);
}

#[test]
fn release_sequence_continues_through_swap_but_not_through_store() {
    let (writer, reader) =
        ([create_store(X, 1), create_store(Y, 1)], [create_load(Y), create_load(X)]);
    assert_allowed(
        &[&writer, &[Swap(Y, 2, Relaxed)], &reader],
        &[&[], &[1], &[2, 0], &[1, 2, 0]],
        [true, false, false],
    );
    let (writer, reader) =
        (vec![create_store(X, 1), Store(Y, 1, Release)], vec![Load(Y, Acquire), create_load(X)]);
    let is_stale_after_two = |threads| {
        check_outcomes(threads, SeqCstRule::Rc11)
            .iter()
            .any(|outcome| outcome[0] == [2, 0] && outcome[2] != [0])
    };
    assert!(!is_stale_after_two(vec![reader.clone(), writer.clone(), vec![Swap(Y, 2, Relaxed)]]));
    assert!(is_stale_after_two(vec![reader, [writer, vec![create_store(Y, 2)]].concat()]));
}

#[test]
fn write_to_read_causality_and_read_to_write_causality_match() {
    let (writer, reader) = ([create_store(X, 1)], [create_load(Y), create_load(X)]);
    assert_allowed(
        &[&writer, &[create_load(X), create_store(Y, 1)], &reader],
        &[&[], &[1], &[1, 0], &[1, 1, 0]],
        [true, false, false],
    );
    let threads: &[&[_]] =
        &[&writer, &[create_load(X), create_load(Y)], &[create_store(Y, 1), create_load(X)]];
    assert_allowed(threads, &[&[], &[1, 0], &[0], &[1, 1, 0]], [true, true, false]);
}

#[test]
fn random_programs_have_exactly_the_allowed_outcomes() {
    for seed in list_seeds(400) {
        let (rng, mut next_value) = (&mut Pcg32::seed_from_u64(seed), 0);
        let mut threads = vec![Vec::new(); rng.random_range(2..=4)];
        let seq_cst_share = rng.random_range(0..3);
        for index in 0..rng.random_range(4..=7) {
            let mut choose_ordering = |orderings: &[Ordering]| {
                if rng.random_ratio(seq_cst_share, 3) {
                    SeqCst
                } else {
                    *orderings.choose(rng).unwrap()
                }
            };
            let [load, store, any, fence] =
                [&LOAD_ORDERINGS[..], &STORE_ORDERINGS, &ALL_ORDERINGS, &ALL_ORDERINGS[1..]]
                    .map(&mut choose_ordering);
            let (location, thread_index) = (rng.random_range(X..=Y), index % threads.len());
            next_value += 1;
            if index >= threads.len() && rng.random_ratio(1, 4) {
                threads[thread_index].push(Fence(fence));
            }
            threads[thread_index].push(match rng.random_range(0..10) {
                0..4 => Load(location, load),
                4..8 => Store(location, next_value, store),
                8 => Swap(location, next_value, any),
                _ => CompareExchange(
                    location,
                    [rng.random_range(0..next_value), next_value],
                    [any, load],
                ),
            });
        }
        check_outcomes(threads, SeqCstRule::Cpp20);
    }
}
