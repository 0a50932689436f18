//! A static scene, built from a lab's shared values.

use rules::{
    AnimationFrame, CollisionResult, Hit, LaneId, Mode, Obstacle, Pose, Ranking, Rect, RoundId,
    Score, ShapeId, TickContext, TickReport, find_first_hit,
};

use crate::messages::{Annotation, LabDisplay};
use crate::model::LocalizedText;

/// Pixels above the ground.
pub type Height = i32;

/// A builder for a close-up of the playfield. The dinosaur's nose is at x = 94 pixels, and the
/// close-up extends to x = 400.
#[derive(Clone)]
pub struct LabScene {
    dinosaur: Pose,
    obstacles: Vec<Obstacle>,
    is_hit: bool,
    annotation: Option<Annotation>,
}

impl LabScene {
    /// Creates a scene with only the dinosaur, which is drawn jumping if `height` is positive.
    pub fn from_dinosaur_height(height: Height) -> Self {
        let frame = if height > 0 { AnimationFrame::Rise } else { AnimationFrame::Run(0) };
        let dinosaur = Pose { frame, height, ..Pose::create_standing(Mode::Easy) };
        Self { dinosaur, obstacles: Vec::new(), is_hit: false, annotation: None }
    }

    /// Adds a cactus at `x` pixels. `None` adds nothing.
    pub fn with_cactus(self, x: impl Into<Option<i32>>) -> Self {
        self.with_obstacle("cactus", 3, x.into())
    }

    /// Adds a bird at `x` pixels, at a height that obstructs a jump. `None` adds nothing.
    pub fn with_bird(self, x: impl Into<Option<i32>>) -> Self {
        self.with_obstacle("bird", 2, x.into())
    }

    /// Sets whether a hit is drawn. If no obstacle overlaps the dinosaur, it is drawn at the
    /// dinosaur's center.
    pub fn with_hit(self, is_hit: bool) -> Self {
        Self { is_hit, ..self }
    }

    /// If `is_shown`, outlines `area`, in playfield pixels, and labels it with `text`. That
    /// replaces any earlier annotation.
    pub fn annotate_if(self, is_shown: bool, area: Rect, text: LocalizedText) -> Self {
        Self {
            annotation: is_shown.then_some(Annotation { area, text }).or(self.annotation),
            ..self
        }
    }

    /// Returns whether an obstacle overlaps the dinosaur, by the game's per-pixel test.
    pub fn has_collision(&self) -> bool {
        find_first_hit(self.dinosaur, &self.obstacles).is_some()
    }

    /// Converts the scene to a synthetic tick report, so that the game's renderer can draw it.
    pub fn into_display(self) -> LabDisplay {
        let Self { dinosaur, obstacles, is_hit, annotation } = self;
        let fallback_hit = Hit {
            lane: LaneId::from_name("cactus"),
            position: dinosaur.get_collider().get_bounds().get_center(),
        };
        let hit = is_hit.then(|| find_first_hit(dinosaur, &obstacles).unwrap_or(fallback_hit));
        let (round_id, mode, ranking) = (RoundId(1), Mode::Easy, Ranking::Autopilot);
        let tick_context = TickContext { round_id, mode, ranking, tick: 1, speed: 0, distance: 0 };
        let collision_result = CollisionResult {
            tick_context,
            dinosaur,
            obstacles,
            hit,
            collected_egg: None,
            checkpoint: None,
        };
        LabDisplay::CloseUp(
            TickReport { collision_result, score: Score::default(), digest: 0 },
            annotation,
        )
    }

    fn with_obstacle(mut self, lane_name: &str, shape_index: u8, x: Option<i32>) -> Self {
        let (lane, shape) = (LaneId::from_name(lane_name), ShapeId::Index(shape_index));
        self.obstacles.extend(x.map(|x| Obstacle { lane, shape, frame: 0, x }));
        self
    }
}
