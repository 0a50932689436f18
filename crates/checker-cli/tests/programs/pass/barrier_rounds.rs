//! A reused `Barrier` orders `Relaxed` accesses, and selects one leader in each round.

use std::sync::Barrier;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::thread;

fn main() {
    let barrier = Barrier::new(3);
    let slots = [const { AtomicU32::new(0) }; 3];
    let run_rounds = |index: usize| {
        slots[index].store(1, Relaxed);
        let first = barrier.wait();
        assert_eq!(slots[(index + 1) % 3].load(Relaxed), 1);
        let second = barrier.wait();
        slots[index].store(2, Relaxed);
        [first, second].map(|result| u32::from(result.is_leader()))
    };
    let leaders = thread::scope(|scope| {
        let handles = [0, 1, 2].map(|index| scope.spawn(move || run_rounds(index)));
        handles.map(|handle| handle.join().unwrap())
    });
    for round in 0..2 {
        assert_eq!(leaders.iter().map(|rounds| rounds[round]).sum::<u32>(), 1);
    }
}
