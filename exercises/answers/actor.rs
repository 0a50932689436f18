// The score is a local variable, so it needs no lock. A dropped reply channel is not an error.

use crossbeam_channel::{Receiver, Sender};

#[derive(Debug)]
pub enum ToScore {
    Add(u64),
    /// Send the current score on this channel. It may have any capacity, or no receiver left.
    Ask(Sender<u64>),
}

pub fn score(inbox: Receiver<ToScore>) -> u64 {
    let mut score = 0;
    while let Ok(message) = inbox.recv() {
        match message {
            ToScore::Add(points) => score += points,
            ToScore::Ask(reply) => _ = reply.send(score),
        }
    }
    score
}
