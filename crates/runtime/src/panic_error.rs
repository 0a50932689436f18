//! The error that reports a thread's panic.

use std::any::Any;
use std::fmt;

/// A panic that the runtime caught. It displays the thread's name and the panic message.
#[derive(Debug)]
pub struct ThreadPanicError {
    /// The name under which the thread was spawned or registered.
    pub thread_name: &'static str,
    message: String,
}

impl ThreadPanicError {
    /// Extracts the message from `payload`, the error that `catch_unwind` returned.
    pub(crate) fn new(thread_name: &'static str, payload: Box<dyn Any + Send>) -> Self {
        let message = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref::<&str>().copied());
        Self { thread_name, message: message.unwrap_or("no message").to_owned() }
    }
}

impl fmt::Display for ThreadPanicError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "thread `{}` panicked: {}", self.thread_name, self.message)
    }
}

impl std::error::Error for ThreadPanicError {}
