//! `mpsc` keeps each sender's order and reports disconnection. `sync_channel(0)` is a rendezvous.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError, TryRecvError, TrySendError};
use std::thread;
use std::time::Duration;

fn check_sender_order() {
    let (sender, receiver) = mpsc::channel();
    for (sender, items) in [(sender.clone(), [1, 3]), (sender, [2, 4])] {
        thread::spawn(move || items.into_iter().try_for_each(|item| sender.send(item)).unwrap());
    }
    let (odd, even): (Vec<u32>, Vec<u32>) = receiver.iter().partition(|item| item % 2 == 1);
    assert_eq!((odd, even), (vec![1, 3], vec![2, 4]));
    assert_eq!(receiver.try_recv(), Err(TryRecvError::Disconnected));
}

fn check_rendezvous() {
    static RECEIVING: AtomicBool = AtomicBool::new(false);
    let (sender, receiver) = mpsc::sync_channel(0);
    assert_eq!(sender.try_send(0), Err(TrySendError::Full(0)));
    let worker = thread::spawn(move || {
        RECEIVING.store(true, SeqCst);
        receiver.recv()
    });
    sender.send(1).unwrap();
    assert!(RECEIVING.load(SeqCst));
    assert_eq!(worker.join().unwrap(), Ok(1));
    assert!(sender.send(2).is_err());
}

fn check_timeout() {
    let (_sender, receiver) = mpsc::sync_channel::<u32>(1);
    assert_eq!(receiver.recv_timeout(Duration::from_millis(1)), Err(RecvTimeoutError::Timeout));
}

fn main() {
    check_sender_order();
    check_rendezvous();
    check_timeout();
}
