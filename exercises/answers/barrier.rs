// A fast thread can arrive for the next round before a slow one has woken from this one. So a waiter
// tests the generation, which changes only when a round is complete.

use parking_lot::{Condvar, Mutex};

pub struct Barrier {
    thread_count: usize,
    state: Mutex<State>,
    all_arrived: Condvar,
}

#[derive(Default)]
struct State {
    arrived_count: usize,
    generation: u64,
}

impl Barrier {
    pub fn new(thread_count: usize) -> Self {
        Self { thread_count, state: Mutex::default(), all_arrived: Condvar::new() }
    }

    pub fn wait(&self) -> bool {
        let mut state = self.state.lock();
        let generation = state.generation;
        state.arrived_count += 1;
        if state.arrived_count == self.thread_count {
            state.arrived_count = 0;
            state.generation += 1;
            self.all_arrived.notify_all();
            return true;
        }
        while state.generation == generation {
            self.all_arrived.wait(&mut state);
        }
        false
    }
}
