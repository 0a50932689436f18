// Hold both locks, and acquire them in the same order as every other thread, whatever the direction
// of the transfer.

use parking_lot::Mutex;

pub fn give(nests: &[Mutex<u64>; 2], from: usize, to: usize, eggs: u64) {
    let mut guards = [nests[0].lock(), nests[1].lock()];
    *guards[from] -= eggs;
    *guards[to] += eggs;
}
