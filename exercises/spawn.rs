// Run the two jobs concurrently, and return the sum of their results. Neither can finish until
// both have started.
//
// `std::thread::spawn(closure)` starts a thread, and returns a handle with `join`.
//
// Check it with `cargo exercise spawn`.

pub type Job = Box<dyn FnOnce() -> u64 + Send>;

pub fn total(cacti: Job, birds: Job) -> u64 {
    cacti() + birds()
}
