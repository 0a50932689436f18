//! `compare_exchange` on an `AtomicPtr` has one winner, and publishes the winner's earlier stores.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicPtr, AtomicU32};
use std::{ptr, thread};

fn main() {
    let nodes = [const { AtomicU32::new(0) }; 2];
    let head = AtomicPtr::<AtomicU32>::default();
    let publish_node = |index: usize| {
        nodes[index].store(7, Relaxed);
        let pointer = ptr::from_ref(&nodes[index]).cast_mut();
        let result = head.compare_exchange(ptr::null_mut(), pointer, AcqRel, Acquire);
        if let Err(winner) = result {
            assert!(ptr::eq(winner, &nodes[1 - index]));
            assert_eq!(nodes[1 - index].load(Relaxed), 7);
        }
        result.is_ok()
    };
    thread::scope(|scope| {
        let worker = scope.spawn(|| publish_node(0));
        assert_ne!(publish_node(1), worker.join().unwrap());
    });
    assert!(!head.into_inner().is_null());
}
