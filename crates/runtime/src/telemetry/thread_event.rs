//! The entries of a thread's record.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::MessageLabel;

/// The full channel on which a sender is blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockingChannel {
    /// The channel's name.
    pub name: &'static str,
    /// The name of the thread that must receive from it to unblock the sender.
    pub owner: &'static str,
}

/// An entry in a thread's record.
#[derive(Clone, Debug)]
pub enum ThreadEvent {
    /// The interval from waking up to waiting again.
    Turn(Turn),
    /// An interval within a turn in which a send was blocked on a full channel.
    Blocked {
        /// When the thread blocked.
        start: Instant,
        /// When it resumed.
        end: Instant,
        /// The channel that was full.
        channel: BlockingChannel,
    },
    /// An interval within a turn in which the thread was in an injected delay, stall or jitter.
    Injected {
        /// When the thread went to sleep.
        start: Instant,
        /// When it was due to resume.
        end: Instant,
    },
    /// The thread received a message.
    Received(ReceiveEvent),
    /// The thread started a send. Recorded only while tracing is enabled.
    Sent {
        /// The thread that owns the channel.
        receiver_name: &'static str,
        /// The channel's name within its owner's inbox.
        channel_name: &'static str,
        /// When the send started, before any blocking.
        send_time: Instant,
        /// The queue length including this message, capped at the capacity.
        queue_length: usize,
        /// The tick number from the message's label.
        tick: Option<u64>,
    },
}

/// The interval from waking up to waiting again.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    /// When the thread woke up.
    pub start: Instant,
    /// When it started to wait again.
    pub end: Instant,
    /// When the chain of causes that led to this turn started: its message's `origin_time`, its
    /// deadline, or with neither, `start`.
    pub origin_time: Instant,
    /// The wall time, excluding time blocked.
    pub busy_time: Duration,
    /// Time spent on a core. Measured only while the overlay is visible or tracing is enabled.
    pub cpu_time: Option<Duration>,
    /// `cpu_time`, or else for a long turn, an upper bound that includes up to 50 ms of earlier
    /// turns.
    pub max_cpu_time: Option<Duration>,
    /// The core, if the turn began and ended on the same one. Measured when `cpu_time` is.
    pub core: Option<usize>,
    /// `Some` if the turn drew and presented a frame.
    pub frame: Option<FrameStats>,
}

/// What is measured only for a frame's turn, which can also sleep in the display's driver.
#[derive(Clone, Copy, Debug)]
pub struct FrameStats {
    /// The time for which the OS reports the thread as runnable but not running. Only Linux does.
    pub core_wait: Option<Duration>,
}

/// The delivery of one message.
#[derive(Clone, Debug)]
pub struct ReceiveEvent {
    /// The channel's name within the receiver's inbox.
    pub channel_name: &'static str,
    /// The sending thread's name, or `outside` if it belongs to no runtime.
    pub sender_name: &'static str,
    /// When the send started, before any blocking.
    pub send_time: Instant,
    /// The `origin_time` of the sender's turn. The message that ends a tick starts a new chain.
    pub origin_time: Instant,
    /// When the receiver dequeued the message.
    pub receive_time: Instant,
    /// The number of messages left in the channel.
    pub queue_length: usize,
    /// Whether the receiver was waiting at `send_time`, so that the latency is that of one wake-up.
    pub woke_receiver: bool,
    /// `None` unless the overlay was visible or tracing was enabled at `send_time`.
    pub label: Option<Arc<MessageLabel>>,
}

impl ThreadEvent {
    /// Returns `None` unless this is [`Self::Received`].
    pub fn as_received(&self) -> Option<&ReceiveEvent> {
        if let Self::Received(receive_event) = self { Some(receive_event) } else { None }
    }

    /// Returns when the event finished. A thread's record is sorted by this time.
    pub fn get_end_time(&self) -> Instant {
        match *self {
            Self::Turn(Turn { end, .. })
            | Self::Blocked { end, .. }
            | Self::Injected { end, .. } => end,
            Self::Received(ref receive_event) => receive_event.receive_time,
            Self::Sent { send_time, .. } => send_time,
        }
    }
}
