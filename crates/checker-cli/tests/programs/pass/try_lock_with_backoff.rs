//! A thread that locks in the opposite order avoids deadlock by releasing its lock and retrying.

use std::sync::Mutex;
use std::thread;

fn main() {
    let (first, second) = (Mutex::new(10), Mutex::new(10));
    thread::scope(|scope| {
        scope.spawn(|| {
            let mut source = first.lock().unwrap();
            let mut target = second.lock().unwrap();
            *source -= 1;
            *target += 1;
        });
        loop {
            let mut source = second.lock().unwrap();
            if let Ok(mut target) = first.try_lock() {
                *source -= 3;
                *target += 3;
                break;
            }
            drop(source);
            thread::yield_now();
        }
    });
    assert_eq!((first.into_inner().unwrap(), second.into_inner().unwrap()), (12, 8));
}
