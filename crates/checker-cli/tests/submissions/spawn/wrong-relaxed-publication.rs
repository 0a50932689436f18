pub type Job = Box<dyn FnOnce() -> u64 + Send>;

pub fn total(cacti: Job, birds: Job) -> u64 {
    use std::sync::{Arc, atomic::Ordering::Relaxed};
    let shared =
        Arc::new((std::sync::atomic::AtomicU64::new(0), std::sync::atomic::AtomicBool::new(false)));
    let worker_shared = shared.clone();
    let worker = std::thread::spawn(move || {
        worker_shared.0.store(cacti(), Relaxed);
        worker_shared.1.store(true, Relaxed);
    });
    let bird_count = birds();
    if !shared.1.load(Relaxed) {
        worker.join().unwrap();
    }
    bird_count + shared.0.load(Relaxed)
}
