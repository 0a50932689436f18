// Decrement `lives` if it is above zero, and return whether it was. The count must never wrap
// around, even temporarily.
//
// `lives.compare_exchange(current, new, SeqCst, SeqCst)` stores `new` only if the value is still
// `current`. Otherwise the error holds the actual value.
//
// Check it with `cargo exercise compare-exchange`.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;

pub fn take_life(lives: &AtomicU64) -> bool {
    if lives.load(SeqCst) == 0 {
        return false;
    }
    lives.fetch_sub(1, SeqCst);
    true
}
