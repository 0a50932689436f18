// Build a blocking queue from a `Mutex` and a `Condvar`. `pop` blocks until there is a cue, and
// several threads may call it concurrently.
//
// Check it with `cargo exercise condvar`.

use std::collections::VecDeque;

use parking_lot::{Condvar, Mutex};

pub type Cues = Mutex<VecDeque<u64>>;

pub fn push(cues: &Cues, not_empty: &Condvar, cue: u64) {
    cues.lock().push_back(cue);
    not_empty.notify_one();
}

pub fn pop(cues: &Cues, not_empty: &Condvar) -> u64 {
    let mut cues = cues.lock();
    not_empty.wait(&mut cues);
    cues.pop_front().unwrap()
}
