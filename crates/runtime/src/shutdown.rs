//! The signal that shuts down every thread.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, TryRecvError, bounded};
use parking_lot::Mutex;

use super::precise_wait::wait_precisely;

/// The error that a blocking call returns once shutdown is requested. An actor propagates it with
/// `?`, which ends its loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShutdownError;

/// A channel that never carries a message. A message would wake one receiver, but dropping the
/// only sender disconnects all of them, permanently. Clones share the same signal.
///
/// # Examples
///
/// ```
/// use std::time::Duration;
///
/// use runtime::{Runtime, ShutdownError};
///
/// let runtime = Runtime::new(Default::default());
/// let shutdown = runtime.shutdown.clone();
/// let sleeper = std::thread::spawn(move || shutdown.sleep(Duration::from_hours(1)));
///
/// runtime.shutdown.request_shutdown();
/// assert_eq!(sleeper.join().unwrap(), Err(ShutdownError));
/// ```
#[derive(Clone)]
pub struct ShutdownSignal {
    trigger: Arc<Mutex<Option<ShutdownTrigger>>>,
    pub(crate) receiver: Receiver<Infallible>,
}

struct ShutdownTrigger {
    sender: Sender<Infallible>,
    wake_callbacks: Vec<Box<dyn FnOnce() + Send>>,
}

impl ShutdownSignal {
    /// Creates a signal on which shutdown has not been requested.
    pub(crate) fn new() -> Self {
        let (sender, receiver) = bounded(1);
        let trigger = ShutdownTrigger { sender, wake_callbacks: Vec::new() };
        Self { trigger: Arc::new(Mutex::new(Some(trigger))), receiver }
    }

    /// Wakes every thread that is blocked on this signal, and runs the wake callbacks on the
    /// calling thread. Later calls have no effect.
    pub fn request_shutdown(&self) {
        // A statement of its own, so that the lock is released before the callbacks run.
        let trigger = self.trigger.lock().take();
        if let Some(ShutdownTrigger { sender, wake_callbacks }) = trigger {
            drop(sender);
            wake_callbacks.into_iter().for_each(|callback| callback());
        }
    }

    /// Runs `callback` when shutdown is requested, or now if it has been. For a thread that blocks
    /// on something other than a channel: a semaphore, or the OS event queue.
    pub fn add_wake_callback(&self, callback: impl FnOnce() + Send + 'static) {
        if let Some(trigger) = self.trigger.lock().as_mut() {
            return trigger.wake_callbacks.push(Box::new(callback));
        }
        callback();
    }

    /// Returns [`ShutdownError`] if shutdown has been requested. Never blocks.
    pub fn ensure_running(&self) -> Result<(), ShutdownError> {
        match self.receiver.try_recv() {
            Err(TryRecvError::Empty) => Ok(()),
            Err(TryRecvError::Disconnected) => Err(ShutdownError),
        }
    }

    /// Blocks for `duration`, or returns [`ShutdownError`] as soon as shutdown is requested.
    pub fn sleep(&self, duration: Duration) -> Result<(), ShutdownError> {
        wait_precisely(Instant::now() + duration, |timeout| {
            self.receiver.recv_timeout(timeout).is_err_and(|error| error.is_disconnected())
        });
        self.ensure_running()
    }
}
