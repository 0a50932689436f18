//! Collects the poses of one tick, and tests them for collisions.

use std::sync::Arc;

use super::{Checkpoint, ContactEffect, LaneId, Obstacle, Point, Pose, TickContext};

/// The output of the dinosaur, or of one lane, for one tick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PoseUpdate {
    /// The dinosaur's pose at the end of the tick, and the tick's checkpoint, on its way to the
    /// score.
    Dinosaur(Pose, Option<Arc<Checkpoint>>),
    /// All obstacles of that lane at the end of the tick, nearest first.
    Lane(LaneId, Vec<Obstacle>),
}

/// A collision that ends the round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hit {
    /// The lane of the obstacle that was hit.
    pub lane: LaneId,
    /// A playfield pixel that is solid in both the dinosaur and the obstacle.
    pub position: Point,
}

/// All positions at the end of one tick, and the collisions between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CollisionResult {
    /// The tick that every pose here belongs to.
    pub tick_context: TickContext,
    /// The pose that was tested against `obstacles`.
    pub dinosaur: Pose,
    /// The obstacles and eggs of all lanes, in the lane table's order.
    pub obstacles: Vec<Obstacle>,
    /// The first collision with an obstacle, if any.
    pub hit: Option<Hit>,
    /// The egg that the dinosaur touched on this tick, if any.
    pub collected_egg: Option<Obstacle>,
    /// The tick's checkpoint, which the score tracker takes.
    pub checkpoint: Option<Arc<Checkpoint>>,
}

/// Buffers pose updates until a tick is complete. Each round needs a new detector.
#[derive(Clone, Debug)]
pub struct CollisionDetector {
    /// The tick whose poses are expected next. `None` until the round's first pose.
    expected_tick: Option<u64>,
    dinosaur: Option<(Pose, Option<Arc<Checkpoint>>)>,
    /// One slot per lane, so that the result does not depend on the order in which poses arrive.
    lanes: Vec<Option<Vec<Obstacle>>>,
}

impl Default for CollisionDetector {
    fn default() -> Self {
        Self { expected_tick: None, dinosaur: None, lanes: vec![None; LaneId::get_count()] }
    }
}

impl CollisionDetector {
    /// Stores `update`. Updates may arrive in any order. Returns `None` until the dinosaur and
    /// every lane of the mode have supplied theirs, and then the result of the tick.
    ///
    /// # Panics
    ///
    /// If `tick_context.tick` is not the first incomplete tick.
    pub fn add_pose_update(
        &mut self,
        tick_context: TickContext,
        update: PoseUpdate,
    ) -> Option<CollisionResult> {
        let expected_tick = self.expected_tick.get_or_insert(tick_context.tick);
        assert_eq!(tick_context.tick, *expected_tick, "only one tick may be in flight");
        match update {
            PoseUpdate::Dinosaur(pose, checkpoint) => self.dinosaur = Some((pose, checkpoint)),
            PoseUpdate::Lane(lane, obstacles) => self.lanes[lane.get_index()] = Some(obstacles),
        }
        if tick_context.mode.iter_lanes().any(|lane| self.lanes[lane.get_index()].is_none()) {
            return None;
        }
        let (dinosaur, checkpoint) = self.dinosaur.take()?;
        let obstacles: Vec<_> = self.lanes.iter_mut().filter_map(Option::take).flatten().collect();
        *expected_tick += 1;
        let collected_egg =
            find_first_contact(ContactEffect::Collect, dinosaur, &obstacles).map(|(egg, _)| egg);
        Some(CollisionResult {
            tick_context,
            dinosaur,
            hit: find_first_hit(dinosaur, &obstacles),
            obstacles,
            collected_egg,
            checkpoint,
        })
    }
}

/// Returns the collision with the first of `obstacles` that `dinosaur` touches. Ignores eggs.
pub fn find_first_hit(dinosaur: Pose, obstacles: &[Obstacle]) -> Option<Hit> {
    find_first_contact(ContactEffect::Crash, dinosaur, obstacles)
        .map(|(obstacle, position)| Hit { lane: obstacle.lane, position })
}

pub(super) fn find_first_contact(
    effect: ContactEffect,
    dinosaur: Pose,
    obstacles: &[Obstacle],
) -> Option<(Obstacle, Point)> {
    let dinosaur_collider = dinosaur.get_collider();
    let mut candidates =
        obstacles.iter().filter(|obstacle| obstacle.lane.get_config().contact_effect == effect);
    candidates.find_map(|&obstacle| {
        Some((obstacle, dinosaur_collider.find_contact(obstacle.get_collider())?))
    })
}
