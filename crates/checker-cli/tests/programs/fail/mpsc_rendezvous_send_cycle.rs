//! Both threads send on a `sync_channel(0)` before they receive.
//! failure: deadlock

use std::sync::mpsc;
use std::thread;

fn main() {
    let (main_sender, worker_receiver) = mpsc::sync_channel(0);
    let (worker_sender, main_receiver) = mpsc::sync_channel(0);
    let worker = thread::spawn(move || {
        worker_sender.send(1).unwrap();
        assert_eq!(worker_receiver.recv(), Ok(2));
    });
    main_sender.send(2).unwrap();
    assert_eq!(main_receiver.recv(), Ok(1));
    worker.join().unwrap();
}
