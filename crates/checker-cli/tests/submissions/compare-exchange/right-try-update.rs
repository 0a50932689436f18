use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub fn take_life(lives: &AtomicU64) -> bool {
    lives.try_update(Relaxed, Relaxed, |count| count.checked_sub(1)).is_ok()
}
