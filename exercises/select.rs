// Wait for a key, for cancellation, or for `timeout` to pass, whichever comes first. A message on
// `cancel` is a cancellation, and so is its disconnection. `keys` is never disconnected.
//
// If the call is already cancelled when it starts, it must not take a key. Do not wait by polling.
//
// Check it with `cargo exercise select`.

use std::time::Duration;

use crossbeam_channel::Receiver;

#[derive(Debug, PartialEq)]
pub enum Outcome {
    Key(char),
    Cancelled,
    TimedOut,
}

pub fn wait_for_key(keys: &Receiver<char>, cancel: &Receiver<()>, timeout: Duration) -> Outcome {
    if cancel.try_recv().is_ok() {
        return Outcome::Cancelled;
    }
    keys.recv_timeout(timeout).map_or(Outcome::TimedOut, Outcome::Key)
}
