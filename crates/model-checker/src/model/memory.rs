//! Atomics, under the RC11 memory model with C++20's release sequences.
//!
//! An atomic keeps every store, in *modification order*. An access chooses a position in that
//! order: a load reads the store there, and a store is inserted after it. *Coherence* bounds the
//! choice: it may not precede a store that the thread has observed through happens-before.
//! `seq_cst.rs` rules out more positions for `SeqCst`.
//!
//! Alternative `2 * n` skips the `n` newest stores. `2 * n + 1` does too, and fails spuriously.

use std::sync::atomic::Ordering::{self, AcqRel, Acquire, Release, SeqCst};

use super::seq_cst::{self, MemoryEvent};
use super::{Model, ObjectId, ObjectState};
use crate::clock::{ThreadId, VectorClock};
use crate::operation::{
    AccessKind, Footprint, Likelihood, Operation, Part, SourceLocation, Target,
};
use crate::source::format_location;

/// Formats the bits of an atomic as its own type.
pub(crate) type ValueFormatter = fn(u64) -> String;

#[derive(Default)]
pub(crate) struct Atomic {
    /// In order of execution. A store's index here identifies it.
    stores: Vec<Store>,
    /// Indices into `stores`, oldest first.
    modification_order: Vec<u32>,
    formatter: Option<ValueFormatter>,
    /// Whether any access to it was weaker than `SeqCst`.
    has_weak_access: bool,
}

#[derive(Default)]
struct Store {
    value: u64,
    /// Its index in the modification order.
    position: usize,
    /// What an acquire load of this store acquires.
    release_clock: VectorClock,
    /// When each thread first read or wrote it.
    first_access_times: VectorClock,
    /// A read-modify-write must stay directly after the store that it read.
    is_read_modify_write: bool,
    /// `None` for the initial value.
    origin: Option<(ThreadId, SourceLocation)>,
}

impl Atomic {
    pub(crate) fn initialize(&mut self, value: u64, formatter: ValueFormatter) {
        self.stores.push(Store { value, ..Store::default() });
        self.modification_order.push(0);
        (self.formatter, self.has_weak_access) = (Some(formatter), false);
    }

    pub(crate) fn get_latest_value(&self) -> u64 {
        self.get_store(self.stores.len() - 1).value
    }

    pub(super) fn get_position(&self, store_index: u32) -> usize {
        self.stores[store_index as usize].position
    }

    fn get_store(&self, position: usize) -> &Store {
        &self.stores[self.modification_order[position] as usize]
    }

    /// Returns the position of the newest store that `thread` has observed.
    fn find_oldest_position(&self, model: &Model, thread: ThreadId) -> usize {
        let is_observed = |position: &usize| {
            let (times, clock) =
                (&self.get_store(*position).first_access_times, &model.threads[thread].clock);
            (0..model.threads.len())
                .any(|other| times[other] > 0 && clock.includes(other, times[other]))
        };
        (1..self.stores.len()).rfind(is_observed).unwrap_or(0)
    }

    fn compute_position(&self, alternative: u32) -> usize {
        self.stores.len() - 1 - alternative as usize / 2
    }

    /// Inserts `store` at its position, and returns its index.
    fn insert_store(&mut self, store: Store) -> u32 {
        let store_index = self.stores.len() as u32;
        for &later_index in &self.modification_order[store.position..] {
            self.stores[later_index as usize].position += 1;
        }
        self.modification_order.insert(store.position, store_index);
        self.stores.push(store);
        store_index
    }

    fn format_bits(&self, value: u64) -> String {
        self.formatter.map(|format| format(value)).unwrap_or_default()
    }

    fn format_store(&self, model: &Model, position: usize) -> String {
        let store = self.get_store(position);
        let value = self.format_bits(store.value);
        let Some((thread, location)) = store.origin else { return format!("the initial {value}") };
        let name = model.format_name(Target::Thread(thread));
        format!("the {value} that {name} stored at {}", format_location(location))
    }
}

impl ObjectState for Atomic {
    fn get_kind(&self) -> &'static str {
        "atomic"
    }

    fn reset(&mut self) {
        self.stores.clear();
        self.modification_order.clear();
    }

    fn format_value(&self, _: &Model) -> String {
        self.format_bits(self.get_latest_value())
    }

    fn format_view(&self, model: &Model, thread: ThreadId) -> Option<String> {
        let positions = self.find_oldest_position(model, thread)..self.stores.len();
        let mut values: Vec<_> =
            positions.map(|position| self.format_bits(self.get_store(position).value)).collect();
        values.dedup();
        self.has_weak_access.then(|| values.join(" or "))
    }
}

#[derive(Clone, Copy)]
pub(crate) enum AtomicAction<'a> {
    Load,
    Store(u64),
    ReadModifyWrite(&'a dyn Fn(u64) -> u64),
    CompareExchange { expected: u64, new: u64, failure_ordering: Ordering, is_weak: bool },
}

/// Returns the value at the chosen position, as `Ok` if the access wrote.
pub(crate) struct AtomicAccess<'a> {
    pub atomic: ObjectId,
    pub verb: &'static str,
    pub action: AtomicAction<'a>,
    pub ordering: Ordering,
}

/// What one alternative of an [`AtomicAccess`] does.
pub(super) struct Effect {
    pub position: usize,
    pub is_read: bool,
    pub written_value: Option<u64>,
    pub ordering: Ordering,
}

impl AtomicAccess<'_> {
    fn compute_effect(&self, atomic: &Atomic, alternative: u32) -> Effect {
        let position = atomic.compute_position(alternative);
        let value = atomic.get_store(position).value;
        let (written_value, ordering) = match self.action {
            AtomicAction::Load => (None, self.ordering),
            AtomicAction::Store(new) => (Some(new), self.ordering),
            AtomicAction::ReadModifyWrite(modify) => (Some(modify(value)), self.ordering),
            AtomicAction::CompareExchange { expected, new, failure_ordering, .. } => {
                let succeeds = value == expected && alternative.is_multiple_of(2);
                if succeeds { (Some(new), self.ordering) } else { (None, failure_ordering) }
            }
        };
        let is_read = !matches!(self.action, AtomicAction::Store(_));
        Effect { position, is_read, written_value, ordering }
    }

    fn format_effect(&self, model: &Model, effect: &Effect) -> String {
        let atomic: &Atomic = model.objects.get(self.atomic);
        let is_latest = effect.position + 1 == atomic.stores.len();
        let format_next = || atomic.format_store(model, effect.position + 1);
        let read = match (effect.is_read, is_latest) {
            (false, true) => None,
            (false, false) => Some(format!("takes effect before {}", format_next())),
            (true, true) => {
                Some(format!("reads {}", atomic.format_bits(atomic.get_latest_value())))
            }
            (true, false) => {
                let store = atomic.format_store(model, effect.position);
                Some(format!("STALE: reads {store}, and misses {}", format_next()))
            }
        };
        let write =
            effect.written_value.map(|value| format!("writes {}", atomic.format_bits(value)));
        read.into_iter().chain(write).collect::<Vec<_>>().join(", ")
    }
}

impl Operation for AtomicAccess<'_> {
    type Output = Result<u64, u64>;

    fn count_alternatives(&self, model: &Model, thread: ThreadId) -> u32 {
        let atomic: &Atomic = model.objects.get(self.atomic);
        2 * (atomic.stores.len() - atomic.find_oldest_position(model, thread)) as u32
    }

    fn classify_alternative(
        &self,
        model: &Model,
        thread: ThreadId,
        alternative: u32,
    ) -> Option<Likelihood> {
        if alternative == 0 {
            return Some(Likelihood::Ordinary);
        }
        let atomic: &Atomic = model.objects.get(self.atomic);
        let is_spurious = !alternative.is_multiple_of(2);
        if is_spurious {
            let AtomicAction::CompareExchange { expected, is_weak: true, .. } = self.action else {
                return None;
            };
            let value = atomic.get_store(atomic.compute_position(alternative)).value;
            if value != expected {
                return None;
            }
        }
        let effect = self.compute_effect(atomic, alternative);
        if effect.position + 1 == atomic.stores.len() {
            return Some(Likelihood::Spurious);
        }
        if effect.written_value.is_some()
            && atomic.get_store(effect.position + 1).is_read_modify_write
        {
            return None;
        }
        let store = atomic.get_store(effect.position);
        let mut clock = model.threads[thread].clock.clone();
        if effect.is_read && is_acquire(effect.ordering) {
            clock.join(&store.release_clock);
        }
        let likelihood = match effect.ordering {
            _ if is_spurious => Likelihood::Spurious,
            SeqCst => Likelihood::Reordered,
            _ => Likelihood::Stale,
        };
        seq_cst::is_consistent(model, thread, &clock, self.atomic, &effect).then_some(likelihood)
    }

    fn may_be_spurious(&self) -> bool {
        matches!(self.action, AtomicAction::CompareExchange { is_weak: true, .. })
    }

    /// A read depends only on the store that it reads, and stores commute, because each can be
    /// inserted on either side of the other. A later store would have been one more to read.
    fn list_accesses(
        &self,
        model: &Model,
        _: ThreadId,
        alternative: u32,
        footprint: &mut Footprint,
    ) {
        let atomic: &Atomic = model.objects.get(self.atomic);
        let effect = self.compute_effect(atomic, alternative);
        let mut add = |part, kind| footprint.add_object(self.atomic, part, kind);
        if effect.is_read {
            add(Part::Store(atomic.modification_order[effect.position]), AccessKind::Await);
            add(Part::State, AccessKind::Choose);
        }
        if effect.written_value.is_some() {
            add(Part::Store(atomic.stores.len() as u32), AccessKind::Write);
            add(Part::State, AccessKind::Publish);
        }
        // A read-modify-write takes its store away from a later exchange, which then fails.
        match (self.action, effect.written_value) {
            (AtomicAction::CompareExchange { .. }, None) => {
                add(Part::Acquisition, AccessKind::Publish)
            }
            (_, Some(_)) if effect.is_read => add(Part::Acquisition, AccessKind::Choose),
            _ => {}
        }
    }

    fn execute(&self, model: &mut Model, alternative: u32) -> Result<u64, u64> {
        let effect = self.compute_effect(model.objects.get(self.atomic), alternative);
        model.add_detail(|model| self.format_effect(model, &effect));
        if !alternative.is_multiple_of(2) {
            model.record_spurious_event(", and fails spuriously");
        }
        let id = model.current_thread;
        let (atomic, thread) =
            (model.objects.get_mut::<Atomic>(self.atomic), &mut model.threads[id]);
        let (previous_clock, timestamp) = (thread.clock.clone(), thread.clock[id]);
        atomic.has_weak_access |= effect.ordering != SeqCst;
        let mut store_index = atomic.modification_order[effect.position];
        let source = &mut atomic.stores[store_index as usize];
        let value = source.value;
        if effect.is_read {
            if source.first_access_times[id] == 0 {
                source.first_access_times[id] = timestamp;
            }
            match is_acquire(effect.ordering) {
                true => thread.clock.join(&source.release_clock),
                false => thread.acquire_fence_clock.join(&source.release_clock),
            }
        }
        if model.is_history_unused && effect.is_read && effect.written_value == Some(value) {
            source.release_clock.join(if is_release(effect.ordering) {
                &thread.clock
            } else {
                &thread.release_fence_clock
            });
        } else if let Some(value) = effect.written_value {
            let mut store = Store {
                value,
                position: effect.position + 1,
                release_clock: if is_release(effect.ordering) {
                    thread.clock.clone()
                } else {
                    thread.release_fence_clock.clone()
                },
                first_access_times: VectorClock::default(),
                is_read_modify_write: effect.is_read,
                origin: model.current_location.map(|location| (id, location)),
            };
            store.first_access_times[id] = timestamp;
            if effect.is_read {
                // A read-modify-write continues the release sequence of the store that it read.
                store.release_clock.join(&source.release_clock);
            }
            store_index = atomic.insert_store(store);
        }
        model.memory_events.extend((!model.is_history_unused).then(|| MemoryEvent {
            thread: id,
            step_index: model.step_count - 1,
            previous_clock,
            clock: thread.clock.clone(),
            store: Some((self.atomic, store_index)),
            is_write: effect.written_value.is_some(),
            is_seq_cst: effect.ordering == SeqCst,
        }));
        if effect.is_read {
            model.record_poll(value);
        }
        if effect.written_value.is_some() { Ok(value) } else { Err(value) }
    }

    fn describe(&self) -> (&'static str, Target) {
        (self.verb, Target::Object(self.atomic))
    }
}

pub(super) fn is_acquire(ordering: Ordering) -> bool {
    matches!(ordering, Acquire | AcqRel | SeqCst)
}

pub(super) fn is_release(ordering: Ordering) -> bool {
    matches!(ordering, Release | AcqRel | SeqCst)
}
