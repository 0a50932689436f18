//! Work that one thread has submitted and another has not completed.
//!
//! The list is shared under a lock, because it is read when the consumer has panicked or hung and
//! cannot reply to a message. No thread blocks while it holds the lock.

use std::sync::Arc;

use parking_lot::Mutex;

/// A handle to a list of pending entries. Clones share the same list.
#[derive(Clone, Debug)]
pub struct PendingList<T>(Arc<Mutex<Vec<T>>>);

impl<T: Clone + PartialEq> PendingList<T> {
    /// Appends `entry`, even if an equal entry is already pending.
    pub fn add_entry(&self, entry: T) {
        self.0.lock().push(entry);
    }

    /// Removes every entry that equals `entry`.
    pub fn remove_entry(&self, entry: &T) {
        self.0.lock().retain(|other| other != entry);
    }

    /// Returns a copy of the pending entries, oldest first.
    pub fn get_entries(&self) -> Vec<T> {
        self.0.lock().clone()
    }
}

impl<T> Default for PendingList<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}
