//! Computes the scenery and the time of day.
//!
//! The scenery has no collisions, so this thread is outside the ring: no tick waits for it. If it
//! falls behind, it receives only the latest tick, which carries the total distance.

use rules::{Scenery, Tick};
use runtime::{Address, Inbox, ShutdownError};

use crate::messages::View;

pub(crate) struct Actor {
    pub inbox: Inbox<Tick>,
    pub to_render: Address<View<Scenery>>,
}

impl Actor {
    /// Sends one view for each tick received, until shutdown.
    pub(crate) fn run_loop(mut self) -> Result<(), ShutdownError> {
        loop {
            let tick_context = self.inbox.recv()?.tick_context;
            self.to_render
                .send(View { tick_context, state: Scenery::from_tick_context(tick_context) })?;
        }
    }
}
