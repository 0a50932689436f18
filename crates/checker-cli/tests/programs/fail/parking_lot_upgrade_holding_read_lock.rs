//! The upgrade waits for all readers, including the read guard of its own thread.
//! failure: deadlock

use parking_lot::{RwLock, RwLockUpgradableReadGuard};
use std::thread;

fn main() {
    let lock = RwLock::new(0);
    thread::scope(|scope| {
        scope.spawn(|| *lock.read());
        let current = lock.read();
        *RwLockUpgradableReadGuard::upgrade(lock.upgradable_read()) = *current + 1;
    });
}
