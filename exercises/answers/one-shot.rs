// `send` consumes the sender, so its destructor runs in both cases. That is the one event that the
// receiver waits for, and it is recorded under the same mutex as the message.

use std::sync::Arc;

use parking_lot::{Condvar, Mutex};

struct Shared<T> {
    state: Mutex<State<T>>,
    changed: Condvar,
}

struct State<T> {
    message: Option<T>,
    has_sender: bool,
}

pub struct Sender<T>(Arc<Shared<T>>);
pub struct Receiver<T>(Arc<Shared<T>>);

pub fn channel<T: Send>() -> (Sender<T>, Receiver<T>) {
    let state = Mutex::new(State { message: None, has_sender: true });
    let shared = Arc::new(Shared { state, changed: Condvar::new() });
    (Sender(shared.clone()), Receiver(shared))
}

impl<T> Sender<T> {
    pub fn send(self, message: T) {
        self.0.state.lock().message = Some(message);
    }
}

impl<T> Drop for Sender<T> {
    fn drop(&mut self) {
        self.0.state.lock().has_sender = false;
        self.0.changed.notify_one();
    }
}

impl<T> Receiver<T> {
    pub fn recv(self) -> Option<T> {
        let mut state = self.0.state.lock();
        while state.has_sender {
            self.0.changed.wait(&mut state);
        }
        state.message.take()
    }
}
