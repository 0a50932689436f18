use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, Thread};

struct Shared<T> {
    message: Mutex<Option<T>>,
    waiter: Mutex<Option<Thread>>,
    is_done: AtomicBool,
}

pub struct Sender<T>(Arc<Shared<T>>);
pub struct Receiver<T>(Arc<Shared<T>>);

pub fn channel<T: Send>() -> (Sender<T>, Receiver<T>) {
    let shared = Arc::new(Shared {
        message: Mutex::new(None),
        waiter: Mutex::new(None),
        is_done: false.into(),
    });
    (Sender(Arc::clone(&shared)), Receiver(shared))
}

impl<T> Sender<T> {
    pub fn send(self, message: T) {
        self.0.message.lock().unwrap().replace(message);
    }
}

impl<T> Drop for Sender<T> {
    fn drop(&mut self) {
        self.0.is_done.store(true, Ordering::Release);
        self.0.waiter.lock().unwrap().iter().for_each(Thread::unpark);
    }
}

impl<T> Receiver<T> {
    pub fn recv(self) -> Option<T> {
        *self.0.waiter.lock().unwrap() = Some(thread::current());
        while !self.0.is_done.load(Ordering::Acquire) {
            thread::park();
        }
        self.0.message.lock().unwrap().take()
    }
}
