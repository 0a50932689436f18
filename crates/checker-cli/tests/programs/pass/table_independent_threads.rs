//! Three threads each make four operations on their own atomic, so all schedules are equivalent.

use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::thread;

fn main() {
    let counters = [const { AtomicU32::new(0) }; 3];
    thread::scope(|scope| {
        for counter in &counters {
            scope.spawn(move || {
                for _ in 0..4 {
                    counter.fetch_add(1, SeqCst);
                }
            });
        }
    });
    assert_eq!(counters.map(AtomicU32::into_inner), [4; 3]);
}
