// Right: the check and the subtraction use the same lock acquisition through a mapped guard.
use parking_lot::{Mutex, MutexGuard};

pub fn spend(eggs: &Mutex<u64>, price: u64) -> bool {
    match MutexGuard::try_map(
        eggs.lock(),
        |egg_count| if *egg_count >= price { Some(egg_count) } else { None },
    ) {
        Ok(mut egg_count) => {
            *egg_count -= price;
            true
        }
        Err(_) => false,
    }
}
