//! Moves the obstacles of one lane across the screen.

use super::{ContactEffect, Cue, LaneId, Obstacle, RequiredAction, Tick, TickContext};

/// A warning cue precedes the ideal key press by one reaction time.
const WARNING_MS: u64 = 250;

/// One lane's state between ticks. The default is an empty lane.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lane {
    /// Nearest first.
    obstacles: Vec<Obstacle>,
    /// How many obstacles at the end of `obstacles` have not had their warning yet.
    pending_warning_count: usize,
}

impl Lane {
    /// Adds the spawns of `lane_id`, removes the collected egg, moves every obstacle and removes
    /// those past the left edge. Returns the rest, nearest first, and a warning cue if one is due.
    pub fn advance_tick(&mut self, lane_id: LaneId, tick: &Tick) -> (Vec<Obstacle>, Option<Cue>) {
        if let Some(checkpoint) = &tick.checkpoint {
            self.clone_from(&checkpoint.lanes[lane_id.get_index()]);
        }
        let tick_context = tick.tick_context;
        for &spawn in tick.spawns.iter().filter(|spawn| spawn.lane == lane_id) {
            self.obstacles.push(spawn);
            self.pending_warning_count += 1;
        }
        self.obstacles.retain(|&obstacle| Some(obstacle) != tick.collected_egg);
        for obstacle in &mut self.obstacles {
            obstacle.x -= obstacle.get_speed(tick_context);
            obstacle.frame = obstacle.compute_frame(tick_context);
        }
        let warning = self.poll_warning(tick_context);
        self.obstacles.retain(|obstacle| !obstacle.has_left_playfield());
        (self.obstacles.clone(), warning)
    }

    fn poll_warning(&mut self, tick_context: TickContext) -> Option<Cue> {
        let obstacle =
            *self.obstacles.get(self.obstacles.len().checked_sub(self.pending_warning_count)?)?;
        if obstacle.compute_ticks_to_action(tick_context)
            > tick_context.mode.count_ticks(WARNING_MS) as i64
        {
            return None;
        }
        self.pending_warning_count -= 1;
        match obstacle.get_shape().required_action {
            _ if obstacle.lane.get_config().contact_effect == ContactEffect::Collect => None,
            RequiredAction::Jump => Some(Cue::WarnJump),
            RequiredAction::Hop => Some(Cue::WarnHop),
            RequiredAction::Duck => Some(Cue::WarnDuck),
            RequiredAction::NoAction => None,
        }
    }
}
