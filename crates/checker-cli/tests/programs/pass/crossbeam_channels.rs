//! Bounded, unbounded and rendezvous channels deliver each message once, or return it on a timeout.

use crossbeam_channel::{TrySendError, bounded, unbounded};
use std::thread;
use std::time::Duration;

const TIMEOUT: Duration = Duration::from_millis(1);

fn check_two_consumers() {
    let (sender, receiver) = unbounded();
    let handles = [receiver.clone(), receiver]
        .map(|receiver| thread::spawn(move || receiver.iter().sum::<u32>()));
    sender.send(1).unwrap();
    sender.send(2).unwrap();
    drop(sender);
    assert_eq!(handles.map(|handle| handle.join().unwrap()).iter().sum::<u32>(), 3);
}

fn check_capacity() {
    let (sender, receiver) = bounded(1);
    sender.send(1).unwrap();
    assert!(sender.is_full());
    assert_eq!(sender.try_send(2), Err(TrySendError::Full(2)));
    let worker = thread::spawn(move || sender.send(2).unwrap());
    assert_eq!(receiver.iter().collect::<Vec<_>>(), [1, 2]);
    worker.join().unwrap();
}

fn check_rendezvous_timeouts() {
    let (sender, receiver) = bounded(0);
    thread::scope(|scope| {
        let worker = scope.spawn(|| sender.send_timeout(7, TIMEOUT));
        assert_eq!(receiver.recv_timeout(TIMEOUT).is_ok(), worker.join().unwrap().is_ok());
    });
}

fn main() {
    check_two_consumers();
    check_capacity();
    check_rendezvous_timeouts();
}
