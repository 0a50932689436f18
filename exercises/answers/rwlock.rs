// The read lock is released before the write lock is acquired, so the comparison must be repeated.

use parking_lot::RwLock;

pub fn record(high_score: &RwLock<u64>, points: u64) -> bool {
    if points <= *high_score.read() {
        return false;
    }
    let mut high_score = high_score.write();
    let is_record = points > *high_score;
    *high_score = points.max(*high_score);
    is_record
}
