// Build a channel for a single message. `recv` blocks until it has been sent, or returns `None` once
// the sender has been dropped without sending. `send` never blocks, even if the receiver is gone.
//
// You may change the fields. Do not use a library's channel or `OnceLock`, and do not wait by polling.
//
// Check it with `cargo exercise one-shot`.

use std::sync::Arc;

use parking_lot::{Condvar, Mutex};

struct Shared<T> {
    message: Mutex<Option<T>>,
    changed: Condvar,
}

pub struct Sender<T>(Arc<Shared<T>>);
pub struct Receiver<T>(Arc<Shared<T>>);

pub fn channel<T: Send>() -> (Sender<T>, Receiver<T>) {
    let shared = Arc::new(Shared { message: Mutex::new(None), changed: Condvar::new() });
    (Sender(shared.clone()), Receiver(shared))
}

impl<T> Sender<T> {
    pub fn send(self, message: T) {
        *self.0.message.lock() = Some(message);
        self.0.changed.notify_one();
    }
}

impl<T> Receiver<T> {
    pub fn recv(self) -> Option<T> {
        let mut message = self.0.message.lock();
        while message.is_none() {
            self.0.changed.wait(&mut message);
        }
        message.take()
    }
}
