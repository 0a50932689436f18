//! Data races on an `UnsafeCell`.
//!
//! `get` returns a pointer, and does not say whether it will be written through. So the cell's
//! bytes are hashed at `get`, and again at the thread's next operation. A change is a write. So is
//! one that the next `get` finds, which must have come through the previous pointer.

use super::{Model, ObjectId, ObjectState};
use crate::clock::{ThreadId, Timestamp};
use crate::executor::ByteRange;
use crate::failure::{Failure, FailureKind};
use crate::operation::{SourceLocation, Target};
use crate::source::{format_location, is_in_checker};

#[derive(Default)]
pub(crate) struct CellHistory {
    /// The latest write, and each thread's latest read since, oldest first.
    accesses: Vec<CellAccess>,
    /// The hash of the bytes when the latest `get` was classified.
    hash: Option<u64>,
}

#[derive(Clone, Copy)]
struct CellAccess {
    thread: ThreadId,
    timestamp: Timestamp,
    location: SourceLocation,
    step_count: usize,
    is_write: bool,
}

/// A `get` that is not yet known to be a read or a write.
pub(crate) struct PendingCellAccess {
    cell: ObjectId,
    bytes: ByteRange,
    initial_hash: u64,
    location: SourceLocation,
}

impl ObjectState for CellHistory {
    fn get_kind(&self) -> &'static str {
        "cell"
    }

    fn reset(&mut self) {
        self.accesses.clear();
        self.hash = None;
    }
}

impl Model {
    /// Records a `get` at `location`. `bytes` must stay valid until [`Self::end_cell_accesses`].
    pub(crate) fn begin_cell_access(
        &mut self,
        cell: ObjectId,
        bytes: ByteRange,
        location: SourceLocation,
    ) {
        if self.get_current_thread().pending_cell_accesses.iter().any(|access| access.cell == cell)
        {
            return;
        }
        let (initial_hash, history) =
            (bytes.compute_hash(), self.objects.get_mut::<CellHistory>(cell));
        if let Some(latest) = history
            .accesses
            .last_mut()
            .filter(|_| history.hash.is_some_and(|hash| hash != initial_hash))
        {
            latest.is_write = true;
        }
        self.get_current_thread().pending_cell_accesses.push(PendingCellAccess {
            cell,
            initial_hash,
            bytes,
            location,
        });
    }

    /// Classifies the current thread's pending accesses, and fails the execution on a data race.
    #[inline]
    pub(crate) fn end_cell_accesses(&mut self) {
        if !self.get_current_thread().pending_cell_accesses.is_empty() {
            self.classify_cell_accesses();
        }
    }

    fn classify_cell_accesses(&mut self) {
        while let Some(pending) = self.get_current_thread().pending_cell_accesses.pop() {
            let hash = pending.bytes.compute_hash();
            self.add_cell_access(
                pending.cell,
                pending.location,
                hash != pending.initial_hash,
                Some(hash),
            );
        }
    }

    /// Records an access through `&mut`, such as a drop, which must follow every other.
    pub(crate) fn add_exclusive_cell_access(&mut self, cell: ObjectId, location: SourceLocation) {
        self.add_cell_access(cell, location, true, None);
    }

    fn add_cell_access(
        &mut self,
        cell: ObjectId,
        location: SourceLocation,
        is_write: bool,
        hash: Option<u64>,
    ) {
        let (thread, step_count) = (self.current_thread, self.step_count);
        self.get_current_thread().has_side_effect |= is_write;
        let (history, clock) = self.borrow_with_clock::<CellHistory>(cell);
        let access =
            CellAccess { thread, timestamp: clock[thread], location, step_count, is_write };
        let is_race = |earlier: &&CellAccess| {
            (earlier.is_write || is_write) && !clock.includes(earlier.thread, earlier.timestamp)
        };
        let racing_access = history.accesses.iter().find(is_race).copied();
        history
            .accesses
            .retain(|earlier| !is_write && (earlier.is_write || earlier.thread != thread));
        history.accesses.push(access);
        history.hash = hash;
        if let Some(earlier) = racing_access {
            self.record_data_race(cell, [earlier, access]);
        }
    }

    fn record_data_race(&mut self, cell: ObjectId, accesses: [CellAccess; 2]) {
        let [first, second] = accesses.map(|CellAccess { thread, location, is_write, .. }| {
            let (name, verb) = (
                self.format_name(Target::Thread(thread)),
                if is_write { "writes" } else { "reads" },
            );
            match is_in_checker(location) {
                true => format!("{name} drops it"),
                false => format!("{name} {verb} it at {}", format_location(location)),
            }
        });
        let cell = self.format_name(Target::Object(cell));
        let message =
            format!("data race on {cell}: {first}, {second}, and neither happens before the other");
        let cause_step_counts = accesses.map(|access| access.step_count).into();
        self.record_failure(Failure {
            cause_step_counts,
            ..Failure::new(FailureKind::DataRace, message)
        });
    }
}
