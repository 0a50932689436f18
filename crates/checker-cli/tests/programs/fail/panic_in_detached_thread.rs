//! A detached thread unwraps a `send`, which fails if `main` has dropped the receiver.
//! failure: panic

use std::sync::mpsc;
use std::thread;

fn main() {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || (1..=2).for_each(|item| sender.send(item).unwrap()));
    assert_eq!(receiver.recv(), Ok(1));
    drop(receiver);
}
