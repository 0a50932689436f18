// Wrong: at most four calls run concurrently, so five or more nests deadlock.

use std::thread;

const MAX_THREADS: usize = 4;

pub fn count_eggs(nests: &[Vec<u64>], count: &(dyn Fn(&[u64]) -> u64 + Sync)) -> Vec<u64> {
    let mut results = Vec::new();
    for batch in nests.chunks(MAX_THREADS) {
        thread::scope(|scope| {
            let handles: Vec<_> =
                batch.iter().map(|nest| scope.spawn(move || count(nest))).collect();
            for handle in handles {
                results.push(handle.join().unwrap());
            }
        });
    }
    results
}
