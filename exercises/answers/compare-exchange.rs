// A failed exchange means only that another thread changed the value first, so retry with the new
// value.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;

pub fn take_life(lives: &AtomicU64) -> bool {
    let mut current = lives.load(SeqCst);
    while current > 0 {
        match lives.compare_exchange(current, current - 1, SeqCst, SeqCst) {
            Ok(_) => return true,
            Err(actual) => current = actual,
        }
    }
    false
}
