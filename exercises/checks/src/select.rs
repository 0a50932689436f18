#[cfg(not(model_check))]
#[path = "../../answers/select.rs"]
mod work;

use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, bounded};
use model_checker::{Feature, forbid_features};
use work::Outcome;

use crate::support::{TestCase, check_equal, spawn_named};

const TEN_YEARS: Duration = Duration::from_hours(10 * 365 * 24);

pub const CASES: &[TestCase] = &[
    ("Another thread sends a key.", || {
        check_event(|keys, _| _ = keys.send('w'), Outcome::Key('w'))
    }),
    ("Another thread sends a cancellation.", || {
        check_event(
            |_, cancel| _ = cancel.as_ref().map(|cancel| cancel.send(())),
            Outcome::Cancelled,
        )
    }),
    ("Another thread disconnects `cancel`.", || {
        check_event(|_, cancel| *cancel = None, Outcome::Cancelled)
    }),
    ("A key and a cancellation are both there at the start.", || check_early_cancellation(true)),
    ("A key is there, and `cancel` is disconnected, at the start.", || {
        check_early_cancellation(false)
    }),
    ("Nothing arrives, and the timeout is 30 ms.", || check_timeout(Duration::from_millis(30))),
    ("Nothing arrives, and the timeout is 0.", || check_timeout(Duration::ZERO)),
    ("Two keys are queued, and there are two calls.", check_two_keys),
];

fn wait_for_key(keys: &Receiver<char>, cancel: &Receiver<()>, timeout: Duration) -> Outcome {
    forbid_features(&[Feature::Polling]);
    work::wait_for_key(keys, cancel, timeout)
}

fn check_event(event: fn(&Sender<char>, &mut Option<Sender<()>>), expected: Outcome) {
    let (key_sender, keys) = bounded(1);
    let (cancel_sender, cancel) = bounded(1);
    let mut cancel_sender = Some(cancel_sender);
    thread::scope(|scope| {
        spawn_named(scope, "player", || event(&key_sender, &mut cancel_sender));
        check_equal("outcome", wait_for_key(&keys, &cancel, TEN_YEARS), expected);
    });
}

fn check_early_cancellation(sends_message: bool) {
    let (key_sender, keys) = bounded(1);
    let (cancel_sender, cancel) = bounded(1);
    key_sender.send('w').unwrap();
    let _cancel_sender =
        sends_message.then_some(cancel_sender).inspect(|sender| sender.send(()).unwrap());
    check_equal("outcome", wait_for_key(&keys, &cancel, TEN_YEARS), Outcome::Cancelled);
    check_equal("key left in the channel", keys.try_recv(), Ok('w'));
}

fn check_timeout(timeout: Duration) {
    let ((_key_sender, keys), (_cancel_sender, cancel), start_time) =
        (bounded(1), bounded(1), Instant::now());
    check_equal("outcome", wait_for_key(&keys, &cancel, timeout), Outcome::TimedOut);
    check_equal("the timeout had passed", start_time.elapsed() >= timeout, true);
}

fn check_two_keys() {
    let ((key_sender, keys), (_cancel_sender, cancel)) = (bounded(2), bounded(1));
    "s\0".chars().for_each(|key| key_sender.send(key).unwrap());
    check_equal(
        "outcomes",
        [(); 2].map(|()| wait_for_key(&keys, &cancel, TEN_YEARS)),
        ['s', '\0'].map(Outcome::Key),
    );
}
