//! Every philosopher locks the left fork first, so all three can wait in a cycle.
//! failure: deadlock

use std::sync::Mutex;
use std::thread;

static FORKS: [Mutex<()>; 3] = [const { Mutex::new(()) }; 3];

fn main() {
    thread::scope(|scope| {
        for index in 0..FORKS.len() {
            scope.spawn(move || {
                let _left = FORKS[index].lock().unwrap();
                let _right = FORKS[(index + 1) % FORKS.len()].lock().unwrap();
            });
        }
    });
}
