#[cfg(not(model_check))]
#[path = "../../answers/ring-buffer.rs"]
mod work;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use model_checker::{Feature, forbid_features};
use work::RingBuffer;

use crate::support::{TestCase, check_equal, spawn_named};

pub const CASES: &[TestCase] = &[
    ("One thread fills and empties buffers of 1 to 4 samples, three times each.", || {
        (1..=4).for_each(check_capacity)
    }),
    (
        "The capacity is 1. The producer tries to push 7 and 8, while the consumer tries twice.",
        || check_threads(1, &[7, 8]),
    ),
    (
        "The capacity is 2. The producer tries 7, 0, u64::MAX and 9, while the consumer tries four times.",
        || check_threads(2, &[7, 0, u64::MAX, 9]),
    ),
    (
        "The buffer is full. The consumer sets a flag and pops, while the producer tries to push.",
        check_handover,
    ),
];

fn create_buffer(capacity: usize) -> RingBuffer {
    forbid_features(&[Feature::Mutex, Feature::RwLock, Feature::Channel, Feature::Polling]);
    RingBuffer::new(capacity)
}

fn drain_samples(buffer: &RingBuffer) -> Vec<u64> {
    std::iter::from_fn(|| buffer.try_pop()).take(9).collect()
}

fn check_capacity(capacity: usize) {
    let buffer = create_buffer(capacity);
    for start in [0, 10, 20] {
        let pushed: Vec<_> = (start..start + 6).filter(|&sample| buffer.try_push(sample)).collect();
        check_equal("samples that fit", pushed.len(), capacity);
        check_equal("popped samples", drain_samples(&buffer), pushed);
    }
}

/// A slot that is not handed back in order could be overwritten before it is read.
fn check_handover() {
    let (buffer, flag) = (create_buffer(1), AtomicBool::new(false));
    buffer.try_push(7);
    thread::scope(|scope| {
        spawn_named(scope, "consumer", || {
            flag.store(true, Relaxed);
            buffer.try_pop();
        });
        spawn_named(scope, "producer", || {
            if buffer.try_push(8) {
                check_equal("flag that was set before the pop", flag.load(Relaxed), true);
            }
        });
    });
}

fn check_threads(capacity: usize, samples: &[u64]) {
    let buffer = create_buffer(capacity);
    let (pushed, popped) = thread::scope(|scope| {
        let producer = spawn_named(scope, "producer", || {
            samples.iter().copied().filter(|&sample| buffer.try_push(sample)).collect::<Vec<_>>()
        });
        let consumer = spawn_named(scope, "consumer", || {
            samples.iter().filter_map(|_| buffer.try_pop()).collect::<Vec<_>>()
        });
        (producer.join().unwrap(), consumer.join().unwrap())
    });
    check_equal("first samples that fit", pushed.get(..capacity), samples.get(..capacity));
    check_equal("popped samples", [popped, drain_samples(&buffer)].concat(), pushed);
}
