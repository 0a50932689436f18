//! The latest view from each actor, and its extrapolation to the frame's time.

use std::time::Instant;

use rules::{Hit, LaneId, Obstacle, Pose, Scenery, Score, TickContext, TickReport};

use crate::messages::{TimerEvent, View};

#[derive(Clone, Debug)]
pub(super) struct Views {
    pub timer_event: Option<View<TimerEvent>>,
    pub dinosaur: Option<View<Pose>>,
    pub ghost: Option<View<Option<Pose>>>,
    /// In the lane table's order, so that a bird is always drawn in front of a cactus.
    pub lanes: Vec<Option<View<Vec<Obstacle>>>>,
    pub scenery: Option<View<Scenery>>,
    pub score: Option<View<(Score, Option<Hit>)>>,
}

impl Default for Views {
    fn default() -> Self {
        let lanes = vec![None; LaneId::get_count()];
        Self { timer_event: None, dinosaur: None, ghost: None, lanes, scenery: None, score: None }
    }
}

impl Views {
    /// Returns the views that the actors would have sent for the report's tick, without a ghost.
    pub(crate) fn from_report(
        TickReport { collision_result, score, .. }: &TickReport,
        timer_event: TimerEvent,
    ) -> Self {
        let tick_context = collision_result.tick_context;
        let create_lane_view = |lane| {
            let obstacles =
                collision_result.obstacles.iter().filter(|obstacle| obstacle.lane == lane);
            Some(View { tick_context, state: obstacles.copied().collect() })
        };
        Self {
            timer_event: Some(View { tick_context, state: timer_event }),
            dinosaur: Some(View { tick_context, state: collision_result.dinosaur }),
            ghost: None,
            lanes: LaneId::iter_all().map(create_lane_view).collect(),
            scenery: Some(View { tick_context, state: Scenery::from_tick_context(tick_context) }),
            score: Some(View { tick_context, state: (*score, collision_result.hit) }),
        }
    }
}

/// The time from a view's tick to the frame, in ticks.
///
/// Frames and ticks have different rates. Drawing each view unchanged would make steady motion
/// stutter, so positions are extrapolated to the frame's time. The factor is negative for a tick
/// that a key press started early, which moves positions backward.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct ExtrapolationFactor(pub f32);

impl ExtrapolationFactor {
    /// Computes the factor at `now` for a view of `view_tick`, given the `latest_event` of the
    /// timer. It is at most 1, so a stalled actor's sprite stops moving.
    pub(crate) fn from_time(
        now: Instant,
        view_tick: TickContext,
        latest_event: &View<TimerEvent>,
    ) -> Self {
        let TimerEvent { deadline, period } = latest_event.state;
        let elapsed_secs =
            now.duration_since(deadline).as_secs_f32() - deadline.duration_since(now).as_secs_f32();
        let ticks_behind = latest_event.tick_context.tick as i64 - view_tick.tick as i64;
        Self((elapsed_secs / period.as_secs_f32() + ticks_behind as f32).min(1.0))
    }

    /// Replaces a negative factor with 0, so that the dinosaur responds to a key press immediately.
    pub(crate) fn clamp_non_negative(self) -> Self {
        Self(self.0.max(0.0))
    }

    /// Returns the distance covered since the tick at `speed` units per tick, rounded to the
    /// nearest unit.
    pub(crate) fn compute_offset(self, speed: i32) -> i32 {
        (speed as f32 * self.0).round() as i32
    }
}
