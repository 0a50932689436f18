//! Five dining philosophers lock the fork with the lower index first, so no cycle can form.

use std::sync::Mutex;
use std::thread;

const PHILOSOPHER_COUNT: usize = 5;

fn main() {
    let forks = [const { Mutex::new(0) }; PHILOSOPHER_COUNT];
    thread::scope(|scope| {
        for left in 0..PHILOSOPHER_COUNT {
            let right = (left + 1) % PHILOSOPHER_COUNT;
            let forks = &forks;
            scope.spawn(move || {
                let mut first = forks[left.min(right)].lock().unwrap();
                let mut second = forks[left.max(right)].lock().unwrap();
                *first += 1;
                *second += 1;
            });
        }
    });
    assert_eq!(forks.map(|fork| fork.into_inner().unwrap()), [2; PHILOSOPHER_COUNT]);
}
