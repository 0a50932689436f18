// Store `points` if it exceeds `high_score`, and return whether it did. Several threads call this
// concurrently.
//
// Most calls do not set a high score, and those must not block on a thread that is only reading.
//
// Check it with `cargo exercise rwlock`.

use parking_lot::RwLock;

pub fn record(high_score: &RwLock<u64>, points: u64) -> bool {
    if points <= *high_score.read() {
        return false;
    }
    *high_score.write() = points;
    true
}
