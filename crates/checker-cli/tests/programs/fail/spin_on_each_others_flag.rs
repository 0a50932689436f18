//! Both threads can set their own flag, and then spin for ever on the flag of the other.
//! failure: livelock

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;

fn run_critical_section(own: &AtomicBool, other: &AtomicBool) {
    own.store(true, SeqCst);
    while other.load(SeqCst) {
        thread::yield_now();
    }
    own.store(false, SeqCst);
}

fn main() {
    let (first, second) = (AtomicBool::new(false), AtomicBool::new(false));
    thread::scope(|scope| {
        scope.spawn(|| run_critical_section(&first, &second));
        scope.spawn(|| run_critical_section(&second, &first));
    });
}
