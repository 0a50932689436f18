//! The fault that one thread is to apply. Another thread sets it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded, select_biased};
use parking_lot::Mutex;

use crate::ShutdownSignal;

/// A fault that is injected at the start of each of a thread's turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InjectedFault {
    /// The thread runs normally.
    None,
    /// The thread sleeps for this duration.
    Delay(Duration),
    /// The thread blocks until the fault is changed or shutdown is requested.
    Stall,
    /// The thread panics, which shuts down its runtime.
    Panic,
}

/// Holds one thread's fault. It is shared under a lock, because a stalled thread receives nothing.
pub struct FaultSwitch {
    state: Mutex<SwitchState>,
    /// Lets each turn skip the lock until a fault is first set. `Relaxed`, since it guards no data.
    was_ever_set: AtomicBool,
    /// Wakes the thread from a stall when its fault changes.
    wake_channel: (Sender<()>, Receiver<()>),
}

struct SwitchState {
    fault: InjectedFault,
    /// Whether a stall is postponed until `poll_deferred_stall` has reported it.
    is_stall_deferred: bool,
}

impl FaultSwitch {
    /// Creates a switch with no fault set.
    pub(crate) fn new() -> Self {
        let state = SwitchState { fault: InjectedFault::None, is_stall_deferred: false };
        Self { state: Mutex::new(state), was_ever_set: false.into(), wake_channel: bounded(1) }
    }

    /// Returns the fault that was last set, whether or not the thread has applied it yet.
    pub fn get_fault(&self) -> InjectedFault {
        self.state.lock().fault
    }

    /// Sets the fault for all later turns. A current stall ends unless `fault` is also a stall.
    pub fn set_fault(&self, fault: InjectedFault) {
        self.was_ever_set.store(true, Relaxed);
        self.state.lock().fault = fault;
        let _ = self.wake_channel.0.try_send(());
    }

    /// Returns the fault to apply to the turn that is starting. A deferred stall is not due.
    pub(crate) fn get_due_fault(&self) -> InjectedFault {
        if !self.was_ever_set.load(Relaxed) {
            return InjectedFault::None;
        }
        match *self.state.lock() {
            SwitchState { fault: InjectedFault::Stall, is_stall_deferred: true } => {
                InjectedFault::None
            }
            SwitchState { fault, .. } => fault,
        }
    }

    /// While `should_defer` is true, defers a stall until this has returned `true` for it.
    pub(crate) fn poll_deferred_stall(&self, should_defer: bool) -> bool {
        let mut state = self.state.lock();
        let is_pending = should_defer && state.fault == InjectedFault::Stall;
        state.is_stall_deferred = should_defer && !is_pending;
        is_pending
    }

    /// Blocks until the fault is no longer a stall, or `shutdown` is requested.
    pub(crate) fn wait_while_stalled(&self, shutdown: &ShutdownSignal) {
        while self.get_fault() == InjectedFault::Stall && shutdown.ensure_running().is_ok() {
            select_biased! {
                recv(shutdown.receiver) -> _ => {}
                recv(self.wake_channel.1) -> _ => {}
            }
        }
    }
}
