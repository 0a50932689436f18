// Ticks pass through a ring: director, mover, score, director. Run two ticks, shut the ring down,
// and return the sum of all the reports.
//
// Each of the other threads exits when its inbox is disconnected. Before it exits, the score thread
// sends some final reports, which count too. Both threads must have exited before you return.
//
// Check it with `cargo exercise shutdown`.

use std::thread::JoinHandle;

use crossbeam_channel::{Receiver, Sender};

pub fn director(ticks: Sender<u64>, reports: Receiver<u64>, threads: Vec<JoinHandle<()>>) -> u64 {
    let mut points = 0;
    for tick in 1..=2 {
        ticks.send(tick).unwrap();
        points += reports.recv().unwrap();
    }
    for thread in threads {
        thread.join().unwrap();
    }
    points
}
