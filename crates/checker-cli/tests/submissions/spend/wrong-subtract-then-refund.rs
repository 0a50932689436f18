use parking_lot::Mutex;

pub fn spend(eggs: &Mutex<u64>, price: u64) -> bool {
    let balance = {
        let mut guard = eggs.lock();
        let balance = *guard;
        *guard = balance.wrapping_sub(price);
        balance
    };
    if balance < price {
        let mut guard = eggs.lock();
        *guard = guard.wrapping_add(price);
    }
    balance >= price
}
