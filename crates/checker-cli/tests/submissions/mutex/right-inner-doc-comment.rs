//! Homework 1.
use parking_lot::Mutex;

pub fn add(score: &Mutex<u64>, points: u64) -> u64 {
    let mut guard = score.lock();
    *guard += points;
    *guard
}
