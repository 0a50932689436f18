use crossbeam_channel::{Receiver, Sender};

pub fn double(inbox: Receiver<u64>, to_next: Sender<u64>) {
    loop {
        let number = inbox.recv().unwrap_or(0);
        if number == 0 {
            return;
        }
        to_next.send(2 * number).unwrap();
    }
}
