// Several threads call `add` concurrently, and no update may be lost. Each call returns the score
// immediately after its own addition.
//
// Check it with `cargo exercise mutex`.

use parking_lot::Mutex;

pub fn add(score: &Mutex<u64>, points: u64) -> u64 {
    let current = *score.lock();
    let sum = current + points;
    *score.lock() = sum;
    sum
}
