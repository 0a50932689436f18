//! A detached thread that is blocked when `main` returns is no deadlock.

use std::sync::mpsc::{self, Sender};
use std::thread;

fn main() {
    let (request_sender, request_receiver) = mpsc::channel::<(u32, Sender<u32>)>();
    let server_sender = request_sender.clone();
    thread::spawn(move || {
        // This sender keeps the channel connected, so the loop never ends.
        let _sender = server_sender;
        for (value, reply_sender) in request_receiver {
            reply_sender.send(value * 2).unwrap();
        }
    });
    let (reply_sender, reply_receiver) = mpsc::channel();
    request_sender.send((21, reply_sender)).unwrap();
    assert_eq!(reply_receiver.recv(), Ok(42));
}
