//! A channel's state, and its operations other than sending and receiving, which are in `select.rs`.
//!
//! Each message has a *ticket*, its index among all that were sent. Senders conflict on the
//! `Tail`, and receivers on the `Head`, but a send and a receive meet only on one `Message` or
//! `FreeSlot`. So a pipeline takes one execution, however its stages interleave. A rendezvous
//! channel has no buffer, and uses `Tail` for all of its state.

use super::{Model, ObjectId, ObjectState};
use crate::clock::{ThreadId, VectorClock};
use crate::operation::{AccessKind, Footprint, Operation, Part, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Sender,
    Receiver,
}

impl Side {
    pub(super) fn get_opposite(self) -> Self {
        if self == Self::Sender { Self::Receiver } else { Self::Sender }
    }
}

#[derive(Default)]
pub(crate) struct Channel {
    /// `None` if it is unbounded.
    pub capacity: Option<usize>,
    /// Indexed by ticket.
    pub messages: Vec<Message>,
    pub(super) received_count: usize,
    /// Indexed by [`Side`], as is the next field.
    pub endpoint_counts: [usize; 2],
    /// The joined clocks of the dropped endpoints.
    pub(super) drop_clocks: [VectorClock; 2],
    /// The threads that offer a rendezvous, oldest first.
    pub(super) offers: Vec<Offer>,
}

#[derive(Default)]
pub(crate) struct Message {
    pub(super) send_clock: VectorClock,
    pub(super) receive_clock: VectorClock,
    /// Whether the payload follows in a [`Transfer`], as in a rendezvous or a `select!` arm.
    pub(super) is_deferred: bool,
    has_payload: bool,
    /// The payload, if it is being displayed.
    pub text: Option<String>,
}

#[derive(Clone, Copy)]
pub(super) struct Offer {
    pub thread: ThreadId,
    pub side: Side,
    pub case_index: usize,
}

impl Channel {
    pub(super) fn is_rendezvous(&self) -> bool {
        self.capacity == Some(0)
    }

    pub(super) fn count_queued_messages(&self) -> usize {
        self.messages.len() - self.received_count
    }

    pub(super) fn has_endpoint(&self, side: Side) -> bool {
        self.endpoint_counts[side as usize] > 0
    }
}

impl ObjectState for Channel {
    fn get_kind(&self) -> &'static str {
        "channel"
    }

    fn reset(&mut self) {
        self.messages.clear();
        self.offers.clear();
        (self.received_count, self.drop_clocks) = Default::default();
    }

    fn format_value(&self, _: &Model) -> String {
        let queued_messages = self.messages[self.received_count..].iter();
        let texts: Vec<_> =
            queued_messages.map(|message| message.text.as_deref().unwrap_or("?")).collect();
        let status = match self.endpoint_counts[Side::Sender as usize] {
            _ if self.capacity == Some(texts.len()) => "full".to_owned(),
            1 => "1 sender".to_owned(),
            sender_count => format!("{sender_count} senders"),
        };
        format!("[{}] {status}", texts.join(", "))
    }
}

/// Drops an endpoint, and returns how many senders and receivers remain. A clone needs no
/// operation, because the original keeps its side connected.
pub(crate) struct DropEndpoint(pub ObjectId, pub Side);

impl Operation for DropEndpoint {
    type Output = [usize; 2];

    fn list_accesses(&self, model: &Model, _: ThreadId, _: u32, footprint: &mut Footprint) {
        let channel: &Channel = model.objects.get(self.0);
        let mut add = |part, kind| footprint.add_object(self.0, part, kind);
        let part = if self.1 == Side::Sender { Part::Senders } else { Part::Receivers };
        if channel.endpoint_counts[self.1 as usize] > 1 {
            return add(part, AccessKind::Update);
        }
        add(part, AccessKind::Write);
        // To a receiver, a disconnection is one more message.
        let visible_part = match self.1 {
            _ if channel.is_rendezvous() => Part::Tail,
            Side::Sender => Part::Message(channel.messages.len() as u32),
            Side::Receiver => Part::State,
        };
        add(visible_part, AccessKind::Write);
        // Whichever side disconnects last drops the unreceived messages.
        if self.1 == Side::Sender && channel.count_queued_messages() > 0 {
            add(Part::State, AccessKind::Read);
        }
    }

    fn execute(&self, model: &mut Model, _: u32) -> [usize; 2] {
        let (channel, clock) = model.borrow_with_clock::<Channel>(self.0);
        channel.drop_clocks[self.1 as usize].join(clock);
        channel.endpoint_counts[self.1 as usize] -= 1;
        let endpoint_counts = channel.endpoint_counts;
        if endpoint_counts[Side::Receiver as usize] == 0 {
            // This thread may drop the unreceived messages.
            channel.messages[channel.received_count..]
                .iter()
                .for_each(|message| clock.join(&message.send_clock));
        }
        match endpoint_counts[self.1 as usize] {
            0 if endpoint_counts != [0, 0] => model.add_detail(|_| "disconnects it"),
            0 => {}
            _ => model.record_poll(false),
        }
        endpoint_counts
    }

    fn describe(&self) -> (&'static str, Target) {
        let verb = if self.1 == Side::Sender { "drop a sender of" } else { "drop a receiver of" };
        (verb, Target::Object(self.0))
    }

    fn is_observable(&self, model: &Model) -> bool {
        let channel: &Channel = model.objects.get(self.0);
        channel.endpoint_counts[self.1 as usize] == 1 && channel.has_endpoint(self.1.get_opposite())
    }

    fn is_implicit(&self) -> bool {
        true
    }
}

/// Returns the number of queued messages.
pub(crate) struct CountMessages(pub ObjectId);

impl Operation for CountMessages {
    type Output = usize;

    fn list_accesses(&self, _: &Model, _: ThreadId, _: u32, footprint: &mut Footprint) {
        footprint.add_object(self.0, Part::Head, AccessKind::Read);
        footprint.add_object(self.0, Part::Tail, AccessKind::Read);
    }

    fn execute(&self, model: &mut Model, _: u32) -> usize {
        let message_count = model.objects.get::<Channel>(self.0).count_queued_messages();
        model.record_poll(message_count as u64);
        model.add_detail(|_| format!("the length is {message_count}"));
        message_count
    }

    fn describe(&self) -> (&'static str, Target) {
        ("inspect", Target::Object(self.0))
    }
}

/// Provides the payload of a deferred message or, for the receiver, blocks until it is there.
pub(crate) struct Transfer {
    pub channel: ObjectId,
    pub side: Side,
    pub ticket: usize,
}

impl Operation for Transfer {
    type Output = ();

    fn is_blocked(&self, model: &Model, _: ThreadId) -> bool {
        self.side == Side::Receiver
            && !model.objects.get::<Channel>(self.channel).messages[self.ticket].has_payload
    }

    fn list_accesses(&self, _: &Model, _: ThreadId, _: u32, footprint: &mut Footprint) {
        let kind = if self.side == Side::Sender { AccessKind::Write } else { AccessKind::Await };
        footprint.add_object(self.channel, Part::Payload(self.ticket as u32), kind);
    }

    fn execute(&self, model: &mut Model, _: u32) {
        let (channel, clock) = model.borrow_with_clock::<Channel>(self.channel);
        let is_rendezvous = channel.is_rendezvous();
        let message = &mut channel.messages[self.ticket];
        if self.side == Side::Receiver {
            return clock.join(&message.send_clock);
        }
        (message.has_payload, message.send_clock) = (true, clock.clone());
        if is_rendezvous {
            clock.join(&message.receive_clock);
        }
    }

    fn describe(&self) -> (&'static str, Target) {
        (
            if self.side == Side::Sender { "send on" } else { "receive from" },
            Target::Object(self.channel),
        )
    }

    fn is_implicit(&self) -> bool {
        true
    }
}
