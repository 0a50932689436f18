//! Replaces the runtime's semaphore, whose lock the checker cannot see. A permit is a message.

use std::time::Instant;

use crossbeam_channel::{Receiver, Sender, unbounded};

/// An unbounded channel of permits.
pub struct Semaphore(Sender<()>, Receiver<()>);

impl Default for Semaphore {
    fn default() -> Self {
        let (sender, receiver) = unbounded();
        Self(sender, receiver)
    }
}

impl Semaphore {
    pub(crate) fn add_permit(&self) {
        let _ = self.0.send(());
    }

    pub(crate) fn take_permit(&self, deadline: Option<Instant>) -> bool {
        match deadline {
            Some(deadline) => self.1.recv_timeout(deadline.duration_since(Instant::now())).is_ok(),
            None => self.1.recv().is_ok(),
        }
    }

    pub(crate) fn has_permit(&self) -> bool {
        !self.1.is_empty()
    }
}
