use crossbeam_channel::{Receiver, Sender, unbounded};

pub struct Semaphore((Sender<()>, Receiver<()>));

impl Semaphore {
    pub fn new(permits: usize) -> Self {
        let semaphore = Self(unbounded());
        (0..permits).for_each(|_| semaphore.release());
        semaphore
    }

    pub fn acquire(&self) {
        self.0.1.recv().unwrap();
    }

    pub fn release(&self) {
        self.0.0.send(()).unwrap();
    }
}
