use std::thread::JoinHandle;

use crossbeam_channel::{Receiver, Sender};

pub fn director(ticks: Sender<u64>, reports: Receiver<u64>, threads: Vec<JoinHandle<()>>) -> u64 {
    let mut points = 0;
    for tick in 1..=2 {
        ticks.send(tick).unwrap();
        points += reports.recv().unwrap();
    }
    drop(ticks);
    points += reports.iter().sum::<u64>();
    threads.into_iter().last().unwrap().join().unwrap();
    points
}
