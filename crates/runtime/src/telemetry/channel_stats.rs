//! A channel's configuration and counters, independent of its message type.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use parking_lot::Mutex;

use super::flight_recorder::LateEvent;
use super::registry::SharedTelemetry;
use super::{
    BlockingChannel, LATE_TICK_THRESHOLD, LabeledMessage, LateSubject, MessageLabel, ReceiveEvent,
    ThreadEvent,
};
use crate::{OverflowPolicy, probe};

/// The telemetry of one channel, shared by its senders, its inbox and the registry.
pub struct ChannelStats {
    /// The channel's name within its owner's inbox.
    pub name: &'static str,
    /// The name of the thread that receives from it.
    pub owner: &'static str,
    /// The type that its address accepts, from [`std::any::type_name`].
    pub message_type: &'static str,
    /// In messages. `None` if the channel is unbounded.
    pub capacity: Option<usize>,
    /// What a send does when the channel is full.
    pub overflow_policy: OverflowPolicy,
    pub(crate) queue_length_fn: Box<dyn Fn() -> usize + Send + Sync>,
    pub(crate) shared: Arc<SharedTelemetry>,
    pub(crate) role: OnceLock<ChannelRole>,
    pub(crate) counters: ChannelCounters,
}

/// A channel's part in a ring.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ChannelRole {
    /// Its message ends a tick.
    TickEnd,
    /// Its message is a result of a tick, so it can be late.
    View,
}

/// `Relaxed` ordering is sufficient for the counts: they guard no other memory.
#[derive(Default)]
pub(crate) struct ChannelCounters {
    send_count: AtomicU64,
    drop_count: AtomicU64,
    sender_names: Mutex<Vec<&'static str>>,
    /// With the send count that includes its message.
    latest_label: Mutex<Option<(u64, Arc<MessageLabel>)>>,
}

/// Enqueued with each message, so that its delivery can be timed and drawn.
pub struct MessageMetadata {
    sender_name: &'static str,
    send_time: Instant,
    origin_time: Instant,
    label: Option<Arc<MessageLabel>>,
}

impl ChannelStats {
    /// Returns the number of messages that are queued now.
    pub fn get_queue_length(&self) -> usize {
        (self.queue_length_fn)()
    }

    /// Returns the number of sends so far, including those that are blocked or were discarded.
    pub fn get_send_count(&self) -> u64 {
        self.counters.send_count.load(Relaxed)
    }

    /// Returns the number of messages that the overflow policy has discarded so far.
    pub fn get_drop_count(&self) -> u64 {
        self.counters.drop_count.load(Relaxed)
    }

    /// Returns the name of every thread that has sent on the channel, in order of first send.
    pub fn get_sender_names(&self) -> Vec<&'static str> {
        self.counters.sender_names.lock().clone()
    }

    /// Returns the label of the last message sent, or `None` if labels were disabled at the time.
    pub fn get_latest_label(&self) -> Option<Arc<MessageLabel>> {
        let (send_count, label) = self.counters.latest_label.lock().clone()?;
        (send_count == self.get_send_count()).then_some(label)
    }

    /// Counts `message`, which is about to be sent, and returns the metadata to enqueue with it.
    pub(crate) fn record_send<Marker>(
        &self,
        message: &impl LabeledMessage<Marker>,
    ) -> MessageMetadata {
        let (sender_name, origin_time) = probe::begin_send();
        let label = self.shared.is_detail_enabled().then(|| Arc::new(message.create_label()));
        let send_count = self.counters.send_count.fetch_add(1, Relaxed) + 1;
        if let Some(label) = &label {
            *self.counters.latest_label.lock() = Some((send_count, label.clone()));
        }
        let mut sender_names = self.counters.sender_names.lock();
        if !sender_names.contains(&sender_name) {
            sender_names.push(sender_name);
        }
        drop(sender_names);

        let (send_time, role) = (Instant::now(), self.role.get().copied());
        let origin_time =
            origin_time.filter(|_| role != Some(ChannelRole::TickEnd)).unwrap_or(send_time);
        if role == Some(ChannelRole::View) && send_time - origin_time >= LATE_TICK_THRESHOLD {
            let subject = LateSubject::Tick(message.create_label().tick);
            self.shared.late_events.push(LateEvent {
                subject,
                thread_name: sender_name,
                time_range: origin_time..send_time,
            });
        }
        if self.shared.is_tracing {
            let queue_length =
                (self.get_queue_length() + 1).min(self.capacity.unwrap_or(usize::MAX));
            let tick = label.as_ref().and_then(|label| label.tick);
            probe::record_event(ThreadEvent::Sent {
                receiver_name: self.owner,
                channel_name: self.name,
                send_time,
                queue_length,
                tick,
            });
        }
        MessageMetadata { sender_name, send_time, origin_time, label }
    }

    /// Counts one message that the overflow policy discarded.
    pub(crate) fn record_drop(&self) {
        self.counters.drop_count.fetch_add(1, Relaxed);
    }

    /// Identifies this channel in the state of a sender that is blocked on it.
    pub fn to_blocking_channel(&self) -> BlockingChannel {
        BlockingChannel { name: self.name, owner: self.owner }
    }

    /// Creates the event for a message that has just been dequeued. `woke_receiver` is false until
    /// `ThreadRecord::begin_turn` computes it.
    #[inline]
    pub(crate) fn create_receive_event(
        &self,
        MessageMetadata { sender_name, send_time, origin_time, label }: MessageMetadata,
    ) -> ReceiveEvent {
        let (receive_time, queue_length) = (Instant::now(), self.get_queue_length());
        ReceiveEvent {
            channel_name: self.name,
            sender_name,
            send_time,
            origin_time,
            receive_time,
            queue_length,
            woke_receiver: false,
            label,
        }
    }
}
