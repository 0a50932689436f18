use parking_lot::RwLock;

pub fn record(best: &RwLock<u64>, points: u64) -> bool {
    let outer_guard = best.read();
    if points < *outer_guard || points == *best.read() {
        return false;
    }
    drop(outer_guard);
    let mut guard = best.write();
    let is_record = points > *guard;
    *guard = points.max(*guard);
    is_record
}
