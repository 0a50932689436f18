//! Collects every mover's pose for a tick, then tests that tick for collisions.
//!
//! The poses arrive in the order in which the OS ran the movers. That order cannot affect the
//! result, because detection starts only when all of them have arrived.

use rules::{CollisionDetector, CollisionResult, PerRound, PoseUpdate, TickContext};
use runtime::{Address, Inbox, ShutdownError};

pub(crate) struct Actor {
    pub inbox: Inbox<(TickContext, PoseUpdate)>,
    pub to_score: Address<CollisionResult>,
}

impl Actor {
    /// Sends one result for each tick, until shutdown. Ignores poses from earlier rounds.
    pub(crate) fn run_loop(mut self) -> Result<(), ShutdownError> {
        let mut detector = PerRound::<CollisionDetector>::default();
        loop {
            let (tick_context, pose_update) = self.inbox.recv()?;
            let Some(detector) = detector.get_or_reset(tick_context.round_id) else { continue };

            if let Some(result) = detector.add_pose_update(tick_context, pose_update) {
                self.to_score.send(result)?;
            }
        }
    }
}
