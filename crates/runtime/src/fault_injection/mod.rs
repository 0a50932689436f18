//! Stalls, delays and panics on request, and seeded jitter. The probe applies them inside `recv`
//! and `send`, so actors contain no code for them.

mod fault_switch;
mod jitter;

pub use fault_switch::{FaultSwitch, InjectedFault};
pub(crate) use jitter::JitterInjector;
