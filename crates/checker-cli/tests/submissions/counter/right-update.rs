use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::*;

pub fn next_round(rounds: &AtomicU64) -> u64 {
    rounds.update(SeqCst, SeqCst, |current| current + 1) + 1
}
