//! The order of lock operations depends on the iteration order of a `HashMap` and a `HashSet`.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::thread;

fn main() {
    let mut counters = HashMap::new();
    for key in ["a", "b", "c", "d"] {
        counters.insert(key, Mutex::new(0));
    }
    let keys: HashSet<_> = counters.keys().copied().collect();
    thread::scope(|scope| {
        scope.spawn(|| counters.values().for_each(|counter| *counter.lock().unwrap() += 1));
        scope.spawn(|| keys.iter().for_each(|key| *counters[key].lock().unwrap() += 1));
    });
    assert!(counters.into_values().all(|counter| counter.into_inner().unwrap() == 2));
}
