//! A panic is no failure when the program handles the result of `join` or `catch_unwind`.

use std::sync::mpsc;
use std::{panic, thread};

fn check_join_returns_payload() {
    let (sender, receiver) = mpsc::channel();
    let worker = thread::spawn(move || {
        sender.send(1).unwrap();
        panic!("expected panic");
    });
    assert_eq!(receiver.iter().collect::<Vec<_>>(), [1]);
    let payload = worker.join().unwrap_err();
    assert_eq!(payload.downcast_ref::<&str>(), Some(&"expected panic"));
}

fn check_catch_unwind() {
    let worker = thread::spawn(|| panic::catch_unwind(|| panic!("expected panic")).is_err());
    assert!(worker.join().unwrap());
}

fn main() {
    check_join_returns_payload();
    check_catch_unwind();
}
