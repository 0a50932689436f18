use crossbeam_channel::{Receiver, Sender};

pub fn double(inbox: Receiver<u64>, to_next: Sender<u64>) {
    loop {
        crossbeam_channel::select! {
            recv(inbox) -> message => match message {
                Ok(number) => to_next.send(2 * number).unwrap(),
                Err(_) => return,
            }
        }
    }
}
