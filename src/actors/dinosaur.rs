//! The simplest actor of the ring. It owns the dinosaur's state.

use rules::{Cue, Dinosaur, PerRound, Pose, PoseUpdate, RoundId, Tick, TickContext};
use runtime::{Address, Inbox, ShutdownError};

use crate::messages::View;

pub(crate) struct Actor {
    pub inbox: Inbox<Tick>,
    pub to_collision: Address<(TickContext, PoseUpdate)>,
    pub to_render: Address<View<Pose>>,
    pub to_audio: Address<(RoundId, Cue)>,
}

impl Actor {
    /// Advances the dinosaur once per tick, until shutdown.
    pub(crate) fn run_loop(mut self) -> Result<(), ShutdownError> {
        // No other thread can access this, so it needs no lock.
        let mut per_round = PerRound::<Dinosaur>::default();
        loop {
            let tick = self.inbox.recv()?;
            let tick_context = tick.tick_context;
            // A newer round resets the dinosaur, and a tick of an earlier round is ignored.
            let Some(dinosaur) = per_round.get_or_reset(tick_context.round_id) else { continue };

            let (pose, cue) = dinosaur.advance_tick(&tick);

            if let Some(cue) = cue {
                self.to_audio.send((tick_context.round_id, cue))?;
            }
            // Send the view before the pose, so that render has it when the tick finishes.
            self.to_render.send(View { tick_context, state: pose })?;
            self.to_collision.send((tick_context, PoseUpdate::Dinosaur(pose, tick.checkpoint)))?;
        }
    }
}
