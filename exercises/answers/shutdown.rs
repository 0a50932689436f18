// Drop the sender to start the shutdown. Drain `reports`, or the score thread blocks on its final
// reports. Only then join.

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
    for thread in threads {
        thread.join().unwrap();
    }
    points
}
