use parking_lot::Mutex;

pub fn give(nests: &[Mutex<u64>; 2], from: usize, to: usize, eggs: u64) {
    loop {
        let mut source = nests[from].lock();
        if let Some(mut target) = nests[to].try_lock() {
            *source -= eggs;
            *target += eggs;
            return;
        }
    }
}
