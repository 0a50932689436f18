//! Fault injection from the overlay: stalls and delays for the selected thread.

use std::sync::Arc;
use std::time::Duration;

use runtime::Address;
use runtime::fault_injection::InjectedFault;
use runtime::telemetry::{Registry, ThreadOrigin};

use crate::messages::FaultInjectionStatus;

const INJECTED_DELAYS: [Duration; 3] =
    [Duration::from_millis(5), Duration::from_millis(20), Duration::from_millis(50)];

pub(crate) struct FaultControls {
    registry: Arc<Registry>,
    to_director: Address<FaultInjectionStatus>,
    reported_status: FaultInjectionStatus,
}

impl FaultControls {
    /// `registry` is the game's own. Changes in its fault status are sent on `to_director`.
    pub(crate) fn new(registry: Arc<Registry>, to_director: Address<FaultInjectionStatus>) -> Self {
        Self { registry, to_director, reported_status: FaultInjectionStatus::Inactive }
    }

    /// Stalls or resumes the thread at `thread_index` in the active registry. Does nothing if the
    /// index is out of range or the runtime did not spawn that thread.
    pub(crate) fn toggle_stall(&mut self, thread_index: usize) {
        self.update_fault(thread_index, |fault| {
            if fault == InjectedFault::Stall { InjectedFault::None } else { InjectedFault::Stall }
        });
    }

    /// Sets the delay of the thread at `thread_index` to the next of [`INJECTED_DELAYS`], or clears
    /// it after the last. Ignores the same indices as [`Self::toggle_stall`].
    pub(crate) fn cycle_delay(&mut self, thread_index: usize) {
        self.update_fault(thread_index, |fault| {
            let current_delay =
                if let InjectedFault::Delay(delay) = fault { delay } else { Duration::ZERO };
            INJECTED_DELAYS
                .into_iter()
                .find(|&delay| delay > current_delay)
                .map_or(InjectedFault::None, InjectedFault::Delay)
        });
    }

    /// Clears every fault in the game's registry and the active one. Call it when the panel closes,
    /// since the keys that clear a fault work only while it is open.
    pub(crate) fn clear_faults(&mut self) {
        for thread in
            [self.registry.get_threads(), self.registry.get_active_registry().get_threads()]
                .concat()
        {
            thread.fault_switch.set_fault(InjectedFault::None);
        }
        self.report_status();
    }

    fn update_fault(
        &mut self,
        thread_index: usize,
        transition: impl FnOnce(InjectedFault) -> InjectedFault,
    ) {
        // The main thread handles key events, so a stall on it could never be cleared.
        if let Some(thread) = self
            .registry
            .get_active_registry()
            .get_threads()
            .get(thread_index)
            .filter(|thread| thread.origin == ThreadOrigin::Spawned)
        {
            thread.fault_switch.set_fault(transition(thread.fault_switch.get_fault()));
            self.report_status();
        }
    }

    /// Sends the status to the director if it changed. A round with an injected fault is unranked.
    fn report_status(&mut self) {
        let status = if self.registry.has_injected_fault() {
            FaultInjectionStatus::Active
        } else {
            FaultInjectionStatus::Inactive
        };
        if std::mem::replace(&mut self.reported_status, status) != status {
            self.to_director.post_message(status);
        }
    }
}
