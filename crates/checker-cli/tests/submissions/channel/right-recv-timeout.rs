use crossbeam_channel::{Receiver, Sender};

pub fn double(inbox: Receiver<u64>, to_next: Sender<u64>) {
    loop {
        match inbox.recv_timeout(std::time::Duration::from_millis(100)) {
            Ok(number) => to_next.send(2 * number).unwrap(),
            Err(error) if error.is_timeout() => {}
            Err(_) => return,
        }
    }
}
