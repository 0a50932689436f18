//! The program assumes that `notify_one` wakes the earliest waiter, but it can wake any waiter.
//! failure: deadlock

use std::sync::{Condvar, Mutex, mpsc};
use std::thread;

static TURN: Mutex<u32> = Mutex::new(0);
static CHANGED: Condvar = Condvar::new();

fn main() {
    let waiters = [1, 2].map(|id| {
        let (sender, receiver) = mpsc::channel();
        let waiter = thread::spawn(move || {
            let turn = TURN.lock().unwrap();
            sender.send(()).unwrap();
            drop(CHANGED.wait_while(turn, |turn| *turn != id).unwrap());
        });
        receiver.recv().unwrap();
        waiter
    });
    for waiter in waiters {
        *TURN.lock().unwrap() += 1;
        CHANGED.notify_one();
        waiter.join().unwrap();
    }
}
