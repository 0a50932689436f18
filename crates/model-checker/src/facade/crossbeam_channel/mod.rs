//! `crossbeam_channel`'s channels and timers.

mod select;

use std::panic::Location;
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub use ::crossbeam_channel::{
    RecvError, RecvTimeoutError, SelectTimeoutError, SendError, SendTimeoutError, TryRecvError,
    TrySelectError, TrySendError,
};
pub use select::{Select, SelectedOperation};

pub use crate::{facade_select as select, facade_select_biased as select_biased};

use super::channel::{
    DiscardPolicy, Endpoint, TransferError, create_channel, define_receiver_api,
    impl_endpoint_traits,
};
use super::std::time::{Instant, advance_clock};
use crate::model::select::Case;
use crate::operation::{Blocking, SourceLocation};

pub struct Sender<T>(Endpoint<T>);
pub struct Receiver<T>(Flavor<T>);

enum Flavor<T> {
    Channel(Endpoint<T>),
    /// The function is the identity, since `T` is `Instant`.
    Timer(Arc<Timer>, fn(Instant) -> T),
    Never,
}

struct Timer {
    /// `None` once a timer with no period has fired.
    deadline: Mutex<Option<Instant>>,
    period: Option<Duration>,
}

impl Timer {
    fn can_fire(&self) -> bool {
        let deadline = self.deadline.lock().ok().and_then(|deadline| *deadline);
        deadline.is_some_and(|deadline| {
            Blocking::from_timeout(deadline.compute_remaining_time()) != Blocking::Forever
        })
    }

    fn fire(&self) -> Instant {
        let mut next_deadline =
            self.deadline.lock().expect("nothing panics while it holds the deadline");
        let deadline = next_deadline.unwrap_or_else(Instant::now);
        advance_clock(deadline.compute_remaining_time());
        *next_deadline = self.period.map(|period| deadline + period);
        deadline
    }
}

#[track_caller]
pub fn bounded<T>(capacity: usize) -> (Sender<T>, Receiver<T>) {
    let [sender, receiver] = create_channel(Some(capacity), DiscardPolicy::WithLastEndpoint);
    (Sender(sender), Receiver(Flavor::Channel(receiver)))
}

#[track_caller]
pub fn unbounded<T>() -> (Sender<T>, Receiver<T>) {
    let [sender, receiver] = create_channel(None, DiscardPolicy::WithLastReceiver);
    (Sender(sender), Receiver(Flavor::Channel(receiver)))
}

pub fn after(duration: Duration) -> Receiver<Instant> {
    Instant::now().checked_add(duration).map_or(never(), at)
}

pub fn at(deadline: Instant) -> Receiver<Instant> {
    Receiver(Flavor::Timer(
        Arc::new(Timer { deadline: Some(deadline).into(), period: None }),
        |instant| instant,
    ))
}

pub fn tick(period: Duration) -> Receiver<Instant> {
    let timer = Timer { deadline: Some(Instant::now() + period).into(), period: Some(period) };
    Receiver(Flavor::Timer(Arc::new(timer), |instant| instant))
}

pub const fn never<T>() -> Receiver<T> {
    Receiver(Flavor::Never)
}

impl<T> Sender<T> {
    #[track_caller]
    pub fn send(&self, message: T) -> Result<(), SendError<T>> {
        self.0.send(message, Blocking::Forever).map_err(|(_, message)| SendError(message))
    }

    #[track_caller]
    pub fn try_send(&self, message: T) -> Result<(), TrySendError<T>> {
        self.0.send(message, Blocking::Never).map_err(|(error, message)| match error {
            TransferError::NotReady => TrySendError::Full(message),
            TransferError::Disconnected => TrySendError::Disconnected(message),
        })
    }

    #[track_caller]
    pub fn send_timeout(&self, message: T, timeout: Duration) -> Result<(), SendTimeoutError<T>> {
        self.0.send(message, Blocking::from_timeout(timeout)).map_err(
            |(error, message)| match error {
                TransferError::NotReady => {
                    advance_clock(timeout);
                    SendTimeoutError::Timeout(message)
                }
                TransferError::Disconnected => SendTimeoutError::Disconnected(message),
            },
        )
    }

    #[track_caller]
    pub fn send_deadline(&self, message: T, deadline: Instant) -> Result<(), SendTimeoutError<T>> {
        self.send_timeout(message, deadline.compute_remaining_time())
    }

    fn get_endpoint(&self) -> Option<&Endpoint<T>> {
        Some(&self.0)
    }
}

impl<T> Receiver<T> {
    #[track_caller]
    pub fn recv_deadline(&self, deadline: Instant) -> Result<T, RecvTimeoutError> {
        self.recv_timeout(deadline.compute_remaining_time())
    }

    fn receive(&self, location: SourceLocation, blocking: Blocking) -> Result<T, TransferError> {
        if let Flavor::Channel(endpoint) = &self.0 {
            return endpoint.receive(location, blocking);
        }
        let operation = Select::perform(&[self.to_case()], false, blocking, location);
        operation.and_then(|operation| operation.recv(self).ok()).ok_or(TransferError::NotReady)
    }

    fn to_case(&self) -> Case {
        match &self.0 {
            Flavor::Channel(endpoint) => endpoint.to_case(),
            Flavor::Timer(timer, _) if timer.can_fire() => Case::Timer,
            Flavor::Timer(..) | Flavor::Never => Case::Never,
        }
    }

    fn get_endpoint(&self) -> Option<&Endpoint<T>> {
        if let Flavor::Channel(endpoint) = &self.0 { Some(endpoint) } else { None }
    }
}

/// A timer counts as an empty channel with a capacity of 1.
macro_rules! impl_queries {
    ($($name:ident),*) => {$(
        impl<T> $name<T> {
            #[track_caller]
            pub fn len(&self) -> usize {
                let Some(endpoint) = self.get_endpoint() else { return 0 };
                endpoint.count_messages()
            }

            #[track_caller]
            pub fn is_empty(&self) -> bool {
                self.len() == 0
            }

            #[track_caller]
            pub fn is_full(&self) -> bool {
                Some(self.len()) == self.capacity()
            }

            pub fn capacity(&self) -> Option<usize> {
                self.get_endpoint().map_or(Some(1), Endpoint::get_capacity)
            }

            pub fn same_channel(&self, other: &Self) -> bool {
                self.get_endpoint().zip(other.get_endpoint()).is_some_and(|(own, other)| own.is_same_channel(other))
            }
        }
    )*};
}

impl_queries!(Sender, Receiver);
impl_endpoint_traits!(Sender, Receiver);
define_receiver_api!();

impl<T> Clone for Sender<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Clone for Receiver<T> {
    fn clone(&self) -> Self {
        Self(match &self.0 {
            Flavor::Channel(endpoint) => Flavor::Channel(endpoint.clone()),
            Flavor::Timer(timer, convert) => Flavor::Timer(timer.clone(), *convert),
            Flavor::Never => Flavor::Never,
        })
    }
}

impl<T: std::fmt::Debug> crate::Named for (Sender<T>, Receiver<T>) {
    fn with_name(self, name: &'static str) -> Self {
        self.0.0.set_name(name);
        self
    }
}
