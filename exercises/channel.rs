// Double each number from `inbox` and send it to `to_next` as soon as it arrives. Return once
// `inbox` is empty and disconnected. Both channels have a capacity of 1.
//
// Check it with `cargo exercise channel`.

use crossbeam_channel::{Receiver, Sender};

pub fn double(inbox: Receiver<u64>, to_next: Sender<u64>) {
    while let Ok(number) = inbox.try_recv() {
        let _ = to_next.try_send(2 * number);
    }
}
