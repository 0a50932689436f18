//! Small random programs over every primitive, whose threads log all that they observe.

use std::sync::atomic::Ordering::{self, AcqRel, Acquire, Relaxed, Release, SeqCst};
use std::time::Duration;

use model_checker::facade::crossbeam_channel::{
    Receiver, Select, Sender, after, bounded, unbounded,
};
use model_checker::facade::parking_lot::{
    Condvar, Mutex, RwLock, RwLockUpgradableReadGuard, RwLockWriteGuard,
};
use model_checker::facade::std::sync::atomic::AtomicI64;
use model_checker::facade::std::sync::{self, Arc, Barrier, OnceLock};
use model_checker::facade::std::thread;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::Log;

const TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug)]
enum Primitive {
    Atomic,
    Mutex,
    RwLock,
    Condvar,
    Channel,
    Select,
    Other,
}

/// One action on a primitive. `variant` selects the method, and `object` one of two instances.
#[derive(Clone, Copy, Debug)]
struct Action {
    primitive: Primitive,
    variant: u32,
    object: usize,
    is_flag_set: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct RandomProgram {
    /// The first is `main`'s.
    threads: Vec<Vec<Action>>,
    capacities: [Option<usize>; 2],
    orderings: [Ordering; 3],
}

struct Shared {
    atomics: [AtomicI64; 2],
    mutexes: [Mutex<i64>; 2],
    rwlock: RwLock<i64>,
    condvar: Condvar,
    std_pair: (sync::Mutex<i64>, sync::Condvar),
    barrier: Barrier,
    once: OnceLock<i64>,
    main_thread: thread::Thread,
    orderings: [Ordering; 3],
}

/// What a thread owns. Each is `None` once it has been dropped, or if the program never uses it.
#[derive(Default)]
struct Owned {
    senders: [Option<Sender<i64>>; 2],
    receivers: [Option<Receiver<i64>>; 2],
    arc: Option<Arc<i64>>,
}

impl RandomProgram {
    pub(crate) fn from_seed(seed: u64) -> Self {
        use Primitive::*;
        let rng = &mut Pcg32::seed_from_u64(seed);
        // With only a few kinds of primitive, the threads interact more.
        let primitives = [(); 2].map(|()| {
            *[Atomic, Mutex, RwLock, Condvar, Channel, Channel, Select, Other].choose(rng).unwrap()
        });
        let (primitive_count, object_count) = (rng.random_range(1..=2), rng.random_range(1..=2));
        let mut threads = vec![Vec::new(); rng.random_range(2..=3)];
        for index in 0..rng.random_range(3..=6) {
            let primitive = *primitives[..primitive_count].choose(rng).unwrap();
            let thread_index = index % threads.len();
            threads[thread_index].push(Action {
                primitive,
                variant: rng.random_range(0..8),
                object: rng.random_range(0..object_count),
                is_flag_set: rng.random(),
            });
        }
        let capacities =
            [(); 2].map(|()| *[None, Some(0), Some(1), Some(1), Some(2)].choose(rng).unwrap());
        let orderings =
            *[[Relaxed; 3], [Acquire, Release, AcqRel], [SeqCst; 3]].choose(rng).unwrap();
        Self { threads, capacities, orderings }
    }

    pub(crate) fn run_threads(&self, log: &Log) {
        *log.lock().unwrap() = vec![Vec::new(); self.threads.len()];
        let shared = Shared {
            atomics: Default::default(),
            mutexes: Default::default(),
            rwlock: RwLock::new(0),
            condvar: Condvar::new(),
            std_pair: Default::default(),
            barrier: Barrier::new(2),
            once: OnceLock::new(),
            main_thread: thread::current(),
            orderings: self.orderings,
        };
        let mut owned = self.distribute_objects().into_iter().enumerate();
        let run_thread = |(index, mut owned): (usize, Owned)| {
            for (value, action) in (10 * (index as i64 + 1)..).zip(&self.threads[index]) {
                let observed = action.perform(&shared, &mut owned, value);
                log.lock().unwrap()[index].push(observed.unwrap_or(-9));
            }
        };
        thread::scope(|scope| {
            let main_objects = owned.next().unwrap();
            owned.for_each(|objects| _ = scope.spawn(|| run_thread(objects)));
            run_thread(main_objects);
        });
    }

    /// Gives each thread only the endpoints that it uses, since each drop multiplies the schedules.
    fn distribute_objects(&self) -> Vec<Owned> {
        let mut owned: Vec<_> = self.threads.iter().map(|_| Owned::default()).collect();
        let channels = self.capacities.map(|capacity| capacity.map_or_else(unbounded, bounded));
        let arc = Arc::new(0);
        for (actions, owned) in self.threads.iter().zip(&mut owned) {
            for action in actions {
                for (index, is_sender) in action.list_endpoints() {
                    match is_sender {
                        true => {
                            _ = owned.senders[index]
                                .get_or_insert_with(|| channels[index].0.clone())
                        }
                        false => {
                            _ = owned.receivers[index]
                                .get_or_insert_with(|| channels[index].1.clone())
                        }
                    }
                }
                if let (Primitive::Other, 5..) = (action.primitive, action.variant) {
                    owned.arc.get_or_insert_with(|| arc.clone());
                }
            }
        }
        owned
    }
}

impl Action {
    /// Returns each channel that it uses, and whether as a sender.
    fn list_endpoints(&self) -> Vec<(usize, bool)> {
        match self.primitive {
            Primitive::Channel => vec![(self.object, self.is_flag_set)],
            Primitive::Select => vec![(0, self.is_flag_set), (1, self.object == 1)],
            _ => Vec::new(),
        }
    }

    /// Returns what it observed. `value` is unique to this action.
    fn perform(&self, shared: &Shared, owned: &mut Owned, value: i64) -> Option<i64> {
        let replace = |slot: &mut i64| std::mem::replace(slot, value);
        let (atomic, mutex, rwlock) =
            (&shared.atomics[self.object], &shared.mutexes[self.object], &shared.rwlock);
        let (sender, receiver) =
            (&mut owned.senders[self.object], &mut owned.receivers[self.object]);
        let [load, store, both] = shared.orderings;
        Some(match (self.primitive, self.variant, self.is_flag_set) {
            (Primitive::Atomic, 0..3, _) => atomic.load(load),
            (Primitive::Atomic, 3..5, _) => (atomic.store(value, store), 0).1,
            (Primitive::Atomic, 5, _) => atomic.fetch_add(value, both),
            (Primitive::Atomic, 6, _) => {
                atomic.compare_exchange(0, value, both, load).unwrap_or_else(|actual| actual)
            }
            (Primitive::Atomic, _, _) => atomic.compare_exchange_weak(0, value, both, load).ok()?,

            (Primitive::Mutex, 0..3, _) => replace(&mut mutex.lock()),
            (Primitive::Mutex, 3..5, _) => replace(&mut *mutex.try_lock()?),
            (Primitive::Mutex, 5, _) => mutex.is_locked().into(),
            (Primitive::Mutex, _, _) => {
                replace(&mut mutex.lock()) * 100
                    + replace(&mut shared.mutexes[1 - self.object].lock())
            }

            (Primitive::RwLock, 0, _) => *rwlock.read(),
            (Primitive::RwLock, 1, _) => replace(&mut rwlock.write()),
            (Primitive::RwLock, 2, true) => *rwlock.try_read()?,
            (Primitive::RwLock, 2, false) => *rwlock.try_upgradable_read()?,
            (Primitive::RwLock, 3, _) => replace(&mut *rwlock.try_write()?),
            (Primitive::RwLock, 4, _) => *rwlock.read() + *rwlock.read(),
            (Primitive::RwLock, 5, _) => {
                replace(&mut RwLockUpgradableReadGuard::upgrade(rwlock.upgradable_read()))
            }
            (Primitive::RwLock, 6, _) => replace(
                &mut *RwLockUpgradableReadGuard::try_upgrade(rwlock.upgradable_read()).ok()?,
            ),
            (Primitive::RwLock, _, _) => *RwLockWriteGuard::downgrade(rwlock.write()),

            (Primitive::Condvar, 0..2, _) => {
                (shared.condvar.wait(&mut shared.mutexes[0].lock()), 0).1
            }
            (Primitive::Condvar, 2, _) => {
                shared.condvar.wait_for(&mut shared.mutexes[0].lock(), TIMEOUT).timed_out().into()
            }
            (Primitive::Condvar, 3..5, _) => shared.condvar.notify_one().into(),
            (Primitive::Condvar, 5, _) => shared.condvar.notify_all() as i64,
            (Primitive::Condvar, _, true) => {
                *shared.std_pair.1.wait(shared.std_pair.0.lock().ok()?).ok()?
            }
            (Primitive::Condvar, _, false) => {
                (replace(&mut *shared.std_pair.0.lock().ok()?), shared.std_pair.1.notify_one()).0
            }

            (Primitive::Channel, 0..3, true) => sender.as_ref()?.send(value).is_ok().into(),
            (Primitive::Channel, 3..5, true) => {
                sender.as_ref()?.try_send(value).map_or_else(|error| error.is_full().into(), |()| 2)
            }
            (Primitive::Channel, 5, true) => sender
                .as_ref()?
                .send_timeout(value, TIMEOUT)
                .map_or_else(|error| error.is_timeout().into(), |()| 2),
            (Primitive::Channel, 6, true) => sender.as_ref()?.len() as i64,
            (Primitive::Channel, _, true) => sender.take().is_some().into(),
            (Primitive::Channel, 0..3, false) => receiver.as_ref()?.recv().ok()?,
            (Primitive::Channel, 3..5, false) => {
                receiver.as_ref()?.try_recv().unwrap_or_else(|error| error.is_empty().into())
            }
            (Primitive::Channel, 5, false) => receiver
                .as_ref()?
                .recv_timeout(TIMEOUT)
                .unwrap_or_else(|error| error.is_timeout().into()),
            (Primitive::Channel, 6, false) => receiver.as_ref()?.len() as i64,
            (Primitive::Channel, _, false) => receiver.take().is_some().into(),

            (Primitive::Select, ..) => self.perform_select(owned, value)?,

            (Primitive::Other, 0, _) => shared.barrier.wait().is_leader().into(),
            (Primitive::Other, 1, _) => *shared.once.get_or_init(|| value),
            (Primitive::Other, 2, _) => *shared.once.get()?,
            (Primitive::Other, 3..5, _) if value >= 20 => (shared.main_thread.unpark(), 0).1,
            (Primitive::Other, 3, _) => (thread::park(), atomic.load(load)).1,
            (Primitive::Other, 4, _) => (thread::park_timeout(TIMEOUT), 0).1,
            (Primitive::Other, 5, _) => Arc::strong_count(owned.arc.as_ref()?) as i64,
            (Primitive::Other, 6, _) => Arc::into_inner(owned.arc.take()?)?,
            (Primitive::Other, ..) => Arc::try_unwrap(owned.arc.take()?).ok()?,
        })
    }

    fn perform_select(&self, owned: &Owned, value: i64) -> Option<i64> {
        let (endpoints, timer) = (self.list_endpoints(), after(TIMEOUT));
        let mut select =
            if self.variant.is_multiple_of(2) { Select::new() } else { Select::new_biased() };
        for &(index, is_sender) in &endpoints {
            match is_sender {
                true => select.send(owned.senders[index].as_ref()?),
                false => select.recv(owned.receivers[index].as_ref()?),
            };
        }
        let operation = match self.variant {
            0..4 => select.select(),
            4 | 5 => select.try_select().ok()?,
            6 => select.select_timeout(TIMEOUT).ok()?,
            _ => (select.recv(&timer), select.select()).1,
        };
        let &(index, is_sender) = endpoints.get(operation.index())?;
        let result = match is_sender {
            true => operation.send(owned.senders[index].as_ref()?, value).is_ok().into(),
            false => operation.recv(owned.receivers[index].as_ref()?).unwrap_or(0),
        };
        Some(100 * index as i64 + result)
    }
}
