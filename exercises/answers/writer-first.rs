// A writer announces itself before it waits, and that holds back new readers. Readers and writers
// share one condition variable, so only `notify_all` is sure to reach a thread that can go on.

use parking_lot::{Condvar, Mutex};

pub struct ReadWriteLock {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    reader_count: usize,
    has_writer: bool,
    /// Those that are waiting, and the one that holds the lock.
    writer_count: usize,
}

impl ReadWriteLock {
    pub fn new() -> Self {
        Self { state: Mutex::default(), changed: Condvar::new() }
    }

    pub fn lock_read(&self) {
        let mut state = self.state.lock();
        self.changed.wait_while(&mut state, |state| state.writer_count > 0);
        state.reader_count += 1;
    }

    pub fn unlock_read(&self) {
        self.state.lock().reader_count -= 1;
        self.changed.notify_all();
    }

    pub fn lock_write(&self) {
        let mut state = self.state.lock();
        state.writer_count += 1;
        self.changed.wait_while(&mut state, |state| state.has_writer || state.reader_count > 0);
        state.has_writer = true;
    }

    pub fn unlock_write(&self) {
        let mut state = self.state.lock();
        state.has_writer = false;
        state.writer_count -= 1;
        self.changed.notify_all();
    }
}
