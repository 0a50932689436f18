//! Nothing orders the worker's write to the `UnsafeCell` with the read in `main`.
//! failure: data-race

use std::cell::UnsafeCell;
use std::thread;

struct Progress(UnsafeCell<u32>);

// SAFETY: deliberately unsound, because no synchronization protects the cell.
unsafe impl Sync for Progress {}

fn main() {
    let progress = &Progress(UnsafeCell::new(0));
    thread::scope(|scope| {
        // SAFETY: deliberately unsound, because `main` can read concurrently.
        scope.spawn(|| unsafe { *progress.0.get() = 100 });
        // SAFETY: deliberately unsound, because the worker can write concurrently.
        let percentage = unsafe { *progress.0.get() };
        assert!(percentage <= 100);
    });
}
