//! The consumer treats a timeout as the end of the stream, so it can miss a message.
//! failure: panic

use crossbeam_channel::unbounded;
use std::thread;
use std::time::Duration;

fn main() {
    let (sender, receiver) = unbounded();
    let producer = thread::spawn(move || (1..=2).for_each(|item| sender.send(item).unwrap()));
    let mut total = 0;
    while let Ok(item) = receiver.recv_timeout(Duration::from_secs(60)) {
        total += item;
    }
    producer.join().unwrap();
    assert_eq!(total, 3);
}
