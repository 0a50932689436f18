//! The `default` arm discards the signal if the receiver is not yet blocked on the rendezvous.
//! failure: deadlock

use crossbeam_channel::{bounded, select};
use std::thread;

fn main() {
    let (sender, receiver) = bounded(0);
    let worker = thread::spawn(move || receiver.recv().unwrap());
    select! {
        send(sender, ()) -> result => result.unwrap(),
        default => {}
    }
    worker.join().unwrap();
}
