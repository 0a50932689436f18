//! Each thread alternates which lock it takes first, and assumes that 40 attempts are enough. Only
//! a schedule in which they keep backing off from each other shows otherwise.
//! failure: panic

use parking_lot::Mutex;

fn lock_both(locks: &[Mutex<()>; 2], first_index: usize) {
    let try_both = |index: usize| {
        let _first = locks[index % 2].lock();
        locks[(index + 1) % 2].try_lock().is_some()
    };
    assert!((first_index..first_index + 40).any(try_both));
}

fn main() {
    let locks = [Mutex::new(()), Mutex::new(())];
    std::thread::scope(|scope| {
        scope.spawn(|| lock_both(&locks, 0));
        lock_both(&locks, 1);
    });
}
