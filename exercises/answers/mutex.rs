// One guard is held across the read, the addition and the write.

use parking_lot::Mutex;

pub fn add(score: &Mutex<u64>, points: u64) -> u64 {
    let mut guard = score.lock();
    let current = *guard;
    let sum = current + points;
    *guard = sum;
    sum
}
