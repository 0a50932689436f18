use parking_lot::Mutex;

pub fn add(score: &Mutex<u64>, points: u64) -> u64 {
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
    static LAST_SUM: AtomicU64 = AtomicU64::new(0);
    {
        let mut guard = score.lock();
        *guard += points;
        LAST_SUM.store(*guard, SeqCst);
    }
    LAST_SUM.load(SeqCst)
}
