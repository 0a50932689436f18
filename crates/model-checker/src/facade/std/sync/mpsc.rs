//! `std::sync::mpsc`.

use std::marker::PhantomData;
use std::panic::Location;
pub use std::sync::mpsc::{RecvError, RecvTimeoutError, SendError, TryRecvError, TrySendError};

use crate::facade::channel::{
    DiscardPolicy, Endpoint, TransferError, create_channel, define_receiver_api,
    impl_endpoint_traits,
};
use crate::operation::{Blocking, SourceLocation};

pub struct Sender<T>(Endpoint<T>);
pub struct SyncSender<T>(Sender<T>);
/// The marker makes it `Send` but not `Sync`, like the real one.
pub struct Receiver<T>(Endpoint<T>, PhantomData<std::sync::mpsc::Receiver<T>>);

#[track_caller]
pub fn channel<T>() -> (Sender<T>, Receiver<T>) {
    let [sender, receiver] = create_channel(None, DiscardPolicy::WithLastReceiver);
    (Sender(sender), Receiver(receiver, PhantomData))
}

#[track_caller]
pub fn sync_channel<T>(capacity: usize) -> (SyncSender<T>, Receiver<T>) {
    let [sender, receiver] = create_channel(Some(capacity), DiscardPolicy::WithLastReceiver);
    (SyncSender(Sender(sender)), Receiver(receiver, PhantomData))
}

impl<T> Sender<T> {
    #[track_caller]
    pub fn send(&self, message: T) -> Result<(), SendError<T>> {
        self.0.send(message, Blocking::Forever).map_err(|(_, message)| SendError(message))
    }
}

impl<T> SyncSender<T> {
    #[track_caller]
    pub fn send(&self, message: T) -> Result<(), SendError<T>> {
        self.0.send(message)
    }

    #[track_caller]
    pub fn try_send(&self, message: T) -> Result<(), TrySendError<T>> {
        self.0.0.send(message, Blocking::Never).map_err(|(error, message)| match error {
            TransferError::NotReady => TrySendError::Full(message),
            TransferError::Disconnected => TrySendError::Disconnected(message),
        })
    }
}

impl<T> Receiver<T> {
    fn receive(&self, location: SourceLocation, blocking: Blocking) -> Result<T, TransferError> {
        self.0.receive(location, blocking)
    }
}

impl_endpoint_traits!(Sender, SyncSender, Receiver);
define_receiver_api!();

impl<T> Clone for Sender<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Clone for SyncSender<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
