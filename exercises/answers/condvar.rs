// Check the condition before waiting, since the notification may already have been sent. Check it
// again after waking, since another thread may have taken the cue.

use std::collections::VecDeque;

use parking_lot::{Condvar, Mutex};

pub type Cues = Mutex<VecDeque<u64>>;

pub fn push(cues: &Cues, not_empty: &Condvar, cue: u64) {
    cues.lock().push_back(cue);
    not_empty.notify_one();
}

pub fn pop(cues: &Cues, not_empty: &Condvar) -> u64 {
    let mut cues = cues.lock();
    while cues.is_empty() {
        not_empty.wait(&mut cues);
    }
    cues.pop_front().unwrap()
}
