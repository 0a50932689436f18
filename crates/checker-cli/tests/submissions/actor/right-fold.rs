use crossbeam_channel::{Receiver, Sender};

#[derive(Debug)]
pub enum ToScore {
    Add(u64),
    /// Send the current score on this channel. Its receiver may already have been dropped.
    Ask(Sender<u64>),
}

pub fn score(inbox: Receiver<ToScore>) -> u64 {
    inbox.iter().fold(0, |score, message| match message {
        ToScore::Add(points) => score + points,
        ToScore::Ask(reply) => reply.send(score).map_or(score, |()| score),
    })
}
