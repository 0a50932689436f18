//! The initializer of a `LazyLock` locks a mutex that `main` holds while it dereferences the value.
//! failure: deadlock

use std::sync::{LazyLock, Mutex};
use std::thread;

static BASE: Mutex<u32> = Mutex::new(1);
static LIMIT: LazyLock<u32> = LazyLock::new(|| *BASE.lock().unwrap() * 2);

fn main() {
    let worker = thread::spawn(|| *LIMIT);
    let base = BASE.lock().unwrap();
    assert!(*base < *LIMIT);
    drop(base);
    worker.join().unwrap();
}
