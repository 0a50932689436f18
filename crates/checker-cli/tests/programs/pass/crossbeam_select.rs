//! `select!` completes exactly one arm: a receive, a send, a timer or the default.

use crossbeam_channel::{after, bounded, never, select};
use std::thread;
use std::time::Duration;

const TIMEOUT: Duration = Duration::from_millis(1);

fn check_send_and_receive_arms() {
    let (sender, receiver) = bounded(0);
    let exchange_value = |value: u32| {
        select! {
            send(sender, value) -> result => { result.unwrap(); None }
            recv(receiver) -> message => Some(message.unwrap()),
        }
    };
    thread::scope(|scope| {
        let worker = scope.spawn(|| exchange_value(1));
        let results = (exchange_value(2), worker.join().unwrap());
        assert!(matches!(results, (Some(1), None) | (None, Some(2))));
    });
}

fn check_default_arms() {
    let (sender, receiver) = bounded(1);
    select! {
        recv(receiver) -> _ => panic!("received from an empty channel"),
        default => sender.send(1).unwrap(),
    }
    select! {
        send(sender, 2) -> _ => panic!("sent to a full channel"),
        recv(never::<u32>()) -> _ => panic!("received from `never`"),
        default(TIMEOUT) => assert_eq!(receiver.recv(), Ok(1)),
    }
}

fn check_timer_arm() {
    let (sender, receiver) = bounded(1);
    let worker = thread::spawn(move || sender.send(7).unwrap());
    select! {
        recv(receiver) -> message => assert_eq!(message, Ok(7)),
        recv(after(TIMEOUT)) -> _ => assert_eq!(receiver.recv(), Ok(7)),
    }
    worker.join().unwrap();
}

fn main() {
    check_send_and_receive_arms();
    check_default_arms();
    check_timer_arm();
}
