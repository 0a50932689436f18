//! Mutexes and reader-writer locks. A mutex is a lock that is only ever taken as its *owner*.
//!
//! An acquisition and the release that enables it use separate parts, so that two acquisitions
//! conflict, and the search reverses whole critical sections.

use super::{Model, ObjectId, ObjectState};
use crate::clock::{ThreadId, ThreadSet, VectorClock};
use crate::operation::AccessKind::{Read, Update, Write};
use crate::operation::{Blocking, Footprint, Operation, Part, Target};

/// What a guard holds, as a combination of three independent rights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LockMode {
    /// Excludes other owners.
    is_owner: bool,
    /// Excludes new readers. Only the owner can be the writer.
    is_writer: bool,
    is_reader: bool,
}

impl LockMode {
    pub(crate) const UNLOCKED: Self = Self { is_owner: false, is_writer: false, is_reader: false };
    /// A mutex guard, or an upgradable read guard.
    pub(crate) const OWNER: Self = Self { is_owner: true, ..Self::UNLOCKED };
    pub(crate) const WRITER: Self = Self { is_writer: true, ..Self::OWNER };
    pub(crate) const READER: Self = Self { is_reader: true, ..Self::UNLOCKED };

    /// Returns the rights of `self` that `other` lacks.
    fn subtract(self, other: Self) -> Self {
        Self {
            is_owner: self.is_owner && !other.is_owner,
            is_writer: self.is_writer && !other.is_writer,
            is_reader: self.is_reader && !other.is_reader,
        }
    }
}

#[derive(Default)]
pub(crate) struct Lock {
    owner: Option<ThreadId>,
    /// True from when a writer starts to wait for the readers, so that it blocks new ones.
    has_writer: bool,
    readers: Vec<ThreadId>,
    owner_clock: VectorClock,
    reader_clock: VectorClock,
    /// The number of critical sections that changed the value.
    version: u64,
    pub is_poisoned: bool,
    /// The value at the latest release, if it is being displayed.
    pub value_text: Option<String>,
}

impl ObjectState for Lock {
    fn get_kind(&self) -> &'static str {
        "lock"
    }

    fn reset(&mut self) {
        *self = Self::default();
    }

    fn format_value(&self, _: &Model) -> String {
        self.value_text.clone().unwrap_or_default()
    }

    fn get_holders(&self) -> ThreadSet {
        self.readers.iter().copied().chain(self.owner).collect()
    }
}

/// Acquires the rights of `to` that `from` lacks, and returns whether it could. A blocking writer
/// must then perform [`AwaitReaders`].
pub(crate) struct Acquire {
    pub lock: ObjectId,
    pub verb: &'static str,
    pub from: LockMode,
    pub to: LockMode,
    pub blocking: Blocking,
}

impl Acquire {
    fn is_available(&self, lock: &Lock) -> bool {
        let rights = self.to.subtract(self.from);
        !(rights.is_owner && lock.owner.is_some()
            || rights.is_reader && lock.has_writer
            || rights.is_writer && self.blocking != Blocking::Forever && !lock.readers.is_empty())
    }
}

impl Operation for Acquire {
    type Output = bool;

    fn is_blocked(&self, model: &Model, _: ThreadId) -> bool {
        self.blocking == Blocking::Forever && !self.is_available(model.objects.get(self.lock))
    }

    fn list_accesses(&self, model: &Model, _: ThreadId, _: u32, footprint: &mut Footprint) {
        let (rights, is_blocking) =
            (self.to.subtract(self.from), self.blocking == Blocking::Forever);
        let succeeds = is_blocking || self.is_available(model.objects.get(self.lock));
        let mut add = |part, kind| footprint.add_object(self.lock, part, kind);
        if rights.is_owner {
            add(Part::Acquisition, if succeeds { Write } else { Read });
            add(Part::Release, self.blocking.get_access_kind());
        }
        if rights.is_writer && succeeds {
            add(Part::WriteAcquisition, Write);
        }
        if rights.is_writer && !is_blocking {
            add(Part::Readers, Read);
        }
        if rights.is_reader {
            add(Part::WriteAcquisition, Read);
            add(Part::WriteRelease, self.blocking.get_access_kind());
        }
        if rights.is_reader && succeeds {
            add(Part::Readers, Update);
        }
    }

    fn execute(&self, model: &mut Model, _: u32) -> bool {
        let (thread, rights) = (model.current_thread, self.to.subtract(self.from));
        let (lock, clock) = model.borrow_with_clock::<Lock>(self.lock);
        if !self.is_available(lock) {
            model.record_poll(0u8);
            model.add_detail(
                |_| if self.blocking == Blocking::Never { "fails" } else { "times out" },
            );
            return false;
        }
        clock.join(&lock.owner_clock);
        if rights.is_owner {
            lock.owner = Some(thread);
        }
        if rights.is_reader {
            lock.readers.push(thread);
        }
        if rights.is_writer {
            lock.has_writer = true;
            if self.blocking != Blocking::Forever {
                clock.join(&lock.reader_clock);
            }
        }
        let version = lock.version;
        model.record_poll(version + 1);
        true
    }

    fn describe(&self) -> (&'static str, Target) {
        let is_try_lock = self.verb == "lock" && self.blocking == Blocking::Never;
        (if is_try_lock { "try to lock" } else { self.verb }, Target::Object(self.lock))
    }

    fn find_blockers(&self, model: &Model) -> Option<ThreadSet> {
        Some(model.objects.get::<Lock>(self.lock).owner.into_iter().collect())
    }
}

/// The second half of a blocking write lock.
pub(crate) struct AwaitReaders(pub ObjectId);

impl Operation for AwaitReaders {
    type Output = ();

    fn is_blocked(&self, model: &Model, _: ThreadId) -> bool {
        !model.objects.get::<Lock>(self.0).readers.is_empty()
    }

    fn list_accesses(&self, _: &Model, _: ThreadId, _: u32, footprint: &mut Footprint) {
        footprint.add_object(self.0, Part::Readers, Blocking::Forever.get_access_kind());
    }

    fn execute(&self, model: &mut Model, _: u32) {
        let (lock, clock) = model.borrow_with_clock::<Lock>(self.0);
        clock.join(&lock.reader_clock);
        model.record_poll(false);
    }

    fn describe(&self) -> (&'static str, Target) {
        ("write", Target::Object(self.0))
    }

    fn is_implicit(&self) -> bool {
        true
    }

    fn find_blockers(&self, model: &Model) -> Option<ThreadSet> {
        Some(model.objects.get::<Lock>(self.0).readers.iter().copied().collect())
    }
}

/// Unlocks or downgrades, from the mode `from` to the mode `to`.
pub(crate) struct Release {
    pub lock: ObjectId,
    pub from: LockMode,
    pub to: LockMode,
    pub has_changed_value: bool,
    pub poisons: bool,
}

impl Operation for Release {
    type Output = ();

    fn list_accesses(&self, _: &Model, _: ThreadId, _: u32, footprint: &mut Footprint) {
        let rights = self.from.subtract(self.to);
        if rights.is_owner {
            footprint.add_object(self.lock, Part::Release, Write);
        }
        if rights.is_writer {
            footprint.add_object(self.lock, Part::WriteRelease, Write);
        }
        if self.from.is_reader != self.to.is_reader {
            footprint.add_object(self.lock, Part::Readers, Update);
        }
    }

    fn execute(&self, model: &mut Model, _: u32) {
        let (thread, rights) = (model.current_thread, self.from.subtract(self.to));
        let (lock, clock) = model.borrow_with_clock::<Lock>(self.lock);
        if rights.is_reader {
            lock.reader_clock.join(clock);
            if let Some(index) = lock.readers.iter().position(|&reader| reader == thread) {
                lock.readers.swap_remove(index);
            }
        } else {
            // The owner has acquired the previous clock, so its own includes it.
            lock.owner_clock = clock.clone();
        }
        if self.to.is_reader {
            lock.readers.push(thread);
        }
        lock.owner.take_if(|_| rights.is_owner);
        lock.has_writer &= !rights.is_writer;
        lock.is_poisoned |= self.poisons;
        lock.version += u64::from(self.has_changed_value);
        if !self.has_changed_value {
            model.record_poll(false);
        }
    }

    fn describe(&self) -> (&'static str, Target) {
        ("unlock", Target::Object(self.lock))
    }

    fn is_observable(&self, _: &Model) -> bool {
        true
    }

    fn is_implicit(&self) -> bool {
        true
    }
}

/// Evaluates a predicate, such as `is_locked`, without acquiring the lock.
pub(crate) struct InspectLock(pub ObjectId, pub fn(&Lock) -> bool);

impl Operation for InspectLock {
    type Output = bool;

    fn list_accesses(&self, _: &Model, _: ThreadId, _: u32, footprint: &mut Footprint) {
        for part in [Part::Acquisition, Part::Release, Part::Readers] {
            footprint.add_object(self.0, part, Read);
        }
    }

    fn execute(&self, model: &mut Model, _: u32) -> bool {
        let result = self.1(model.objects.get(self.0));
        model.record_poll(result);
        model.add_detail(|_| result.to_string());
        result
    }

    fn describe(&self) -> (&'static str, Target) {
        ("inspect", Target::Object(self.0))
    }
}
