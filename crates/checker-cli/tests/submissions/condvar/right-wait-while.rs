use std::collections::VecDeque;

use parking_lot::{Condvar, Mutex};

pub type Cues = Mutex<VecDeque<u64>>;

pub fn push(cues: &Cues, not_empty: &Condvar, cue: u64) {
    cues.lock().push_back(cue);
    not_empty.notify_all();
}

pub fn pop(cues: &Cues, not_empty: &Condvar) -> u64 {
    let mut cues = cues.lock();
    not_empty.wait_while(&mut cues, |cues| cues.is_empty());
    cues.pop_front().unwrap()
}
