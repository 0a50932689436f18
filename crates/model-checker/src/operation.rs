//! The interface between the primitives and the scheduler: [`Operation`], and its footprint.

use std::hash::BuildHasher;
use std::panic::Location;
use std::time::Duration;

use rustc_hash::FxBuildHasher;

use crate::clock::{ThreadId, ThreadSet};
use crate::executor::with_model;
use crate::model::{Model, ObjectId};

/// A position in the checked program's source.
pub(crate) type SourceLocation = &'static Location<'static>;

/// One indivisible action of a thread on shared state. The thread suspends before each one.
///
/// An operation can have several outcomes, its *alternatives*, numbered from 0: the stores that a
/// load may read, the ready arms of a `select!`, the waiters that `notify_one` may wake.
pub(crate) trait Operation {
    type Output
    where
        Self: Sized;

    /// Returns whether it has no alternative until another thread acts.
    fn is_blocked(&self, _model: &Model, _thread: ThreadId) -> bool {
        false
    }

    /// Returns an upper bound on the alternatives of an operation that is not blocked.
    fn count_alternatives(&self, _model: &Model, _thread: ThreadId) -> u32 {
        1
    }

    /// Returns the kind of an `alternative` below that bound, or `None` if it is impossible.
    fn classify_alternative(
        &self,
        _: &Model,
        _: ThreadId,
        _alternative: u32,
    ) -> Option<Likelihood> {
        Some(Likelihood::Ordinary)
    }

    /// Appends every resource that `alternative` changes, or that its outcome depends on. It is
    /// also called, with alternative 0, while the operation is blocked.
    fn list_accesses(&self, _: &Model, _: ThreadId, _alternative: u32, _: &mut Footprint) {}

    /// Applies `alternative` to `model`, as its current thread.
    fn execute(&self, model: &mut Model, alternative: u32) -> Self::Output
    where
        Self: Sized;

    /// Returns a verb and its object, for reports.
    fn describe(&self) -> (&'static str, Target);

    /// Returns whether the operation is bookkeeping, such as an unlock, which a report omits and a
    /// lab performs as part of the step before it.
    fn is_implicit(&self) -> bool {
        false
    }

    /// Returns whether the time at which it runs can matter to a thread that does not block on it.
    fn is_observable(&self, _model: &Model) -> bool {
        !self.is_implicit()
    }

    /// Returns whether a fair scheduler must vary the alternative. Otherwise it takes the first.
    fn is_selection(&self) -> bool {
        false
    }

    /// Returns whether alternative 1 can be a spurious event.
    fn may_be_spurious(&self) -> bool {
        false
    }

    /// Returns the threads that block this operation, or `None` if any thread could unblock it.
    fn find_blockers(&self, _model: &Model) -> Option<ThreadSet> {
        None
    }
}

/// The kind of an operation's alternative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Likelihood {
    /// A fair scheduler takes it eventually.
    Ordinary,
    /// An access that skips a newer store. It is allowed, but cannot go on forever.
    Stale,
    /// A wakeup or a failure with no cause. It cannot go on forever either.
    Spurious,
    /// A `SeqCst` access that skips a newer store, which is the same as having run before it.
    Reordered,
}

/// What an operation acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    None,
    Object(ObjectId),
    Thread(ThreadId),
}

/// A part of a target's state. Operations on different parts commute, so a finer division means
/// fewer executions. Each file of `model/` says which parts it uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    State,
    Acquisition,
    Release,
    WriteAcquisition,
    WriteRelease,
    Readers,
    Head,
    Tail,
    Senders,
    Receivers,
    Message(u32),
    FreeSlot(u32),
    Payload(u32),
    Generation(u32),
    Store(u32),
    Signal,
    ParkToken,
}

/// How an operation uses a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AccessKind {
    Read,
    Write,
    /// A change that commutes with others of its kind, such as a decrement.
    Update,
    /// A read that blocks until the write has happened, so their order cannot be reversed.
    Await,
    /// A choice among what has been published so far. A later `Publish` would have widened it.
    Choose,
    Publish,
}

/// The relation between two accesses to one part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dependency {
    Independent,
    /// They commute, but the opposite order gives the earlier access another alternative.
    Widens,
    /// The earlier access enables the later one.
    Enables,
    /// The opposite order has a different result.
    Conflicts,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Access {
    /// A hash of the target, and one of the target and the part together.
    pub target_key: u64,
    pub part_key: u64,
    pub kind: AccessKind,
}

impl Access {
    /// Returns how this access depends on an `earlier` one.
    #[inline]
    pub(crate) fn compute_dependency(&self, earlier: &Self) -> Dependency {
        use AccessKind::*;
        if self.part_key != earlier.part_key {
            return Dependency::Independent;
        }
        match (earlier.kind, self.kind) {
            (Choose, Publish) => Dependency::Widens,
            (Choose | Publish, _) | (_, Choose | Publish) => Dependency::Independent,
            (Read | Await, Read | Await) | (Update, Update) => Dependency::Independent,
            (Write | Update, Await) => Dependency::Enables,
            _ => Dependency::Conflicts,
        }
    }
}

/// The accesses of one alternative.
#[derive(Default)]
pub(crate) struct Footprint {
    pub accesses: Vec<Access>,
    /// Whether every earlier step enables it.
    pub follows_all_steps: bool,
}

impl Footprint {
    pub(crate) fn add_object(&mut self, object: ObjectId, part: Part, kind: AccessKind) {
        self.add_access(Target::Object(object), part, kind);
    }

    pub(crate) fn add_thread(&mut self, thread: ThreadId, part: Part, kind: AccessKind) {
        self.add_access(Target::Thread(thread), part, kind);
    }

    #[inline]
    fn add_access(&mut self, target: Target, part: Part, kind: AccessKind) {
        let (target_key, part_key) =
            (FxBuildHasher.hash_one(target), FxBuildHasher.hash_one((target, part)));
        self.accesses.push(Access { target_key, part_key, kind });
    }
}

/// Whether an operation that cannot complete blocks, or fails. A timed operation is one that
/// fails: its timeout may expire at any point, and a success after waiting is a later attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blocking {
    Forever,
    UntilTimeout,
    Never,
}

impl Blocking {
    /// A timeout of over a year never expires, so a program can use one to mean "none".
    pub(crate) fn from_timeout(timeout: Duration) -> Self {
        let are_disabled = with_model(|model| model.are_timeouts_disabled);
        let limit = if are_disabled { Duration::ZERO } else { Duration::from_hours(24 * 365) };
        if timeout > limit { Self::Forever } else { Self::UntilTimeout }
    }

    /// Returns the access with which the operation reads the part that enables it.
    pub(crate) fn get_access_kind(self) -> AccessKind {
        if self == Self::Forever { AccessKind::Await } else { AccessKind::Read }
    }
}
