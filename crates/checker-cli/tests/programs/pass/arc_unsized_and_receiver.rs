//! `Arc` coerces to a trait object or a slice, and is a valid method receiver.

use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

trait Sink: Send + Sync {
    fn add_value(&self, value: u32);
}

struct Total(Mutex<u32>);

impl Sink for Total {
    fn add_value(&self, value: u32) {
        *self.0.lock().unwrap() += value;
    }
}

impl Total {
    fn spawn_worker(self: Arc<Self>, values: Arc<[u32]>) -> JoinHandle<()> {
        thread::spawn(move || self.add_value(values.iter().sum()))
    }
}

fn main() {
    let total = Arc::new(Total(Mutex::new(0)));
    let sink: Arc<dyn Sink> = total.clone();
    let first = thread::spawn(move || sink.add_value(4));
    let second = Arc::clone(&total).spawn_worker(Arc::new([1, 2]));
    first.join().unwrap();
    second.join().unwrap();
    assert_eq!(*total.0.lock().unwrap(), 7);
}
