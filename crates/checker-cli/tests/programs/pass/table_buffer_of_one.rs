//! Two producers and two consumers pass two items each through a buffer of capacity 1.

use parking_lot::{Condvar, Mutex};
use std::thread;

#[derive(Default)]
struct Buffer {
    slot: Mutex<Option<u32>>,
    not_empty: Condvar,
    not_full: Condvar,
}

impl Buffer {
    fn put_item(&self, item: u32) {
        let mut slot = self.slot.lock();
        while slot.is_some() {
            self.not_full.wait(&mut slot);
        }
        *slot = Some(item);
        self.not_empty.notify_one();
    }

    fn take_item(&self) -> u32 {
        let mut slot = self.slot.lock();
        while slot.is_none() {
            self.not_empty.wait(&mut slot);
        }
        self.not_full.notify_one();
        slot.take().unwrap()
    }
}

fn main() {
    let buffer = &Buffer::default();
    thread::scope(|scope| {
        for items in [[1, 2], [4, 8]] {
            scope.spawn(move || items.into_iter().for_each(|item| buffer.put_item(item)));
        }
        let first = scope.spawn(|| buffer.take_item() + buffer.take_item());
        let second = scope.spawn(|| buffer.take_item() + buffer.take_item());
        assert_eq!(first.join().unwrap() + second.join().unwrap(), 15);
    });
}
