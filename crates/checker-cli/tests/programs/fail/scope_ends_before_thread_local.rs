//! A scope waits for its threads' closures, but not for the destructors of their thread-locals.
//! failure: panic

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

static IS_FLUSHED: AtomicBool = AtomicBool::new(false);

struct Buffer;

impl Drop for Buffer {
    fn drop(&mut self) {
        IS_FLUSHED.store(true, SeqCst);
    }
}

thread_local!(static BUFFER: Buffer = const { Buffer });

fn main() {
    std::thread::scope(|scope| _ = scope.spawn(|| BUFFER.with(|_| {})));
    assert!(IS_FLUSHED.load(SeqCst));
}
