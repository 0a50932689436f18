//! An early return leaves the spin lock held, so the other thread's loop can never exit.
//! failure: livelock

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::{hint, thread};

static LOCKED: AtomicBool = AtomicBool::new(false);
static BALANCE: AtomicU32 = AtomicU32::new(5);

fn withdraw_amount(amount: u32) {
    while LOCKED.swap(true, Acquire) {
        hint::spin_loop();
    }
    let Some(remainder) = BALANCE.load(Relaxed).checked_sub(amount) else { return };
    BALANCE.store(remainder, Relaxed);
    LOCKED.store(false, Release);
}

fn main() {
    let worker = thread::spawn(|| withdraw_amount(9));
    withdraw_amount(1);
    worker.join().unwrap();
}
