//! The last strong reference can be dropped between `strong_count` and `upgrade`.
//! failure: panic

use std::sync::Arc;
use std::thread;

fn main() {
    let value = Arc::new(7);
    let weak = Arc::downgrade(&value);
    let owner = thread::spawn(move || drop(value));
    if weak.strong_count() > 0 {
        assert_eq!(*weak.upgrade().unwrap(), 7);
    }
    owner.join().unwrap();
}
