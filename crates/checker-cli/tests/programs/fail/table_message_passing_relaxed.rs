//! The flag is `Relaxed`, so the reader can observe it and still read stale data.
//! failure: panic

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::thread;

static DATA: AtomicU32 = AtomicU32::new(0);
static READY: AtomicBool = AtomicBool::new(false);

fn main() {
    let writer = thread::spawn(|| {
        DATA.store(42, Relaxed);
        READY.store(true, Relaxed);
    });
    if READY.load(Relaxed) {
        assert_eq!(DATA.load(Relaxed), 42);
    }
    writer.join().unwrap();
}
