//! The sending end of a channel.

use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender, select_biased};

use super::telemetry::{ChannelStats, MessageMetadata};
use super::{ShutdownError, ShutdownSignal, probe};

/// What [`Address::send`] does when the channel is full.
///
/// # Examples
///
/// ```
/// use runtime::{OverflowPolicy, Runtime};
///
/// let runtime = Runtime::new(Default::default());
/// let send_three = |policy| {
///     let (address, inbox) = runtime.channel("worker", "numbers", 2, policy);
///     for number in [1, 2, 3] {
///         address.send(number).unwrap();
///     }
///     inbox.take_pending_messages().collect::<Vec<i32>>()
/// };
///
/// assert_eq!(send_three(OverflowPolicy::KeepLatest), [2, 3]);
/// assert_eq!(send_three(OverflowPolicy::DropNewest), [1, 2]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OverflowPolicy {
    /// Blocks the sender. For messages that must all be delivered.
    Block,
    /// Discards the oldest message. For state, where only the newest value matters.
    KeepLatest,
    /// Discards the new message. For senders that must never block.
    DropNewest,
    /// Ignores the capacity. This is a bug, which the backpressure lab demonstrates.
    Unbounded,
}

/// The sending end of one channel. It accepts only `T`, whatever else the receiving inbox accepts.
///
/// # Examples
///
/// ```
/// use runtime::{OverflowPolicy, Runtime};
///
/// let runtime = Runtime::new(Default::default());
/// let (address, mut inbox) = runtime.channel("worker", "numbers", 1, OverflowPolicy::Block);
///
/// // Clone the address to send from another thread.
/// let cloned_address = address.clone();
/// std::thread::spawn(move || cloned_address.send(7));
///
/// assert_eq!(inbox.recv(), Ok(7));
/// ```
pub struct Address<T> {
    pub(crate) send_fn: Arc<dyn Fn(T) -> Result<(), ShutdownError> + Send + Sync>,
    pub(crate) channel_stats: Arc<ChannelStats>,
}

impl<T> Address<T> {
    /// Sends `message`. If the channel is full, its [`OverflowPolicy`] applies.
    ///
    /// # Errors
    ///
    /// Returns [`ShutdownError`] only if the send has to block and shutdown is requested.
    pub fn send(&self, message: T) -> Result<(), ShutdownError> {
        (self.send_fn)(message)
    }

    /// Sends `message` for a caller that must never block. Other actors call [`send`](Self::send)
    /// on every channel, which leaves the choice of policy to the wiring.
    ///
    /// # Panics
    ///
    /// In a debug build, panics if the channel's policy is [`OverflowPolicy::Block`].
    pub fn post_message(&self, message: T) {
        debug_assert_ne!(
            self.channel_stats.overflow_policy,
            OverflowPolicy::Block,
            "post_message must not block, but channel `{}` has the Block policy",
            self.channel_stats.name
        );
        let _ = self.send(message);
    }
}

// Not derived, because `derive` would require `T: Clone`.
impl<T> Clone for Address<T> {
    fn clone(&self) -> Self {
        Self { send_fn: self.send_fn.clone(), channel_stats: self.channel_stats.clone() }
    }
}

/// Both ends of a crossbeam channel. A sender can therefore evict the oldest message, and the
/// channel never disconnects: a blocked thread returns early only on the shutdown signal.
pub(crate) struct Channel<M> {
    pub sender: Sender<(M, MessageMetadata)>,
    pub receiver: Receiver<(M, MessageMetadata)>,
    pub channel_stats: Arc<ChannelStats>,
}

impl<M> Channel<M> {
    /// Enqueues `envelope` under the overflow policy. Fails if it must block during `shutdown`.
    pub(crate) fn send(
        &self,
        mut envelope: (M, MessageMetadata),
        shutdown: &ShutdownSignal,
    ) -> Result<(), ShutdownError> {
        while let Err(error) = self.sender.try_send(envelope) {
            envelope = error.into_inner();
            match self.channel_stats.overflow_policy {
                OverflowPolicy::Block | OverflowPolicy::Unbounded => {
                    return probe::record_blocking(
                        self.channel_stats.to_blocking_channel(),
                        || {
                            select_biased! {
                                recv(shutdown.receiver) -> _ => Err(ShutdownError),
                                send(self.sender, envelope) -> _ => Ok(()),
                            }
                        },
                    );
                }
                OverflowPolicy::KeepLatest => {
                    // If the owner has emptied the channel in the meantime, no message is dropped.
                    if self.receiver.try_recv().is_ok() {
                        self.channel_stats.record_drop();
                    }
                }
                OverflowPolicy::DropNewest => {
                    self.channel_stats.record_drop();
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}
