// Call `count` on every nest concurrently, and return the results in the order of `nests`. No call
// can finish until all have started.
//
// Both arguments are borrowed, so `std::thread::spawn` does not accept them. Use `std::thread::scope`.
//
// Check it with `cargo exercise scope`.

pub fn count_eggs(nests: &[Vec<u64>], count: &(dyn Fn(&[u64]) -> u64 + Sync)) -> Vec<u64> {
    nests.iter().map(|nest| count(nest)).collect()
}
