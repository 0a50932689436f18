// Increment `rounds`, and return the new value. No two callers may get the same number, and no
// number may be skipped.
//
// Check it with `cargo exercise counter`.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;

pub fn next_round(rounds: &AtomicU64) -> u64 {
    let next = rounds.load(SeqCst) + 1;
    rounds.store(next, SeqCst);
    next
}
