//! Replacements for `std`, `parking_lot` and `crossbeam_channel`, with the same names and
//! signatures. Their documentation is that of the real libraries.
//!
//! A module that holds a concurrency primitive lists its items one by one, so that a primitive
//! which is not modelled fails to compile. Everything else is re-exported.

#![allow(missing_docs, reason = "each public item mirrors a documented one")]

mod channel;
mod condvar;
pub mod crossbeam_channel;
mod guard;
pub(crate) mod inspection;
mod lock;
pub mod parking_lot;
pub mod std;
