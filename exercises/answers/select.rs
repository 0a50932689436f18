// One selection blocks on both channels. `select!` would choose at random if both were ready, and
// `select_biased!` takes the first. A disconnected channel is always ready.

use std::time::Duration;

use crossbeam_channel::{Receiver, select_biased};

#[derive(Debug, PartialEq)]
pub enum Outcome {
    Key(char),
    Cancelled,
    TimedOut,
}

pub fn wait_for_key(keys: &Receiver<char>, cancel: &Receiver<()>, timeout: Duration) -> Outcome {
    select_biased! {
        recv(cancel) -> _ => Outcome::Cancelled,
        recv(keys) -> key => Outcome::Key(key.unwrap()),
        default(timeout) => Outcome::TimedOut,
    }
}
