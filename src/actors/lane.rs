//! Owns the obstacles of one lane. There is one such thread for each `LaneId`.

use rules::{Cue, Lane, LaneId, Obstacle, PerRound, PoseUpdate, RoundId, Tick, TickContext};
use runtime::{Address, Inbox, ShutdownError};

use crate::messages::View;

pub(crate) struct Actor {
    pub inbox: Inbox<Tick>,
    pub to_collision: Address<(TickContext, PoseUpdate)>,
    pub to_render: Address<View<Vec<Obstacle>>>,
    pub to_audio: Address<(RoundId, Cue)>,
}

impl Actor {
    /// Advances lane `id` once per tick, until shutdown. Ignores ticks from earlier rounds.
    pub(crate) fn run_loop(mut self, id: LaneId) -> Result<(), ShutdownError> {
        let mut per_round = PerRound::<Lane>::default();
        let mut was_empty = false;
        loop {
            let tick = self.inbox.recv()?;
            let tick_context = tick.tick_context;
            let Some(lane) = per_round.get_or_reset(tick_context.round_id) else { continue };

            let (obstacles, cue) = lane.advance_tick(id, &tick);

            if let Some(cue) = cue {
                self.to_audio.send((tick_context.round_id, cue))?;
            }
            // Render keeps the last view, so a lane that stays empty has nothing to send it.
            if !(was_empty && obstacles.is_empty()) {
                // Each receiver gets its own copy, so no thread can observe a partial update.
                self.to_render.send(View { tick_context, state: obstacles.clone() })?;
            }
            was_empty = obstacles.is_empty();
            self.to_collision.send((tick_context, PoseUpdate::Lane(id, obstacles)))?;
        }
    }
}
