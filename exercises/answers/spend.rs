// The checked condition stays true only while the lock is held.

use parking_lot::Mutex;

pub fn spend(eggs: &Mutex<u64>, price: u64) -> bool {
    let mut eggs = eggs.lock();
    if *eggs < price {
        return false;
    }
    *eggs -= price;
    true
}
