//! Stepping, replay, teardown and the verdicts.

use std::assert_matches;
use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use model_checker::facade::parking_lot::{Condvar, Mutex};
use model_checker::facade::std::sync::Arc;
use model_checker::facade::std::sync::atomic::AtomicU64;
use model_checker::facade::std::sync::atomic::Ordering::{Relaxed, SeqCst};
use model_checker::facade::std::thread;
use model_checker::{
    Budget, CheckPhase, Choice, Counterexample, ExhaustiveSearch, FailureKind, Invariant, Named,
    Program, Schedulable, SchedulingState, SearchStatus, SteppedExecution, Verdict, check, replay,
};

struct NoInvariant;

impl Invariant for NoInvariant {
    fn check_invariant(&self, _: CheckPhase) -> Result<(), String> {
        Ok(())
    }
}

fn spawn_adders(step_counts: &[u64]) -> NoInvariant {
    let counter = Arc::new(AtomicU64::new(0));
    for &step_count in step_counts {
        let counter = counter.clone();
        thread::spawn(move || (0..step_count).for_each(|_| _ = counter.fetch_add(1, SeqCst)));
    }
    NoInvariant
}

fn create_adder_search(step_counts: Vec<u64>) -> ExhaustiveSearch<SteppedExecution<NoInvariant>> {
    ExhaustiveSearch::new(SteppedExecution::new(move || spawn_adders(&step_counts)))
}

fn expect_counterexample(program: Program) -> Counterexample {
    match check(program, Budget::Time(Duration::MAX)).verdict {
        Verdict::Fail(counterexample) => *counterexample,
        verdict => panic!("got {verdict:?}, expected a failure"),
    }
}

#[test]
fn threads_of_m_and_n_steps_have_m_plus_n_choose_n_schedules() {
    for (m, n) in (0..=5).flat_map(|m| (0..=5).map(move |n| (m, n))).chain([(7, 6)]) {
        let summary = create_adder_search(vec![m, n]).finish(None);
        let expected = (1..=n).fold(1, |product, k| product * (m + k) / k);
        assert_eq!(
            (summary.schedule_count, summary.is_pass()),
            (expected, true),
            "m = {m}, n = {n}"
        );
    }
    assert_eq!(create_adder_search(vec![2, 2, 2]).finish(None).schedule_count, 90);
}

#[test]
fn search_that_times_out_does_not_pass() {
    let summary = create_adder_search(vec![3, 3]).finish(Some(Instant::now()));
    assert_eq!(
        (summary.status, summary.failure_count, summary.is_pass()),
        (SearchStatus::Incomplete, 0, false)
    );
    assert_matches!(
        check(Rc::new(|| _ = spawn_adders(&[3, 3])), Budget::Time(Duration::ZERO)).verdict,
        Verdict::Incomplete(None)
    );
}

#[test]
fn blocked_thread_has_no_choice_and_names_lock_holder() {
    let mut execution = SteppedExecution::new(|| {
        let shared = Arc::new((Mutex::new(0).with_name("lock"), AtomicU64::new(0)));
        for shared in [shared.clone(), shared] {
            thread::spawn(move || (shared.0.lock(), shared.1.load(SeqCst)).1);
        }
        NoInvariant
    });
    let second_thread = Choice { thread: 2, alternative: 0 };
    execution.apply_choice(second_thread);
    assert_eq!(execution.list_choices(), [second_thread]);
    assert_matches!(&execution.get_execution().get_threads()[1].state, SchedulingState::Blocked(_, holders) if *holders == ["thread 2"]);
    assert_eq!(execution.get_execution().get_objects()[0].holders, ["thread 2"]);
    execution.apply_choice(second_thread);
    assert_eq!(execution.list_choices(), [Choice { thread: 1, alternative: 0 }]);
}

#[test]
fn dropped_execution_frees_what_its_threads_own_at_any_operation() {
    let resource = std::sync::Arc::new(());
    let program_resource = std::sync::Arc::downgrade(&resource);
    let mut execution = SteppedExecution::new(move || {
        let shared = Arc::new((Mutex::new(0), Condvar::new(), program_resource.upgrade()));
        for shared in [shared.clone(), shared.clone(), shared] {
            thread::spawn(move || shared.1.wait(&mut shared.0.lock()));
        }
        NoInvariant
    });
    [1, 1, 2]
        .into_iter()
        .for_each(|thread| execution.apply_choice(Choice { thread, alternative: 0 }));
    assert_eq!(std::sync::Arc::strong_count(&resource), 2);
    drop(execution);
    assert_eq!(std::sync::Arc::strong_count(&resource), 1);
}

#[test]
fn program_that_changes_between_executions_is_nondeterministic() {
    let create_program = || {
        let call_count = Cell::new(0);
        move || spawn_adders(&[2, if call_count.replace(call_count.get() + 1) < 2 { 2 } else { 0 }])
    };
    let summary = ExhaustiveSearch::new(SteppedExecution::new(create_program())).finish(None);
    assert_eq!(
        (summary.status, summary.shortest_failure.unwrap().failure.kind),
        (SearchStatus::Incomplete, FailureKind::Nondeterminism)
    );
    let program = create_program();
    assert_eq!(
        expect_counterexample(Rc::new(move || _ = program())).failure.kind,
        FailureKind::Nondeterminism
    );
}

/// Two threads increment a counter with a load and a store, while a third does unrelated work.
fn lose_update() {
    let (counter, unrelated) = (AtomicU64::new(0), AtomicU64::new(0));
    let increment = || counter.store(counter.load(Relaxed) + 1, Relaxed);
    thread::scope(|scope| {
        scope.spawn(|| (0..9).for_each(|_| _ = unrelated.fetch_add(1, Relaxed)));
        let handles = [scope.spawn(increment), scope.spawn(increment)];
        handles.into_iter().for_each(|handle| handle.join().unwrap());
        assert_eq!(counter.load(Relaxed), 2);
    });
}

#[test]
fn counterexample_omits_unrelated_steps_needs_no_stale_load_and_replays() {
    let counterexample = expect_counterexample(Rc::new(lose_update));
    let explicit_steps = counterexample.steps.iter().filter(|step| !step.operation.is_implicit);
    let verbs: Vec<_> =
        explicit_steps.map(|step| &*step.operation.verb).filter(|&verb| verb != "join").collect();
    assert_eq!(verbs, ["load", "load", "store", "store", "load"]);
    assert!(
        counterexample.steps.iter().all(|step| !step.detail.contains("STALE")),
        "{counterexample:?}"
    );

    let schedule = counterexample.schedule.to_string().parse().unwrap();
    let replayed = replay(Rc::new(lose_update), &schedule).unwrap().unwrap();
    assert_eq!((replayed.steps, replayed.failure), (counterexample.steps, counterexample.failure));
    assert_eq!(replay(Rc::new(lose_update), &"2,7".parse().unwrap()).unwrap_err(), 1);
}
