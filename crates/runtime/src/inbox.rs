//! The receiving end of one or more channels, which are served round-robin.

use std::sync::Arc;
use std::time::Instant;

use crossbeam_channel::{bounded, unbounded};

use super::address::Channel;
use super::probe::TurnCause;
use super::telemetry::{LabeledMessage, Registry, ThreadEvent};
use super::{
    Address, OverflowPolicy, Runtime, Semaphore, ShutdownError, ShutdownSignal, WakeCallback,
    Wakeup, probe,
};

/// How often a receive yields its core before it sleeps, with `RuntimeConfig::is_polling`.
const MAX_YIELD_COUNT: usize = 16;

/// The channels that one thread receives from. `M` is every message that the thread accepts: with
/// several channels, an enum with a variant for each.
///
/// # Examples
///
/// ```
/// use runtime::{OverflowPolicy, Runtime, ShutdownError};
///
/// #[derive(Debug, PartialEq)]
/// enum Message {
///     Job(i32),
///     Limit(i32),
/// }
///
/// let runtime = Runtime::new(Default::default());
/// let mut inbox = runtime.create_inbox("worker");
/// let jobs = inbox.add_channel("jobs", 8, OverflowPolicy::Block, Message::Job);
/// let limits = inbox.add_channel("limits", 1, OverflowPolicy::KeepLatest, Message::Limit);
///
/// jobs.send(1).unwrap();
/// jobs.send(2).unwrap();
/// limits.send(50).unwrap();
///
/// // The channels are served round-robin, and shutdown takes priority over both.
/// assert_eq!(inbox.recv(), Ok(Message::Job(1)));
/// assert_eq!(inbox.recv(), Ok(Message::Limit(50)));
/// runtime.shutdown.request_shutdown();
/// assert_eq!(inbox.recv(), Err(ShutdownError));
/// ```
pub struct Inbox<M, W = Semaphore> {
    owner: &'static str,
    pub(crate) channels: Vec<Arc<Channel<M>>>,
    shutdown: ShutdownSignal,
    registry: Arc<Registry>,
    wakeup: Arc<W>,
}

/// An inbox that has no `recv`, for a thread that blocks on something else.
pub type PolledInbox<M> = Inbox<M, WakeCallback>;

impl Runtime {
    /// Creates an inbox, with no channels yet, for the thread named `owner`.
    pub fn create_inbox<M>(&self, owner: &'static str) -> Inbox<M> {
        let inbox: Inbox<M> = Inbox::new(self, owner);
        let semaphore = inbox.wakeup.clone();
        self.shutdown.add_wake_callback(move || semaphore.add_permit());
        inbox
    }

    /// Like [`create_inbox`](Self::create_inbox), but a send does not wake `owner`.
    pub fn create_polled_inbox<M>(&self, owner: &'static str) -> PolledInbox<M> {
        Inbox::new(self, owner)
    }
}

impl<M> Inbox<M> {
    /// Blocks until a message arrives, or returns `Ok(None)` at `deadline`, if there is one.
    /// The time from its return to the next blocking receive is one *turn*.
    ///
    /// # Errors
    ///
    /// Returns [`ShutdownError`] once shutdown is requested, even if messages are queued.
    pub fn recv_until(&mut self, deadline: Option<Instant>) -> Result<Option<M>, ShutdownError> {
        probe::end_turn();
        if self.registry.config.is_polling {
            let yields = (0..MAX_YIELD_COUNT).take_while(|_| !self.wakeup.has_permit());
            yields.for_each(|_| std::thread::yield_now());
        }
        // A permit can outlive its message, which may be discarded or taken as a pending one.
        loop {
            self.shutdown.ensure_running()?;
            if !self.wakeup.take_permit(deadline) {
                probe::begin_turn(deadline.map_or(TurnCause::External, TurnCause::Deadline));
                return Ok(None);
            }
            if let Some(message) = self.try_begin_turn() {
                return Ok(Some(message));
            }
        }
    }

    /// Takes a message from the first channel that has one, and starts its turn.
    fn try_begin_turn(&mut self) -> Option<M> {
        let (index, (message, metadata)) = (self.channels.iter().enumerate())
            .find_map(|(index, channel)| Some((index, channel.receiver.try_recv().ok()?)))?;
        let receive_event = self.channels[index].channel_stats.create_receive_event(metadata);
        probe::begin_turn(TurnCause::Message(receive_event));
        // Move that channel to the back, so that a busy one cannot starve the others.
        self.channels.rotate_left(index + 1);
        Some(message)
    }

    /// Like [`recv_until`](Self::recv_until), with no deadline.
    pub fn recv(&mut self) -> Result<M, ShutdownError> {
        Ok(self.recv_until(None)?.expect("a receive without a deadline cannot time out"))
    }

    /// Like [`recv`](Self::recv), but blocks in `source.next()`. The thread cannot observe shutdown
    /// there, so start it with [`spawn_detached`](super::Runtime::spawn_detached). If `source` is
    /// exhausted, discards this inbox's messages until shutdown.
    pub fn recv_from<T>(
        &mut self,
        source: &mut impl Iterator<Item = T>,
    ) -> Result<T, ShutdownError> {
        probe::end_turn();
        let Some(item) = source.next() else {
            // Returning would shut down every other thread, so block until shutdown instead.
            loop {
                self.recv()?;
            }
        };
        self.shutdown.ensure_running()?;
        probe::begin_turn(TurnCause::External);
        Ok(item)
    }
}

impl<M> PolledInbox<M> {
    /// Makes every later send call `callback`, after it has queued its message. Only the first call
    /// has an effect.
    pub fn set_wake_callback(&self, callback: impl Fn() + Send + Sync + 'static) {
        self.wakeup.0.get_or_init(|| Box::new(callback));
    }
}

impl<M, W: Wakeup> Inbox<M, W> {
    fn new(runtime: &Runtime, owner: &'static str) -> Self {
        let (shutdown, registry) = (runtime.shutdown.clone(), runtime.registry.clone());
        Self { owner, channels: Vec::new(), shutdown, registry, wakeup: Arc::default() }
    }

    /// Takes the queued messages, channel by channel, as part of the current turn. Never blocks.
    pub fn take_pending_messages(&self) -> impl Iterator<Item = M> {
        self.channels.iter().flat_map(|channel| {
            channel.receiver.try_iter().take(channel.receiver.len()).map(|(message, metadata)| {
                probe::record_event(ThreadEvent::Received(
                    channel.channel_stats.create_receive_event(metadata),
                ));
                message
            })
        })
    }

    /// Yields every remaining message, channel by channel, for a thread that outlives its senders.
    /// The iterator ignores shutdown, and blocks until every [`Address`] of this inbox is dropped.
    pub fn drain(self) -> impl Iterator<Item = M> + use<M, W> {
        // Dropping `self` releases the inbox's own senders, so the channels can disconnect.
        let receivers: Vec<_> =
            self.channels.iter().map(|channel| channel.receiver.clone()).collect();
        receivers.into_iter().flatten().map(|(message, _)| message)
    }

    /// Adds a channel that holds up to `capacity` messages, and returns its address. `wrap`
    /// converts each `T` to an `M`, on the sender's thread. `name` is for telemetry, and `Marker`
    /// is inferred: see [`LabeledMessage`].
    ///
    /// # Panics
    ///
    /// If `capacity` is 0 for a bounded channel. The owner is woken only for a queued message.
    pub fn add_channel<T: LabeledMessage<Marker>, Marker>(
        &mut self,
        name: &'static str,
        capacity: usize,
        overflow_policy: OverflowPolicy,
        wrap: impl Fn(T) -> M + Send + Sync + 'static,
    ) -> Address<T>
    where
        M: Send + 'static,
    {
        let (sender, receiver) = if overflow_policy == OverflowPolicy::Unbounded {
            unbounded()
        } else {
            assert_ne!(capacity, 0, "channel `{name}` needs a capacity of at least 1");
            bounded(capacity)
        };
        let channel_stats =
            self.registry.add_channel::<T, _>(self.owner, name, overflow_policy, &receiver);
        let channel = Arc::new(Channel { sender, receiver, channel_stats: channel_stats.clone() });
        self.channels.push(channel.clone());
        let (shutdown, wakeup) = (self.shutdown.clone(), self.wakeup.clone());
        let send_fn = move |message| {
            let metadata = channel.channel_stats.record_send(&message);
            channel.send((wrap(message), metadata), &shutdown)?;
            wakeup.wake_owner();
            Ok(())
        };
        Address { send_fn: Arc::new(send_fn), channel_stats }
    }
}
