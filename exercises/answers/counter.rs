// A sequence of two atomic operations is not atomic. `fetch_add` reads and writes in one operation,
// and returns the previous value.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;

pub fn next_round(rounds: &AtomicU64) -> u64 {
    rounds.fetch_add(1, SeqCst) + 1
}
