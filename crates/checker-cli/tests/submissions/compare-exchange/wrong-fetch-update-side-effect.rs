use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::*;

pub fn take_life(lives: &AtomicU64) -> bool {
    let mut is_taken = false;
    let _ = lives.fetch_update(SeqCst, SeqCst, |count| {
        if count == 0 {
            return None;
        }
        is_taken = true;
        Some(count - 1)
    });
    is_taken
}
