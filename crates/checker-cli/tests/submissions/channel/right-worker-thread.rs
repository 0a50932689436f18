use crossbeam_channel::{Receiver, Sender};

pub fn double(inbox: Receiver<u64>, to_next: Sender<u64>) {
    let (sender, receiver) = crossbeam_channel::bounded::<u64>(1);
    let worker = std::thread::spawn(move || {
        receiver.iter().for_each(|number| to_next.send(2 * number).unwrap())
    });
    inbox.iter().for_each(|number| sender.send(number).unwrap());
    drop(sender);
    worker.join().unwrap();
}
