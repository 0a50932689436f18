//! Thread identifiers, and the vector clocks that represent happens-before.

use std::ops::{BitAnd, Index, IndexMut, Sub};

/// The limit on the threads that one execution may spawn, `main` included.
pub const MAX_THREAD_COUNT: usize = 64;
/// Most programs have no more threads than this, and their clocks need no allocation.
const INLINE_THREAD_COUNT: usize = 8;

/// A thread's index, in spawn order. `main` is 0.
pub type ThreadId = usize;

/// A set of threads, as a bit mask.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ThreadSet(u64);

impl ThreadSet {
    pub(crate) fn insert(&mut self, thread: ThreadId) {
        self.0 |= 1 << thread;
    }

    pub(crate) fn remove(&mut self, thread: ThreadId) {
        self.0 &= !(1 << thread);
    }

    pub(crate) fn contains(self, thread: ThreadId) -> bool {
        self.0 & (1 << thread) != 0
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Returns the lowest thread.
    pub(crate) fn first(self) -> Option<ThreadId> {
        (!self.is_empty()).then(|| self.0.trailing_zeros() as ThreadId)
    }

    pub(crate) fn iter(mut self) -> impl Iterator<Item = ThreadId> {
        std::iter::from_fn(move || self.first().inspect(|_| self.0 &= self.0 - 1))
    }
}

impl FromIterator<ThreadId> for ThreadSet {
    fn from_iter<I: IntoIterator<Item = ThreadId>>(threads: I) -> Self {
        Self(threads.into_iter().fold(0, |mask, thread| mask | 1 << thread))
    }
}

impl BitAnd for ThreadSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for ThreadSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// A thread's logical time. It starts at 1, so 0 means "never". Signed, because the baseline
/// x86-64 instruction set compares only signed integers in parallel.
pub(crate) type Timestamp = i32;

/// For each thread, the timestamp of its latest event that happens before the clock's owner.
#[derive(Clone, Debug, Default)]
pub(crate) struct VectorClock {
    first_timestamps: [Timestamp; INLINE_THREAD_COUNT],
    other_timestamps: Option<Box<[Timestamp; MAX_THREAD_COUNT - INLINE_THREAD_COUNT]>>,
    /// The virtual time that `Instant::now` reads. It is part of the clock so that it never
    /// decreases along happens-before, and yet does not depend on unrelated threads.
    pub elapsed_nanoseconds: u64,
}

fn raise_timestamps<const N: usize>(timestamps: &mut [Timestamp; N], minimums: &[Timestamp; N]) {
    *timestamps = std::array::from_fn(|index| timestamps[index].max(minimums[index]));
}

impl VectorClock {
    /// Makes everything that happens before `other` happen before `self`.
    #[inline]
    pub(crate) fn join(&mut self, other: &Self) {
        raise_timestamps(&mut self.first_timestamps, &other.first_timestamps);
        if let Some(other_timestamps) = &other.other_timestamps {
            raise_timestamps(self.get_other_timestamps(), other_timestamps);
        }
        self.elapsed_nanoseconds = self.elapsed_nanoseconds.max(other.elapsed_nanoseconds);
    }

    /// Returns whether the event of `thread` at `timestamp` happens before this clock.
    #[inline]
    pub(crate) fn includes(&self, thread: ThreadId, timestamp: Timestamp) -> bool {
        timestamp <= self[thread]
    }

    #[cold]
    fn get_other_timestamps(&mut self) -> &mut [Timestamp; MAX_THREAD_COUNT - INLINE_THREAD_COUNT] {
        self.other_timestamps.get_or_insert_with(|| Box::new([0; _]))
    }
}

impl Index<ThreadId> for VectorClock {
    type Output = Timestamp;

    #[inline]
    fn index(&self, thread: ThreadId) -> &Timestamp {
        match thread.checked_sub(INLINE_THREAD_COUNT) {
            None => &self.first_timestamps[thread],
            Some(index) => {
                self.other_timestamps.as_ref().map_or(&0, |timestamps| &timestamps[index])
            }
        }
    }
}

impl IndexMut<ThreadId> for VectorClock {
    #[inline]
    fn index_mut(&mut self, thread: ThreadId) -> &mut Timestamp {
        match thread.checked_sub(INLINE_THREAD_COUNT) {
            None => &mut self.first_timestamps[thread],
            Some(index) => &mut self.get_other_timestamps()[index],
        }
    }
}
