use parking_lot::{RwLock, RwLockUpgradableReadGuard};

pub fn record(high_score: &RwLock<u64>, points: u64) -> bool {
    let guard = high_score.upgradable_read();
    let is_record = points > *guard;
    if is_record {
        *RwLockUpgradableReadGuard::upgrade(guard) = points;
    }
    is_record
}
