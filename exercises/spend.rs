// Subtract `price` from `eggs` if there are at least that many, and return whether there were.
// Several threads call this concurrently.
//
// Check it with `cargo exercise spend`.

use parking_lot::Mutex;

pub fn spend(eggs: &Mutex<u64>, price: u64) -> bool {
    if *eggs.lock() < price {
        return false;
    }
    *eggs.lock() -= price;
    true
}
