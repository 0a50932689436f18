// Transfer `eggs` from `nests[from]` to `nests[to]`. Other threads transfer concurrently, in either
// direction.
//
// An auditor thread locks nest 0 and then nest 1, and must always read the same total.
//
// Check it with `cargo exercise two-locks`.

use parking_lot::Mutex;

pub fn give(nests: &[Mutex<u64>; 2], from: usize, to: usize, eggs: u64) {
    let mut source = nests[from].lock();
    let mut target = nests[to].lock();
    *source -= eggs;
    *target += eggs;
}
