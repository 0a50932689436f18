//! Sending and receiving. Each is a selection among cases, of which `send` and `recv` have one.
//!
//! Alternative `n` takes case `n`, and the last alternative takes none. A thread that has to wait
//! for a rendezvous selects twice: once to publish its offers, and once to learn the result.

use super::channel::{Channel, Message, Offer, Side};
use super::{Model, ObjectId};
use crate::clock::ThreadId;
use crate::operation::AccessKind::{self, Read, Write};
use crate::operation::{Blocking, Footprint, Likelihood, Operation, Part, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Case {
    Channel(ObjectId, Side),
    /// May be taken at any point, but never has to be.
    Timer,
    Never,
}

/// A thread's part in a rendezvous that it had to wait for.
#[derive(Default)]
pub(crate) struct Rendezvous {
    /// The channels on which it has offers.
    channels: Vec<ObjectId>,
    /// The case and the ticket, once another thread has accepted an offer.
    accepted_offer: Option<(usize, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Selection {
    /// The index of the case, and its message. There is none for a timer or a disconnection.
    Case(usize, Option<Ticket>),
    /// The thread has published its offers, and must select again.
    Offered,
    /// No case was ready.
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ticket {
    pub index: usize,
    /// Whether both sides must perform a [`Transfer`](super::channel::Transfer).
    pub is_deferred: bool,
}

pub(crate) struct Select<'a> {
    pub cases: &'a [Case],
    pub blocking: Blocking,
    /// Whether the first ready case is taken, instead of any.
    pub is_biased: bool,
    /// Whether a sender computes its message only after it has been selected.
    pub defers_payload: bool,
    pub has_offered: bool,
}

fn find_offer(channel: &Channel, side: Side, thread: ThreadId) -> Option<Offer> {
    channel.offers.iter().find(|offer| offer.side != side && offer.thread != thread).copied()
}

/// Returns whether `thread` can pass a message on `side` of `channel` now.
fn can_transfer(channel: &Channel, side: Side, thread: ThreadId) -> bool {
    match side {
        _ if channel.is_rendezvous() => find_offer(channel, side, thread).is_some(),
        Side::Receiver => channel.count_queued_messages() > 0,
        Side::Sender => {
            channel.has_endpoint(Side::Receiver)
                && channel.capacity != Some(channel.count_queued_messages())
        }
    }
}

fn is_ready(model: &Model, thread: ThreadId, case: &Case) -> bool {
    let &Case::Channel(id, side) = case else { return false };
    let channel: &Channel = model.objects.get(id);
    can_transfer(channel, side, thread) || !channel.has_endpoint(side.get_opposite())
}

fn withdraw_offers(model: &mut Model, thread: ThreadId) {
    for id in model.threads[thread].rendezvous.channels.drain(..) {
        model.objects.get_mut::<Channel>(id).offers.retain(|offer| offer.thread != thread);
    }
}

impl Select<'_> {
    fn iter_rendezvous_cases(
        &self,
        model: &Model,
    ) -> impl Iterator<Item = (usize, ObjectId, Side)> {
        self.cases.iter().enumerate().filter_map(|(index, case)| match *case {
            Case::Channel(id, side) if model.objects.get::<Channel>(id).is_rendezvous() => {
                Some((index, id, side))
            }
            _ => None,
        })
    }

    fn should_offer(&self, model: &Model) -> bool {
        !self.has_offered
            && self.blocking != Blocking::Never
            && self.iter_rendezvous_cases(model).next().is_some()
    }

    fn is_possible(&self, model: &Model, thread: ThreadId, index: usize) -> bool {
        let is_any_ready = |cases: &[Case]| cases.iter().any(|case| is_ready(model, thread, case));
        match (model.threads[thread].rendezvous.accepted_offer, self.cases.get(index)) {
            (Some((accepted_index, _)), _) => index == accepted_index,
            (None, Some(case)) => {
                (*case == Case::Timer || is_ready(model, thread, case))
                    && !(self.is_biased && is_any_ready(&self.cases[..index]))
            }
            (None, None) => {
                (self.blocking != Blocking::Forever || self.should_offer(model))
                    && !is_any_ready(self.cases)
            }
        }
    }

    /// Passes a message on `side` of the channel `id`, where [`can_transfer`] holds.
    fn transfer_message(&self, model: &mut Model, id: ObjectId, side: Side) -> Ticket {
        let thread = model.current_thread;
        let (channel, clock) = model.borrow_with_clock::<Channel>(id);
        let mut index = channel.messages.len();
        if let Some(offer) = find_offer(channel, side, thread) {
            let receiver = if side == Side::Receiver { thread } else { offer.thread };
            let receive_clock = model.threads[receiver].clock.clone();
            withdraw_offers(model, offer.thread);
            model.threads[offer.thread].rendezvous.accepted_offer = Some((offer.case_index, index));
            let channel: &mut Channel = model.objects.get_mut(id);
            channel.messages.push(Message::default());
            (channel.messages[index].receive_clock, channel.messages[index].is_deferred) =
                (receive_clock, true);
            channel.received_count += 1;
            return Ticket { index, is_deferred: true };
        }
        if side == Side::Sender {
            // The receive that freed this slot happens before the send that fills it.
            if let Some(previous_index) =
                channel.capacity.and_then(|capacity| index.checked_sub(capacity))
            {
                clock.join(&channel.messages[previous_index].receive_clock);
            }
            channel.messages.push(Message::default());
            (channel.messages[index].send_clock, channel.messages[index].is_deferred) =
                (clock.clone(), self.defers_payload);
        } else {
            index = channel.received_count;
            channel.received_count += 1;
            let message = &mut channel.messages[index];
            if !message.is_deferred {
                clock.join(&message.send_clock);
            }
            message.receive_clock = clock.clone();
        }
        Ticket { index, is_deferred: channel.messages[index].is_deferred }
    }
}

/// Adds the accesses of one case on a buffered channel. `transfers` is whether it passes a message,
/// and `readiness` is the access to the part that makes it ready.
fn list_buffer_accesses(
    channel: &Channel,
    side: Side,
    transfers: bool,
    readiness: AccessKind,
    mut add: impl FnMut(Part, AccessKind),
) {
    let end_access = if transfers { Write } else { Read };
    if side == Side::Receiver {
        let ticket = channel.received_count as u32;
        add(Part::Head, end_access);
        add(Part::Message(ticket), readiness);
        if transfers && channel.capacity.is_some() {
            add(Part::FreeSlot(ticket), Write);
        }
        return;
    }
    let ticket = channel.messages.len();
    add(Part::Tail, end_access);
    add(Part::State, Read);
    if let Some(previous_ticket) =
        channel.capacity.and_then(|capacity| ticket.checked_sub(capacity))
    {
        add(Part::FreeSlot(previous_ticket as u32), if transfers { readiness } else { Read });
    }
    if transfers {
        add(Part::Message(ticket as u32), Write);
    }
}

impl Operation for Select<'_> {
    type Output = Selection;

    fn is_blocked(&self, model: &Model, thread: ThreadId) -> bool {
        !(0..=self.cases.len()).any(|index| self.is_possible(model, thread, index))
    }

    fn count_alternatives(&self, _: &Model, _: ThreadId) -> u32 {
        self.cases.len() as u32 + 1
    }

    fn classify_alternative(
        &self,
        model: &Model,
        thread: ThreadId,
        alternative: u32,
    ) -> Option<Likelihood> {
        self.is_possible(model, thread, alternative as usize).then_some(Likelihood::Ordinary)
    }

    fn list_accesses(
        &self,
        model: &Model,
        thread: ThreadId,
        alternative: u32,
        footprint: &mut Footprint,
    ) {
        let chosen_index = alternative as usize;
        // If nothing else could have been chosen, running earlier would only have blocked.
        let is_forced = self.blocking == Blocking::Forever
            && !self.should_offer(model)
            && self.cases.iter().enumerate().all(|(index, case)| {
                index == chosen_index || !(*case == Case::Timer || is_ready(model, thread, case))
            });
        if self.has_offered {
            let kind = if is_forced && self.cases.len() == 1 { AccessKind::Await } else { Read };
            footprint.add_thread(thread, Part::Signal, kind);
        }
        let is_accepted = model.threads[thread].rendezvous.accepted_offer.is_some();
        let changes_offers =
            self.has_offered || chosen_index == self.cases.len() && self.should_offer(model);
        for (index, case) in self.cases.iter().enumerate() {
            let &Case::Channel(id, side) = case else { continue };
            let channel: &Channel = model.objects.get(id);
            let transfers = index == chosen_index && can_transfer(channel, side, thread);
            if !channel.is_rendezvous() {
                let readiness =
                    if index == chosen_index && is_forced { AccessKind::Await } else { Read };
                list_buffer_accesses(channel, side, transfers, readiness, |part, kind| {
                    footprint.add_object(id, part, kind)
                });
            } else if !is_accepted {
                footprint.add_object(
                    id,
                    Part::Tail,
                    if transfers || changes_offers { Write } else { Read },
                );
                if let Some(offer) = find_offer(channel, side, thread).filter(|_| transfers) {
                    footprint.add_thread(offer.thread, Part::Signal, Write);
                    for &other_id in &model.threads[offer.thread].rendezvous.channels {
                        footprint.add_object(other_id, Part::Tail, Write);
                    }
                }
            } else if self.cases.len() > 1 {
                footprint.add_object(id, Part::Tail, Read);
            }
        }
    }

    fn execute(&self, model: &mut Model, alternative: u32) -> Selection {
        let (thread, case_index) = (model.current_thread, alternative as usize);
        if let Some((_, index)) = model.get_current_thread().rendezvous.accepted_offer.take() {
            return Selection::Case(case_index, Some(Ticket { index, is_deferred: true }));
        }
        withdraw_offers(model, thread);
        if let Some(&Case::Channel(id, side)) = self.cases.get(case_index) {
            if self.cases.len() > 1 {
                model.add_detail(|model| {
                    format!("takes {} ", model.format_name(Target::Object(id)))
                });
            }
            if can_transfer(model.objects.get(id), side, thread) {
                model.observation.value = alternative.into();
                return Selection::Case(case_index, Some(self.transfer_message(model, id, side)));
            }
        }
        model.record_poll(alternative);
        match self.cases.get(case_index) {
            Some(&Case::Channel(id, side)) => {
                let (channel, clock) = model.borrow_with_clock::<Channel>(id);
                clock.join(&channel.drop_clocks[side.get_opposite() as usize]);
                model.add_detail(|_| "is disconnected");
            }
            Some(_) => model.add_detail(|_| "the timer fires"),
            None if self.should_offer(model) => {
                for (case_index, id, side) in self.iter_rendezvous_cases(model).collect::<Vec<_>>()
                {
                    model.objects.get_mut::<Channel>(id).offers.push(Offer {
                        thread,
                        side,
                        case_index,
                    });
                    model.threads[thread].rendezvous.channels.push(id);
                }
                model.add_detail(|_| "starts to wait");
                return Selection::Offered;
            }
            None => {
                model.add_detail(|_| {
                    if self.blocking == Blocking::Never { "is not ready" } else { "times out" }
                });
                return Selection::None;
            }
        }
        Selection::Case(case_index, None)
    }

    fn is_selection(&self) -> bool {
        self.cases.len() > 1
    }

    fn describe(&self) -> (&'static str, Target) {
        let &[Case::Channel(id, side)] = self.cases else { return ("select", Target::None) };
        let verb = match (side, self.blocking) {
            (Side::Sender, Blocking::Never) => "try to send on",
            (Side::Sender, _) => "send on",
            (Side::Receiver, Blocking::Never) => "try to receive from",
            (Side::Receiver, _) => "receive from",
        };
        (verb, Target::Object(id))
    }
}
