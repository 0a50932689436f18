//! Each thread has its own thread-locals, and their destructors can disconnect a channel.

use std::cell::{Cell, RefCell};
use std::sync::mpsc::{self, Sender};
use std::thread;

thread_local! {
    static COUNT: Cell<u32> = const { Cell::new(0) };
    static HISTORY: RefCell<Vec<u32>> = RefCell::new(vec![0]);
    static SENDER: RefCell<Option<Sender<u32>>> = const { RefCell::new(None) };
}

fn run_worker(id: u32, sender: Sender<u32>) {
    assert_eq!(COUNT.replace(id), 0);
    HISTORY.with_borrow_mut(|history| history.push(id));
    sender.send(id).unwrap();
    SENDER.set(Some(sender));
    assert_eq!(COUNT.get(), id);
    assert_eq!(HISTORY.take(), [0, id]);
}

fn main() {
    assert_eq!(COUNT.replace(9), 0);
    let (sender, receiver) = mpsc::channel();
    let handles = [(1, sender.clone()), (2, sender)]
        .map(|(id, sender)| thread::spawn(move || run_worker(id, sender)));
    assert_eq!(receiver.iter().sum::<u32>(), 3);
    for handle in handles {
        handle.join().unwrap();
    }
    COUNT.with(|count| assert_eq!(count.get(), 9));
}
