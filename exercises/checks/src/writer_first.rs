#[cfg(not(model_check))]
#[path = "../../answers/writer-first.rs"]
mod work;

use std::sync::Barrier;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use model_checker::{Feature, forbid_features, wait_until_others_block};
use work::ReadWriteLock;

use crate::support::{TestCase, check_equal, run_threads, spawn_named};

pub const CASES: &[TestCase] = &[
    ("A writer waits behind a reader, and then another reader arrives.", || {
        check_preference(Role::Reader, 1)
    }),
    ("A writer waits behind a writer, and then a reader arrives.", || {
        check_preference(Role::Writer, 1)
    }),
    ("Two writers wait behind a reader, and then another reader arrives.", || {
        check_preference(Role::Reader, 2)
    }),
    (
        "A writer waits behind a reader. Then another reader arrives, and then another writer.",
        check_late_writer,
    ),
    ("Two readers wait behind a writer, and then must both hold the lock at once.", check_sharing),
    ("Two writers and a reader each take the lock.", || {
        check_exclusion(&[Role::Writer, Role::Writer, Role::Reader])
    }),
    ("Two readers and a writer each take the lock.", || {
        check_exclusion(&[Role::Reader, Role::Reader, Role::Writer])
    }),
];

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Reader,
    Writer,
}

fn create_lock() -> ReadWriteLock {
    forbid_features(&[Feature::RwLock, Feature::Polling]);
    ReadWriteLock::new()
}

fn hold_lock(lock: &ReadWriteLock, role: Role, action: impl FnOnce()) {
    if role == Role::Reader {
        lock.lock_read()
    } else {
        lock.lock_write()
    }
    action();
    if role == Role::Reader { lock.unlock_read() } else { lock.unlock_write() }
}

fn check_preference(first_holder: Role, writer_count: usize) {
    let (lock, write_count) = (&create_lock(), &AtomicUsize::new(0));
    thread::scope(|scope| {
        hold_lock(lock, first_holder, || {
            for number in 1..=writer_count {
                spawn_named(scope, &format!("writer {number}"), || {
                    hold_lock(lock, Role::Writer, || _ = write_count.fetch_add(1, Relaxed))
                });
            }
            if wait_until_others_block() {
                spawn_named(scope, "late reader", move || {
                    hold_lock(lock, Role::Reader, || {
                        check_equal(
                            "writers that went before the late reader",
                            write_count.load(Relaxed),
                            writer_count,
                        )
                    })
                });
            }
        });
    });
}

fn check_late_writer() {
    let (lock, write_count) = (create_lock(), AtomicUsize::new(0));
    let write = || hold_lock(&lock, Role::Writer, || _ = write_count.fetch_add(1, Relaxed));
    let check_count =
        || check_equal("writers that went before the reader", write_count.load(Relaxed), 2);
    thread::scope(|scope| {
        hold_lock(&lock, Role::Reader, || {
            spawn_named(scope, "writer", write);
            if wait_until_others_block() {
                spawn_named(scope, "late reader", || hold_lock(&lock, Role::Reader, check_count));
                wait_until_others_block();
                spawn_named(scope, "late writer", write);
                wait_until_others_block();
            }
        });
    });
}

fn check_sharing() {
    let (lock, barrier) = (create_lock(), Barrier::new(2));
    thread::scope(|scope| {
        hold_lock(&lock, Role::Writer, || {
            for name in ["reader 1", "reader 2"] {
                spawn_named(scope, name, || hold_lock(&lock, Role::Reader, || _ = barrier.wait()));
            }
        });
    });
}

fn check_exclusion(roles: &[Role]) {
    let (lock, value) = (create_lock(), AtomicUsize::new(0));
    run_threads("thread", roles.len(), |index| {
        hold_lock(&lock, roles[index], || {
            let before = value.load(Relaxed);
            check_equal("a writer was inside at the same time", before % 2 == 1, false);
            if roles[index] == Role::Writer {
                (1..=2).for_each(|step| value.store(before + step, Relaxed));
            }
        });
    });
    check_equal(
        "completed writes",
        value.into_inner() / 2,
        roles.iter().filter(|&&role| role == Role::Writer).count(),
    );
}
