// Build a read-write lock that prefers writers. Any number of readers, or one writer, may hold it.
// While a writer is waiting, a new reader must wait too, until no writer is left.
//
// You may change the fields. Do not use a library's `RwLock`, and do not wait by polling.
//
// Check it with `cargo exercise writer-first`.

use parking_lot::{Condvar, Mutex};

pub struct ReadWriteLock {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    reader_count: usize,
    has_writer: bool,
}

impl ReadWriteLock {
    pub fn new() -> Self {
        Self { state: Mutex::default(), changed: Condvar::new() }
    }

    pub fn lock_read(&self) {
        let mut state = self.state.lock();
        self.changed.wait_while(&mut state, |state| state.has_writer);
        state.reader_count += 1;
    }

    pub fn unlock_read(&self) {
        self.state.lock().reader_count -= 1;
        self.changed.notify_one();
    }

    pub fn lock_write(&self) {
        let mut state = self.state.lock();
        self.changed.wait_while(&mut state, |state| state.has_writer || state.reader_count > 0);
        state.has_writer = true;
    }

    pub fn unlock_write(&self) {
        self.state.lock().has_writer = false;
        self.changed.notify_one();
    }
}
