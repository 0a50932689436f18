pub fn spend(eggs: &parking_lot::Mutex<u64>, price: u64) -> bool {
    let mut guard = eggs.lock();
    guard.checked_sub(price).map(|rest| *guard = rest).is_some()
}
