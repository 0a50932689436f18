#[cfg(not(model_check))]
#[path = "../../answers/thread-pool.rs"]
mod work;

use std::cell::OnceCell;
use std::sync::Barrier;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use model_checker::{Feature, forbid_features, wait_until_others_block};
use work::ThreadPool;

use crate::support::{TestCase, check_equal};

pub const CASES: &[TestCase] = &[
    ("A pool of two workers is dropped with no jobs.", || drop(create_pool(2))),
    ("One worker gets three jobs, and the pool is dropped.", || check_jobs(1, 3)),
    ("Two workers get two jobs, each of which blocks until both have started.", || {
        check_concurrency(2, 0)
    }),
    ("Two workers get three jobs, and the pool is dropped.", || check_jobs(2, 3)),
    (
        "Two workers get a job that blocks, a short one, and a third that unblocks the first.",
        || check_concurrency(2, 1),
    ),
    ("One worker is blocked in a job, while two more are queued.", check_queueing),
    ("One worker is blocked in a job, while 1,100 more are queued.", check_long_queue),
    (
        "Three idle workers get three jobs, each of which blocks until all have started.",
        check_idle_workers,
    ),
];

/// Sets its flag when its thread exits.
struct ExitSignal(&'static AtomicBool);

impl Drop for ExitSignal {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

thread_local!(static EXIT_SIGNAL: OnceCell<ExitSignal> = const { OnceCell::new() });

fn create_pool(worker_count: usize) -> ThreadPool {
    forbid_features(&[Feature::Polling]);
    ThreadPool::new(worker_count)
}

fn check_jobs(worker_count: usize, job_count: usize) {
    // For each job: whether it ran, whether it was its thread's first, and whether that has exited.
    static FLAGS: [[AtomicBool; 3]; 3] = [const { [const { AtomicBool::new(false) }; 3] }; 3];
    FLAGS.iter().flatten().for_each(|flag| flag.store(false, Relaxed));
    let pool = create_pool(worker_count);
    for [has_run, is_first, has_exited] in &FLAGS[..job_count] {
        pool.execute(move || {
            has_run.store(true, Relaxed);
            EXIT_SIGNAL.with(|signal| {
                is_first.store(
                    signal.get().is_none() && signal.set(ExitSignal(has_exited)).is_ok(),
                    Relaxed,
                )
            });
        });
    }
    drop(pool);
    let [run_count, thread_count, exit_count] =
        [0, 1, 2].map(|index| FLAGS.iter().filter(|flags| flags[index].load(Relaxed)).count());
    check_equal("jobs that had run when the pool was dropped", run_count, job_count);
    assert!(
        thread_count <= worker_count,
        "threads that ran jobs: expected at most {worker_count}, got {thread_count}"
    );
    check_equal("workers that had exited when the pool was dropped", exit_count, thread_count);
}

fn check_concurrency(worker_count: usize, short_job_count: usize) {
    static BARRIER: Barrier = Barrier::new(2);
    let pool = create_pool(worker_count);
    pool.execute(|| _ = BARRIER.wait());
    (0..short_job_count).for_each(|_| pool.execute(|| {}));
    pool.execute(|| _ = BARRIER.wait());
}

fn check_queueing() {
    static BARRIER: Barrier = Barrier::new(2);
    let pool = create_pool(1);
    pool.execute(|| _ = BARRIER.wait());
    (0..2).for_each(|_| pool.execute(|| {}));
    BARRIER.wait();
}

fn check_long_queue() {
    static BARRIER: Barrier = Barrier::new(2);
    let pool = create_pool(1);
    pool.execute(|| _ = BARRIER.wait());
    wait_until_others_block();
    (0..1_100).for_each(|_| pool.execute(|| {}));
    BARRIER.wait();
    wait_until_others_block();
}

fn check_idle_workers() {
    static BARRIER: Barrier = Barrier::new(4);
    let pool = create_pool(3);
    for _ in 0..3 {
        wait_until_others_block();
        pool.execute(|| _ = BARRIER.wait());
    }
    wait_until_others_block();
    BARRIER.wait();
    wait_until_others_block();
}
