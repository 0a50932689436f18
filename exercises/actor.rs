// Write the score actor. It owns the score, handles every message, and returns the final score
// once every sender of `inbox` has been dropped.
//
// Check it with `cargo exercise actor`.

use crossbeam_channel::{Receiver, Sender};

#[derive(Debug)]
pub enum ToScore {
    Add(u64),
    /// Send the current score on this channel. It may have any capacity, or no receiver left.
    Ask(Sender<u64>),
}

pub fn score(inbox: Receiver<ToScore>) -> u64 {
    match inbox.recv() {
        Ok(ToScore::Add(points)) => points,
        Ok(ToScore::Ask(_reply)) => todo!(),
        Err(_) => 0,
    }
}
