//! Both threads can find the `OnceLock` empty, and then the second `set` fails.
//! failure: panic

use std::sync::OnceLock;
use std::thread;

static PORT: OnceLock<u16> = OnceLock::new();

fn initialize_port() {
    if PORT.get().is_none() {
        PORT.set(8080).unwrap();
    }
}

fn main() {
    let worker = thread::spawn(initialize_port);
    initialize_port();
    worker.join().unwrap();
}
