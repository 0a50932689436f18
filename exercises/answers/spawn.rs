// Spawn both threads before joining either. Joining right after spawning runs the jobs serially.

use std::thread::spawn;

pub type Job = Box<dyn FnOnce() -> u64 + Send>;

pub fn total(cacti: Job, birds: Job) -> u64 {
    let cacti = spawn(cacti);
    let birds = spawn(birds);
    cacti.join().unwrap() + birds.join().unwrap()
}
