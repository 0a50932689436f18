//! The program assumes that `select!` takes the first ready arm, so it can stop with a job queued.
//! failure: panic

use crossbeam_channel::{bounded, select};
use std::thread;

fn main() {
    let (job_sender, job_receiver) = bounded(1);
    let (stop_sender, stop_receiver) = bounded(1);
    job_sender.send(7).unwrap();
    stop_sender.send(()).unwrap();
    let worker = thread::spawn(move || {
        select! {
            recv(job_receiver) -> job => job.ok(),
            recv(stop_receiver) -> _ => None,
        }
    });
    assert_eq!(worker.join().unwrap(), Some(7));
}
