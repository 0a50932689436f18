// An iterator is lazy, so collect the handles first. Otherwise each thread is joined before the
// next is spawned.

use std::thread;

pub fn count_eggs(nests: &[Vec<u64>], count: &(dyn Fn(&[u64]) -> u64 + Sync)) -> Vec<u64> {
    thread::scope(|scope| {
        let handles: Vec<_> = nests.iter().map(|nest| scope.spawn(|| count(nest))).collect();
        handles.into_iter().map(|handle| handle.join().unwrap()).collect()
    })
}
