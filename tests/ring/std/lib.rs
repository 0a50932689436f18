//! `std` with only its threads replaced. The runtime's atomics and locks hold telemetry, whose
//! orders would multiply the executions and cannot affect a tick.

pub use ::std::*;
pub use model_checker::facade::std::{panic, prelude, thread};
