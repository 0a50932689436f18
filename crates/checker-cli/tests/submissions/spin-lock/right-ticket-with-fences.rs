use std::sync::atomic::{AtomicU32, Ordering, fence};

pub struct SpinLock {
    next_ticket: AtomicU32,
    serving: AtomicU32,
}

impl SpinLock {
    pub fn new() -> Self {
        Self { next_ticket: AtomicU32::new(0), serving: AtomicU32::new(0) }
    }

    pub fn lock(&self) {
        let ticket = self.next_ticket.fetch_add(1, Ordering::Relaxed);
        while self.serving.load(Ordering::Relaxed) != ticket {
            std::thread::yield_now();
        }
        fence(Ordering::Acquire);
    }

    pub fn unlock(&self) {
        fence(Ordering::Release);
        self.serving.fetch_add(1, Ordering::Relaxed);
    }
}
