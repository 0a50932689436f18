// Wrong: a reader waits only for earlier writers, and not until no writer is left.

use parking_lot::{Condvar, Mutex};

pub struct ReadWriteLock {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    reader_count: usize,
    has_writer: bool,
    next_ticket: u64,
    finished_count: u64,
}

impl ReadWriteLock {
    pub fn new() -> Self {
        Self { state: Mutex::default(), changed: Condvar::new() }
    }

    pub fn lock_read(&self) {
        let mut state = self.state.lock();
        let ticket = state.next_ticket;
        self.changed
            .wait_while(&mut state, |state| state.has_writer || state.finished_count < ticket);
        state.reader_count += 1;
    }

    pub fn unlock_read(&self) {
        let mut state = self.state.lock();
        state.reader_count -= 1;
        self.changed.notify_all();
    }

    pub fn lock_write(&self) {
        let mut state = self.state.lock();
        let ticket = state.next_ticket;
        state.next_ticket += 1;
        self.changed.wait_while(&mut state, |state| {
            state.finished_count != ticket || state.reader_count > 0
        });
        state.has_writer = true;
    }

    pub fn unlock_write(&self) {
        let mut state = self.state.lock();
        state.has_writer = false;
        state.finished_count += 1;
        self.changed.notify_all();
    }
}
