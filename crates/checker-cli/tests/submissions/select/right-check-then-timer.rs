use std::time::Duration;

use crossbeam_channel::{Receiver, TryRecvError, after, select};

#[derive(Debug, PartialEq)]
pub enum Outcome {
    Key(char),
    Cancelled,
    TimedOut,
}

pub fn wait_for_key(keys: &Receiver<char>, cancel: &Receiver<()>, timeout: Duration) -> Outcome {
    if cancel.try_recv() != Err(TryRecvError::Empty) {
        return Outcome::Cancelled;
    }
    select! {
        recv(after(timeout)) -> _ => Outcome::TimedOut,
        recv(keys) -> key => key.map_or(Outcome::Cancelled, Outcome::Key),
        recv(cancel) -> _ => Outcome::Cancelled,
    }
}
