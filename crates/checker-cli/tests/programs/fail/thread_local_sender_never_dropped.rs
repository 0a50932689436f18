//! `main` keeps a sender in a thread-local, so the channel stays connected while `main` joins.
//! failure: deadlock

use std::cell::RefCell;
use std::sync::mpsc::{self, Sender};
use std::thread;

thread_local! {
    static SENDER: RefCell<Option<Sender<u32>>> = const { RefCell::new(None) };
}

fn main() {
    let (sender, receiver) = mpsc::channel();
    let consumer = thread::spawn(move || receiver.iter().sum::<u32>());
    sender.send(1).unwrap();
    SENDER.set(Some(sender));
    assert_eq!(consumer.join().unwrap(), 1);
}
