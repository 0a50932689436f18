//! Replays runs: an earlier one beside the current one, and after a crash, the one that ended.
//!
//! Neither has a collision in the round, so like the background this is outside the ring. Every tick
//! carries the entire earlier run in an `Arc`: immutable data can be shared without a lock.

use rules::{CrashReview, Pose, Recording, review_crash};
use runtime::{Address, Inbox, ShutdownError};

use crate::messages::{GhostTick, View};

pub(crate) enum ToGhost {
    Tick(GhostTick),
    Crash(Recording),
}

pub(crate) struct Actor {
    pub inbox: Inbox<ToGhost>,
    pub to_render: Address<View<Option<Pose>>>,
    pub to_director: Address<Box<CrashReview>>,
}

impl Actor {
    /// Sends a view for each tick and a review for each crash, until shutdown.
    pub(crate) fn run_loop(mut self) -> Result<(), ShutdownError> {
        loop {
            match self.inbox.recv()? {
                ToGhost::Tick(GhostTick { tick_context, ghost }) => {
                    let pose = ghost.compute_pose(tick_context);
                    self.to_render.send(View { tick_context, state: pose })?
                }
                ToGhost::Crash(recording) => {
                    let Some(review) = review_crash(&recording) else { continue };
                    self.to_director.send(Box::new(review))?
                }
            }
        }
    }
}
