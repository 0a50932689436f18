#[cfg(not(model_check))]
#[path = "../../answers/one-shot.rs"]
mod work;

use std::sync::Arc;
use std::thread;

use model_checker::{Feature, forbid_features};

use crate::support::{TestCase, check_equal, spawn_named};

pub const CASES: &[TestCase] = &[
    ("One thread sends a string, and another receives it.", || {
        check_transfer(Some(String::from("jump")))
    }),
    ("One thread drops the sender, while another receives.", || check_transfer(None::<u64>)),
    ("One thread sends 0, and another receives it.", || check_transfer(Some(0))),
    ("One thread sends and then receives, on two channels at once.", check_single_thread),
    (
        "One thread sends, while another drops the receiver. The message must be dropped too.",
        check_unreceived_message,
    ),
];

fn create_channel<T: Send + 'static>() -> (work::Sender<T>, work::Receiver<T>) {
    forbid_features(&[Feature::Channel, Feature::Once, Feature::Polling]);
    work::channel()
}

fn check_transfer<T: Clone + PartialEq + Send + Sync + std::fmt::Debug + 'static>(
    message: Option<T>,
) {
    let ((sender, receiver), expected) = (create_channel(), message.clone());
    thread::scope(|scope| {
        spawn_named(scope, "sender", || message.map(|message| sender.send(message)));
        spawn_named(scope, "receiver", || {
            check_equal("received message", receiver.recv(), expected)
        });
    });
}

fn check_single_thread() {
    let [(first_sender, first_receiver), (second_sender, second_receiver)] =
        [create_channel(), create_channel()];
    first_sender.send(1);
    second_sender.send(2);
    check_equal(
        "received messages",
        [second_receiver.recv(), first_receiver.recv()],
        [Some(2), Some(1)],
    );
}

fn check_unreceived_message() {
    let ((sender, receiver), message) = (create_channel(), Arc::new(()));
    thread::scope(|scope| {
        spawn_named(scope, "sender", || sender.send(message.clone()));
        drop(receiver);
    });
    check_equal(
        "copies of the message that were never dropped",
        Arc::strong_count(&message) - 1,
        0,
    );
}
