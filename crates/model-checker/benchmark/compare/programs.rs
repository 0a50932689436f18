//! The programs. They use only what all three checkers support, and yield in a spin loop for loom.

use std::sync::atomic::Ordering::{self, Acquire, Relaxed, Release, SeqCst};

use super::sync::atomic::{AtomicBool, AtomicUsize};
use super::sync::{Arc, Condvar, Mutex, RwLock, mpsc};
use super::thread;
use crate::Program;

pub(crate) const PROGRAMS: &[Program] = &[
    ("Mutex, 3 threads", "pass", || increment_under_mutex(3, 1)),
    ("Mutex, 4 threads", "pass", || increment_under_mutex(4, 1)),
    ("Mutex, 2 threads × 7", "pass", || increment_under_mutex(2, 7)),
    ("Mutex, 3 threads × 3", "pass", || increment_under_mutex(3, 3)),
    ("Ordered philosophers, 4", "pass", || run_philosophers(4, true)),
    ("Ordered philosophers, 5", "pass", || run_philosophers(5, true)),
    ("Ordered philosophers, 6", "pass", || run_philosophers(6, true)),
    ("Unordered philosophers, 4", "fail", || run_philosophers(4, false)),
    ("Buffer of one, 1 + 1 threads × 4", "pass", || pass_through_buffer(1, 4)),
    ("Buffer of one, 2 + 2 threads × 2", "pass", || pass_through_buffer(2, 2)),
    ("Independent atomics, 3 threads × 4", "pass", || increment_atomics(3, 4, 3)),
    ("Shared atomic, 2 threads × 7", "pass", || increment_atomics(2, 7, 1)),
    ("Shared atomic, 3 threads × 3", "pass", || increment_atomics(3, 3, 1)),
    ("Exchange loop, 3 threads × 2", "pass", || increment_with_exchange(3, 2)),
    ("Spin lock, 2 threads", "pass", || increment_under_spin_lock(2)),
    ("Readers and writers, 2 + 2", "pass", || read_and_write(2)),
    ("Channel, 3 senders × 2", "pass", || send_to_one_receiver(3, 2)),
    ("Message passing, `Relaxed`", "fail", || pass_message(Relaxed, Relaxed)),
    ("Message passing, `Release`", "pass", || pass_message(Release, Acquire)),
    ("Store buffering, `SeqCst`", "pass", buffer_stores),
    ("Barrier, 3 threads × 2", "pass", || wait_at_barrier(3, 2)),
    ("Transfers, 3 threads × 2", "pass", || transfer_between_accounts(3, 2)),
    ("Pipeline, 2 stages × 4", "pass", || run_pipeline(2, 4)),
];

/// Calls `body` on `thread_count` threads, with `shared` and the thread's index.
fn run_threads<S: Send + Sync + 'static, R: Send + 'static>(
    shared: S,
    thread_count: usize,
    body: impl Fn(&S, usize) -> R + Copy + Send + 'static,
) -> (Arc<S>, Vec<R>) {
    let shared = Arc::new(shared);
    let spawn_thread = |index| {
        let shared = shared.clone();
        thread::spawn(move || body(&shared, index))
    };
    let handles: Vec<_> = (0..thread_count).map(spawn_thread).collect();
    let results = handles.into_iter().map(|handle| handle.join().unwrap()).collect();
    (shared, results)
}

fn increment_under_mutex(thread_count: usize, repeat_count: usize) {
    let (counter, _) = run_threads(Mutex::new(0), thread_count, move |counter, _| {
        (0..repeat_count).for_each(|_| *counter.lock().unwrap() += 1)
    });
    assert_eq!(*counter.lock().unwrap(), thread_count * repeat_count);
}

fn run_philosophers(count: usize, is_ordered: bool) {
    let forks: Vec<_> = (0..count).map(|_| Mutex::new(0)).collect();
    run_threads(forks, count, move |forks, left| {
        let right = (left + 1) % count;
        let (first, second) =
            if is_ordered { (left.min(right), left.max(right)) } else { (left, right) };
        let (mut first, mut second) = (forks[first].lock().unwrap(), forks[second].lock().unwrap());
        (*first, *second) = (*first + 1, *second + 1);
    });
}

fn pass_through_buffer(pair_count: usize, item_count: usize) {
    let buffer = (Mutex::new(None), [Condvar::new(), Condvar::new()]);
    let (_, sums) = run_threads(buffer, 2 * pair_count, move |(slot, condvars), index| {
        let is_producer = index < pair_count;
        let exchange_item = |item| {
            let mut guard = slot.lock().unwrap();
            while guard.is_some() == is_producer {
                guard = condvars[usize::from(is_producer)].wait(guard).unwrap();
            }
            condvars[usize::from(!is_producer)].notify_one();
            std::mem::replace(&mut *guard, is_producer.then_some(item))
        };
        (1..=item_count).filter_map(exchange_item).sum::<usize>()
    });
    assert_eq!(sums.iter().sum::<usize>(), pair_count * (1..=item_count).sum::<usize>());
}

fn increment_atomics(thread_count: usize, repeat_count: usize, atomic_count: usize) {
    let counters: Vec<_> = (0..atomic_count).map(|_| AtomicUsize::new(0)).collect();
    let (counters, _) = run_threads(counters, thread_count, move |counters, index| {
        (0..repeat_count).for_each(|_| _ = counters[index % atomic_count].fetch_add(1, SeqCst))
    });
    assert_eq!(
        counters.iter().map(|counter| counter.load(SeqCst)).sum::<usize>(),
        thread_count * repeat_count
    );
}

fn increment_with_exchange(thread_count: usize, repeat_count: usize) {
    let (counter, _) = run_threads(AtomicUsize::new(0), thread_count, move |counter, _| {
        for _ in 0..repeat_count {
            let mut current = counter.load(SeqCst);
            while let Err(actual) =
                counter.compare_exchange_weak(current, current + 1, SeqCst, SeqCst)
            {
                current = actual;
            }
        }
    });
    assert_eq!(counter.load(SeqCst), thread_count * repeat_count);
}

fn increment_under_spin_lock(thread_count: usize) {
    let (shared, _) = run_threads(
        (AtomicBool::new(false), AtomicUsize::new(0)),
        thread_count,
        |(is_locked, counter), _| {
            while is_locked.compare_exchange(false, true, Acquire, Relaxed).is_err() {
                thread::yield_now();
            }
            counter.store(counter.load(Relaxed) + 1, Relaxed);
            is_locked.store(false, Release);
        },
    );
    assert_eq!(shared.1.load(Relaxed), thread_count);
}

fn read_and_write(pair_count: usize) {
    run_threads(RwLock::new((0, 0)), 2 * pair_count, move |lock, index| {
        if index < pair_count {
            *lock.write().unwrap() = (index, index);
        } else {
            let (first, second) = *lock.read().unwrap();
            assert_eq!(first, second);
        }
    });
}

fn send_to_one_receiver(sender_count: usize, message_count: usize) {
    let (sender, receiver) = mpsc::channel();
    let spawn_sender = |_| {
        let sender = sender.clone();
        thread::spawn(move || (0..message_count).for_each(|_| sender.send(1).unwrap()))
    };
    let handles: Vec<_> = (0..sender_count).map(spawn_sender).collect();
    (0..sender_count * message_count).for_each(|_| assert_eq!(receiver.recv().unwrap(), 1));
    handles.into_iter().for_each(|handle| handle.join().unwrap());
}

fn pass_message(store_ordering: Ordering, load_ordering: Ordering) {
    run_threads(
        [AtomicBool::new(false), AtomicBool::new(false)],
        2,
        move |[data, is_ready], index| {
            if index == 0 {
                data.store(true, Relaxed);
                is_ready.store(true, store_ordering);
            } else {
                assert!(!is_ready.load(load_ordering) || data.load(Relaxed));
            }
        },
    );
}

fn buffer_stores() {
    let (_, values) =
        run_threads([AtomicBool::new(false), AtomicBool::new(false)], 2, |flags, index| {
            flags[index].store(true, SeqCst);
            flags[1 - index].load(SeqCst)
        });
    assert!(values.contains(&true));
}

fn wait_at_barrier(thread_count: usize, round_count: usize) {
    run_threads((Mutex::new(0), Condvar::new()), thread_count, move |(arrivals, condvar), _| {
        for round in 1..=round_count {
            let mut count = arrivals.lock().unwrap();
            *count += 1;
            if *count == round * thread_count {
                condvar.notify_all();
            }
            while *count < round * thread_count {
                count = condvar.wait(count).unwrap();
            }
        }
    });
}

fn transfer_between_accounts(thread_count: usize, repeat_count: usize) {
    let accounts: Vec<_> = (0..=thread_count).map(|_| Mutex::new(10)).collect();
    let (accounts, _) = run_threads(accounts, thread_count, move |accounts, index| {
        for _ in 0..repeat_count {
            let mut from = accounts[index].lock().unwrap();
            *accounts[index + 1].lock().unwrap() += 1;
            *from -= 1;
        }
    });
    assert_eq!(*accounts[thread_count].lock().unwrap(), 10 + repeat_count);
}

fn run_pipeline(stage_count: usize, message_count: usize) {
    let (sender, mut receiver) = mpsc::channel();
    let mut handles = Vec::new();
    for _ in 0..stage_count {
        let (output, next_input) = mpsc::channel();
        let input = std::mem::replace(&mut receiver, next_input);
        handles.push(thread::spawn(move || {
            (0..message_count).for_each(|_| output.send(input.recv().unwrap() + 1).unwrap())
        }));
    }
    (0..message_count).for_each(|value| sender.send(value).unwrap());
    (0..message_count).for_each(|value| assert_eq!(receiver.recv().unwrap(), value + stage_count));
    handles.into_iter().for_each(|handle| handle.join().unwrap());
}
