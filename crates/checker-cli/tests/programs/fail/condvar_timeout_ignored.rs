//! The result of `wait_timeout_while` is ignored, although the timeout can expire first.
//! failure: panic

use std::sync::{Condvar, Mutex};
use std::thread;
use std::time::Duration;

fn main() {
    let (slot, changed) = (Mutex::new(None), Condvar::new());
    thread::scope(|scope| {
        scope.spawn(|| {
            *slot.lock().unwrap() = Some(7);
            changed.notify_one();
        });
        let (guard, timeout) = (slot.lock().unwrap(), Duration::from_secs(60));
        let (guard, _) = changed.wait_timeout_while(guard, timeout, |slot| slot.is_none()).unwrap();
        assert_eq!(*guard, Some(7));
    });
}
