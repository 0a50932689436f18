//! The channel behind both `crossbeam_channel` and `std::sync::mpsc`. The model decides which
//! message each call gets, and this holds the payloads.

use std::collections::VecDeque;
use std::fmt::Debug;
use std::panic::Location;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use super::inspection::format_primitive;
use crate::executor::{is_thread_running, perform, perform_at, try_with_model, with_model};
use crate::grading::{Feature, require_allowed};
use crate::model::ObjectId;
use crate::model::channel::{Channel, CountMessages, DropEndpoint, Side, Transfer};
use crate::model::select::{Case, Select, Selection, Ticket};
use crate::operation::{Blocking, SourceLocation};

/// When a channel drops the messages that were never received.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DiscardPolicy {
    WithLastReceiver,
    WithLastEndpoint,
}

struct Shared<T> {
    id: ObjectId,
    epoch: u64,
    capacity: Option<usize>,
    discard_policy: DiscardPolicy,
    /// Each with its ticket. The real lock is never held across an operation.
    payloads: Mutex<VecDeque<(usize, T)>>,
    formatter: OnceLock<fn(&T) -> String>,
}

/// A sender or a receiver.
pub(super) struct Endpoint<T> {
    shared: Arc<Shared<T>>,
    side: Side,
}

/// Returns the sender and the receiver of a new channel. A `capacity` of `None` is unbounded.
#[track_caller]
pub(super) fn create_channel<T>(
    capacity: Option<usize>,
    discard_policy: DiscardPolicy,
) -> [Endpoint<T>; 2] {
    require_allowed(Feature::Channel);
    let location = Location::caller();
    let (id, epoch) = with_model(|model| {
        let id = model.objects.add::<Channel>(location);
        let channel: &mut Channel = model.objects.get_mut(id);
        (channel.capacity, channel.endpoint_counts) = (capacity, [1, 1]);
        (id, model.epoch)
    });
    let shared = Arc::new(Shared {
        id,
        epoch,
        capacity,
        discard_policy,
        payloads: Mutex::default(),
        formatter: OnceLock::new(),
    });
    [
        Endpoint { shared: shared.clone(), side: Side::Sender },
        Endpoint { shared, side: Side::Receiver },
    ]
}

/// Performs `select`, and returns the case that it took and its ticket, or `None` if it took none.
pub(super) fn perform_select(
    location: SourceLocation,
    mut select: Select,
) -> Option<(usize, Option<Ticket>)> {
    loop {
        match perform_at(location, &select) {
            Selection::Case(index, ticket) => return Some((index, ticket)),
            Selection::Offered => select.has_offered = true,
            Selection::None => return None,
        }
    }
}

/// Why a send or a receive passed no message.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TransferError {
    NotReady,
    Disconnected,
}

impl<T> Endpoint<T> {
    pub(super) fn to_case(&self) -> Case {
        Case::Channel(self.shared.id, self.side)
    }

    pub(super) fn get_capacity(&self) -> Option<usize> {
        self.shared.capacity
    }

    pub(super) fn is_same_channel(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shared, &other.shared)
    }

    #[track_caller]
    pub(super) fn count_messages(&self) -> usize {
        perform(&CountMessages(self.shared.id))
    }

    pub(super) fn set_name(&self, name: &'static str)
    where
        T: Debug,
    {
        self.shared.formatter.get_or_init(|| |payload| format!("{payload:?}"));
        with_model(|model| model.objects.set_name(self.shared.id, name));
    }

    /// Selects among this one case.
    pub(super) fn reserve_ticket(
        &self,
        location: SourceLocation,
        blocking: Blocking,
    ) -> Result<Ticket, TransferError> {
        let cases = &[self.to_case()];
        let select =
            Select { cases, blocking, is_biased: false, defers_payload: false, has_offered: false };
        perform_select(location, select)
            .ok_or(TransferError::NotReady)?
            .1
            .ok_or(TransferError::Disconnected)
    }

    #[track_caller]
    pub(super) fn send(&self, payload: T, blocking: Blocking) -> Result<(), (TransferError, T)> {
        match self.reserve_ticket(Location::caller(), blocking) {
            Ok(ticket) => self.put_payload(Location::caller(), ticket, payload),
            Err(error) => return Err((error, payload)),
        }
        Ok(())
    }

    pub(super) fn receive(
        &self,
        location: SourceLocation,
        blocking: Blocking,
    ) -> Result<T, TransferError> {
        self.reserve_ticket(location, blocking).map(|ticket| self.take_payload(location, ticket))
    }

    pub(super) fn put_payload(&self, location: SourceLocation, ticket: Ticket, payload: T) {
        self.await_transfer(location, ticket);
        if with_model(|model| model.is_tracing()) {
            let text = self
                .shared
                .formatter
                .get()
                .map(|format| format(&payload))
                .or_else(|| format_primitive(&payload));
            with_model(|model| {
                model.objects.get_mut::<Channel>(self.shared.id).messages[ticket.index].text = text
            });
            self.trace_payload("sends", ticket);
        }
        self.lock_payloads().push_back((ticket.index, payload));
    }

    pub(super) fn take_payload(&self, location: SourceLocation, ticket: Ticket) -> T {
        self.await_transfer(location, ticket);
        self.trace_payload("receives", ticket);
        let mut payloads = self.lock_payloads();
        let position = payloads.iter().position(|&(index, _)| index == ticket.index);
        position
            .and_then(|position| payloads.remove(position))
            .expect("the selected operation is for this channel")
            .1
    }

    fn await_transfer(&self, location: SourceLocation, ticket: Ticket) {
        if ticket.is_deferred {
            perform_at(
                location,
                &Transfer { channel: self.shared.id, side: self.side, ticket: ticket.index },
            );
        }
    }

    fn trace_payload(&self, verb: &str, ticket: Ticket) {
        with_model(|model| {
            model.add_detail(|model| {
                match &model.objects.get::<Channel>(self.shared.id).messages[ticket.index].text {
                    Some(text) => format!("{verb} {text}"),
                    None => format!("{verb} message {}", ticket.index + 1),
                }
            })
        });
    }

    fn lock_payloads(&self) -> MutexGuard<'_, VecDeque<(usize, T)>> {
        self.shared.payloads.lock().expect("nothing panics while it holds the payloads")
    }

    /// Returns false for an endpoint that has outlived its execution's threads.
    fn is_in_execution(&self) -> bool {
        is_thread_running() && try_with_model(|model| model.epoch) == Some(self.shared.epoch)
    }
}

impl<T> Clone for Endpoint<T> {
    fn clone(&self) -> Self {
        if self.is_in_execution() {
            with_model(|model| {
                model.objects.get_mut::<Channel>(self.shared.id).endpoint_counts
                    [self.side as usize] += 1
            });
        }
        Self { shared: self.shared.clone(), side: self.side }
    }
}

impl<T> Drop for Endpoint<T> {
    fn drop(&mut self) {
        if self.is_in_execution()
            && let [sender_count, 0] = perform(&DropEndpoint(self.shared.id, self.side))
            && (sender_count == 0 || self.shared.discard_policy == DiscardPolicy::WithLastReceiver)
        {
            // A payload's destructor can perform operations, so the lock is released first.
            let payloads = std::mem::take(&mut *self.lock_payloads());
            drop(payloads);
        }
    }
}

/// Implements what every sender and receiver type has, whatever it wraps.
macro_rules! impl_endpoint_traits {
    ($($name:ident),*) => {$(
        impl<T> std::fmt::Debug for $name<T> {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )*};
}

/// Defines the methods and iterators of the `Receiver` in scope, which must have a `receive` like
/// [`Endpoint`]'s. Its library's error types must be in scope too.
macro_rules! define_receiver_api {
    () => {
        pub struct Iter<'a, T>(&'a Receiver<T>, SourceLocation, Blocking);
        pub type TryIter<'a, T> = Iter<'a, T>;
        pub struct IntoIter<T>(Receiver<T>, SourceLocation);

        impl<T> Receiver<T> {
            #[track_caller]
            pub fn recv(&self) -> Result<T, RecvError> {
                self.receive(Location::caller(), Blocking::Forever).map_err(|_| RecvError)
            }

            #[track_caller]
            pub fn try_recv(&self) -> Result<T, TryRecvError> {
                self.receive(Location::caller(), Blocking::Never).map_err(|error| match error {
                    TransferError::NotReady => TryRecvError::Empty,
                    TransferError::Disconnected => TryRecvError::Disconnected,
                })
            }

            #[track_caller]
            pub fn recv_timeout(
                &self,
                timeout: std::time::Duration,
            ) -> Result<T, RecvTimeoutError> {
                self.receive(Location::caller(), Blocking::from_timeout(timeout)).map_err(|error| {
                    match error {
                        TransferError::NotReady => {
                            $crate::facade::std::time::advance_clock(timeout);
                            RecvTimeoutError::Timeout
                        }
                        TransferError::Disconnected => RecvTimeoutError::Disconnected,
                    }
                })
            }

            #[track_caller]
            pub fn iter(&self) -> Iter<'_, T> {
                Iter(self, Location::caller(), Blocking::Forever)
            }

            #[track_caller]
            pub fn try_iter(&self) -> TryIter<'_, T> {
                Iter(self, Location::caller(), Blocking::Never)
            }
        }

        impl<T> Iterator for Iter<'_, T> {
            type Item = T;

            fn next(&mut self) -> Option<T> {
                self.0.receive(self.1, self.2).ok()
            }
        }

        impl<T> Iterator for IntoIter<T> {
            type Item = T;

            fn next(&mut self) -> Option<T> {
                self.0.receive(self.1, Blocking::Forever).ok()
            }
        }

        impl<'a, T> IntoIterator for &'a Receiver<T> {
            type Item = T;
            type IntoIter = Iter<'a, T>;

            #[track_caller]
            fn into_iter(self) -> Iter<'a, T> {
                self.iter()
            }
        }

        impl<T> IntoIterator for Receiver<T> {
            type Item = T;
            type IntoIter = IntoIter<T>;

            #[track_caller]
            fn into_iter(self) -> IntoIter<T> {
                IntoIter(self, Location::caller())
            }
        }
    };
}

pub(super) use {define_receiver_api, impl_endpoint_traits};
