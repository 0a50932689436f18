//! Static `Once`, `OnceLock` and `LazyLock` values run one initializer, and publish its writes.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{LazyLock, Once, OnceLock};
use std::thread;

static CALL_COUNT: AtomicU32 = AtomicU32::new(0);
static ONCE: Once = Once::new();
static WINNER: OnceLock<u32> = OnceLock::new();
static TABLE: LazyLock<Vec<u32>> = LazyLock::new(|| vec![CALL_COUNT.fetch_add(1, Relaxed)]);

fn run_twice(function: fn()) {
    let worker = thread::spawn(function);
    function();
    worker.join().unwrap();
}

fn check_once() {
    ONCE.call_once(|| assert_eq!(CALL_COUNT.fetch_add(1, Relaxed), 0));
    assert!(ONCE.is_completed());
    assert_eq!(CALL_COUNT.load(Relaxed), 1);
}

fn check_lazy_lock() {
    assert_eq!(*TABLE, [1]);
    assert_eq!(CALL_COUNT.load(Relaxed), 2);
}

fn check_once_lock() {
    assert_eq!(WINNER.get(), None);
    let worker = thread::spawn(|| WINNER.set(1).is_ok());
    let winner = *WINNER.get_or_init(|| 2);
    assert_eq!(worker.join().unwrap(), winner == 1);
    assert_eq!(*WINNER.wait(), winner);
}

fn main() {
    run_twice(check_once);
    run_twice(check_lazy_lock);
    check_once_lock();
}
