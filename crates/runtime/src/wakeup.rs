//! What a send does to the receiving thread, once its message is queued.

use std::sync::OnceLock;

use super::Semaphore;

/// A way to wake the owner of an [`Inbox`](super::Inbox).
pub trait Wakeup: Default + Send + Sync + 'static {
    /// Runs on the sender's thread, after each send. Must not block.
    fn wake_owner(&self);
}

impl Wakeup for Semaphore {
    fn wake_owner(&self) {
        self.add_permit();
    }
}

/// How a send wakes the owner of a [`PolledInbox`](super::PolledInbox): with a callback, or until
/// one is set, not at all.
#[derive(Default)]
pub struct WakeCallback(pub(crate) OnceLock<Box<dyn Fn() + Send + Sync>>);

impl Wakeup for WakeCallback {
    fn wake_owner(&self) {
        if let Some(callback) = self.0.get() {
            callback();
        }
    }
}
