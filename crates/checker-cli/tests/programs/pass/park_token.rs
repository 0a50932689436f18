//! The park token persists until `park` consumes it. Neither `join` nor a `Condvar` consumes it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex};
use std::thread;

fn check_unpark_during_join() {
    let main_thread = thread::current();
    thread::spawn(move || main_thread.unpark()).join().unwrap();
    thread::park();
}

fn check_unpark_during_condvar_wait() {
    static READY: Mutex<bool> = Mutex::new(false);
    static CHANGED: Condvar = Condvar::new();
    let main_thread = thread::current();
    let worker = thread::spawn(move || {
        main_thread.unpark();
        *READY.lock().unwrap() = true;
        CHANGED.notify_one();
    });
    drop(CHANGED.wait_while(READY.lock().unwrap(), |ready| !*ready).unwrap());
    thread::park();
    worker.join().unwrap();
}

/// `unpark` synchronizes with the `park` that consumes its token, so `Relaxed` is sufficient.
fn check_park_loop() {
    static READY: AtomicBool = AtomicBool::new(false);
    let worker = thread::spawn(|| {
        while !READY.load(Relaxed) {
            thread::park();
        }
    });
    READY.store(true, Relaxed);
    worker.thread().unpark();
    worker.join().unwrap();
}

fn main() {
    check_unpark_during_join();
    check_unpark_during_condvar_wait();
    check_park_loop();
}
