//! A static atomic and a static `Mutex<Vec>` have their initial values in each execution.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

static NEXT_ID: AtomicUsize = AtomicUsize::new(1);
static IDS: Mutex<Vec<usize>> = Mutex::new(Vec::new());

fn register_id() {
    let id = NEXT_ID.fetch_add(1, Relaxed);
    IDS.lock().unwrap().push(id);
}

fn main() {
    for handle in [(); 3].map(|()| thread::spawn(register_id)) {
        handle.join().unwrap();
    }
    let mut ids = IDS.lock().unwrap();
    ids.sort_unstable();
    assert_eq!(*ids, [1, 2, 3]);
}
