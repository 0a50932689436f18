//! `Select`, and the `select!` macro that expands to it.

use std::marker::PhantomData;
use std::panic::Location;
use std::time::Duration;

use super::{Flavor, Receiver, RecvError, SelectTimeoutError, SendError, Sender, TrySelectError};
use crate::facade::channel::perform_select;
use crate::facade::std::time::{Instant, advance_clock};
use crate::model::select::{self, Case, Ticket};
use crate::operation::{Blocking, SourceLocation};

#[derive(Clone, Debug, Default)]
pub struct Select<'a> {
    cases: Vec<Case>,
    is_biased: bool,
    channels: PhantomData<&'a ()>,
}

#[derive(Debug)]
#[must_use]
pub struct SelectedOperation<'a> {
    index: usize,
    ticket: Option<Ticket>,
    location: SourceLocation,
    channels: PhantomData<&'a ()>,
}

impl<'a> Select<'a> {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn new_biased() -> Self {
        Self { is_biased: true, ..Self::default() }
    }

    pub fn send<T>(&mut self, sender: &'a Sender<T>) -> usize {
        self.cases.push(sender.0.to_case());
        self.cases.len() - 1
    }

    pub fn recv<T>(&mut self, receiver: &'a Receiver<T>) -> usize {
        self.cases.push(receiver.to_case());
        self.cases.len() - 1
    }

    pub fn remove(&mut self, index: usize) {
        self.cases[index] = Case::Never;
    }

    #[track_caller]
    pub fn select(&mut self) -> SelectedOperation<'a> {
        Self::perform(&self.cases, self.is_biased, Blocking::Forever, Location::caller())
            .expect("it blocks until a case is ready")
    }

    #[track_caller]
    pub fn try_select(&mut self) -> Result<SelectedOperation<'a>, TrySelectError> {
        Self::perform(&self.cases, self.is_biased, Blocking::Never, Location::caller())
            .ok_or(TrySelectError)
    }

    #[track_caller]
    pub fn select_timeout(
        &mut self,
        timeout: Duration,
    ) -> Result<SelectedOperation<'a>, SelectTimeoutError> {
        let operation = Self::perform(
            &self.cases,
            self.is_biased,
            Blocking::from_timeout(timeout),
            Location::caller(),
        );
        operation.ok_or(SelectTimeoutError).inspect_err(|_| advance_clock(timeout))
    }

    #[track_caller]
    pub fn select_deadline(
        &mut self,
        deadline: Instant,
    ) -> Result<SelectedOperation<'a>, SelectTimeoutError> {
        self.select_timeout(deadline.compute_remaining_time())
    }

    pub(super) fn perform(
        cases: &[Case],
        is_biased: bool,
        blocking: Blocking,
        location: SourceLocation,
    ) -> Option<SelectedOperation<'a>> {
        let select =
            select::Select { cases, blocking, is_biased, defers_payload: true, has_offered: false };
        let (index, ticket) = perform_select(location, select)?;
        Some(SelectedOperation { index, ticket, location, channels: PhantomData })
    }
}

impl SelectedOperation<'_> {
    pub fn index(&self) -> usize {
        self.index
    }

    pub fn send<T>(self, sender: &Sender<T>, message: T) -> Result<(), SendError<T>> {
        let Some(ticket) = self.ticket else { return Err(SendError(message)) };
        sender.0.put_payload(self.location, ticket, message);
        Ok(())
    }

    pub fn recv<T>(self, receiver: &Receiver<T>) -> Result<T, RecvError> {
        match (&receiver.0, self.ticket) {
            (Flavor::Channel(endpoint), Some(ticket)) => {
                Ok(endpoint.take_payload(self.location, ticket))
            }
            (Flavor::Timer(timer, convert), _) => Ok(convert(timer.fire())),
            _ => Err(RecvError),
        }
    }
}

#[doc(hidden)]
#[macro_export]
macro_rules! facade_select {
    ($($arms:tt)*) => {{
        let mut select = $crate::facade::crossbeam_channel::Select::new();
        $crate::expand_select!(@parse select [] [] $($arms)*)
    }};
}

#[doc(hidden)]
#[macro_export]
macro_rules! facade_select_biased {
    ($($arms:tt)*) => {{
        let mut select = $crate::facade::crossbeam_channel::Select::new_biased();
        $crate::expand_select!(@parse select [] [] $($arms)*)
    }};
}

/// The first list collects each case as `(index, result, pattern, body)`, and the second holds the
/// `default` arm. Each case nests a `match`, which keeps its operand's temporaries alive.
#[doc(hidden)]
#[macro_export]
macro_rules! expand_select {
    (@parse $select:ident $cases:tt $default:tt $kind:ident $(($($operands:tt)*))? $(-> $pattern:pat)? => $body:block, $($rest:tt)*) => {
        $crate::expand_select!(@add $select $cases $default $kind ($($($operands)*)?) ($($pattern)?) ($body) $($rest)*)
    };
    (@parse $select:ident $cases:tt $default:tt $kind:ident $(($($operands:tt)*))? $(-> $pattern:pat)? => $body:block $($rest:tt)*) => {
        $crate::expand_select!(@add $select $cases $default $kind ($($($operands)*)?) ($($pattern)?) ($body) $($rest)*)
    };
    (@parse $select:ident $cases:tt $default:tt $kind:ident $(($($operands:tt)*))? $(-> $pattern:pat)? => $body:expr $(, $($rest:tt)*)?) => {
        $crate::expand_select!(@add $select $cases $default $kind ($($($operands)*)?) ($($pattern)?) ($body) $($($rest)*)?)
    };
    (@parse $select:ident [$(($index:ident $method:ident $arguments:tt $pattern:tt ($body:expr)))*] $default:tt) => {
        match $crate::expand_select!(@select $select $default) {
            $(Some(operation) if operation.index() == $index => {
                #[allow(unused_parens)]
                let $pattern = operation.$method $arguments;
                $body
            })*
            _ => $crate::expand_select!(@default $default),
        }
    };

    (@add $select:ident [$($cases:tt)*] $default:tt recv ($receiver:expr $(,)?) $pattern:tt $body:tt $($rest:tt)*) => {
        match $receiver {
            ref receiver => {
                let index = $select.recv(receiver);
                $crate::expand_select!(@parse $select [$($cases)* (index recv (receiver) $pattern $body)] $default $($rest)*)
            }
        }
    };
    (@add $select:ident [$($cases:tt)*] $default:tt send ($sender:expr, $message:expr $(,)?) $pattern:tt $body:tt $($rest:tt)*) => {
        match $sender {
            ref sender => {
                let index = $select.send(sender);
                $crate::expand_select!(@parse $select [$($cases)* (index send (sender, $message) $pattern $body)] $default $($rest)*)
            }
        }
    };
    (@add $select:ident $cases:tt [] default $timeout:tt () $body:tt $($rest:tt)*) => {
        $crate::expand_select!(@parse $select $cases [$timeout $body] $($rest)*)
    };

    (@select $select:ident []) => { Some($select.select()) };
    (@select $select:ident [() $body:tt]) => { $select.try_select().ok() };
    (@select $select:ident [($timeout:expr $(,)?) $body:tt]) => { $select.select_timeout($timeout).ok() };
    (@default []) => { unreachable!() };
    (@default [$timeout:tt ($body:expr)]) => { $body };
}
