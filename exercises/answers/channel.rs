// An empty or full channel is not a disconnected one, so block in both cases. `recv` fails only
// when the channel is empty and has no sender.

use crossbeam_channel::{Receiver, Sender};

pub fn double(inbox: Receiver<u64>, to_next: Sender<u64>) {
    while let Ok(number) = inbox.recv() {
        to_next.send(2 * number).unwrap();
    }
}
