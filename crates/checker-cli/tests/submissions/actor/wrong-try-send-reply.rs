// Wrong: try_send discards the reply if the reply channel has capacity 0 and its receiver is not yet in recv.

use crossbeam_channel::{Receiver, Sender};

#[derive(Debug)]
pub enum ToScore {
    Add(u64),
    Ask(Sender<u64>),
}

pub fn score(inbox: Receiver<ToScore>) -> u64 {
    let mut total = 0;
    for message in inbox {
        match message {
            ToScore::Add(points) => total += points,
            ToScore::Ask(reply) => {
                let _ = reply.try_send(total);
            }
        }
    }
    total
}
