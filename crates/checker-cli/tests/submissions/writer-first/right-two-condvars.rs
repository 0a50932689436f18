use std::sync::{Condvar, Mutex};

/// The holders, where -1 is a writer, and the waiting writers.
pub struct ReadWriteLock {
    state: Mutex<(i32, u32)>,
    readers: Condvar,
    writers: Condvar,
}

impl ReadWriteLock {
    pub fn new() -> Self {
        Self { state: Mutex::new((0, 0)), readers: Condvar::new(), writers: Condvar::new() }
    }

    pub fn lock_read(&self) {
        self.readers
            .wait_while(self.state.lock().unwrap(), |state| state.0 < 0 || state.1 > 0)
            .unwrap()
            .0 += 1;
    }

    pub fn unlock_read(&self) {
        let mut state = self.state.lock().unwrap();
        state.0 -= 1;
        if state.0 == 0 {
            self.writers.notify_one();
        }
    }

    pub fn lock_write(&self) {
        let mut state = self.state.lock().unwrap();
        state.1 += 1;
        while state.0 != 0 {
            state = self.writers.wait(state).unwrap();
        }
        *state = (-1, state.1 - 1);
    }

    pub fn unlock_write(&self) {
        let mut state = self.state.lock().unwrap();
        state.0 = 0;
        if state.1 > 0 { self.writers.notify_one() } else { self.readers.notify_all() }
    }
}
