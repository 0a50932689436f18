// Right: never blocks while holding a lock; after a failed `try_lock` it unlocks and blocks on the contended nest first.
use parking_lot::Mutex;

pub fn give(nests: &[Mutex<u64>; 2], from: usize, to: usize, eggs: u64) {
    if from == to {
        return;
    }
    let (mut first_index, mut second_index) = (from, to);
    loop {
        let first = nests[first_index].lock();
        if let Some(second) = nests[second_index].try_lock() {
            let (mut source, mut target) =
                if first_index == from { (first, second) } else { (second, first) };
            *source -= eggs;
            *target += eggs;
            return;
        }
        drop(first);
        std::mem::swap(&mut first_index, &mut second_index);
        std::thread::yield_now();
    }
}
