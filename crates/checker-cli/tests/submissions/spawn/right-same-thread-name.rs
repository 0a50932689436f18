pub type Job = Box<dyn FnOnce() -> u64 + Send>;

pub fn total(cacti: Job, birds: Job) -> u64 {
    use parking_lot::{Condvar, Mutex};
    use std::sync::Arc;
    use std::thread::Builder;
    let shared = Arc::new((Mutex::new(0), Condvar::new()));
    let handles = [("worker", cacti), ("worker", birds)].map(|(name, job)| {
        let shared = shared.clone();
        Builder::new()
            .name(name.into())
            .spawn(move || {
                let mut permits = shared.0.lock();
                shared.1.wait_while(&mut permits, |count| *count == 0);
                drop(permits);
                shared.1.notify_one();
                job()
            })
            .unwrap()
    });
    *shared.0.lock() = 1;
    shared.1.notify_one();
    handles.map(|handle| handle.join().unwrap()).iter().sum()
}
