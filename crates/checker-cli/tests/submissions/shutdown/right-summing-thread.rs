use std::thread::JoinHandle;

use crossbeam_channel::{Receiver, Sender};

pub fn director(ticks: Sender<u64>, reports: Receiver<u64>, threads: Vec<JoinHandle<()>>) -> u64 {
    let sum = std::thread::spawn(move || reports.iter().sum());
    (1..=2).for_each(move |tick| ticks.send(tick).unwrap());
    threads.into_iter().rev().for_each(|thread| thread.join().unwrap());
    sum.join().unwrap()
}
