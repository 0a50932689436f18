//! Obstacles and their shapes.

use super::jump::{HOP_LEAD_TICKS, JUMP_LEAD_TICKS, get_full_jump_ticks};
use super::pose::{DUCKING_HEIGHT, NOSE_X, STANDING_HEIGHT, get_center_x};
use super::{
    Collider, GROUND_Y, LaneId, Mode, Point, PositionedCollider, Rect, Sprite, TickContext,
};

const CLASSIC_GROUND_Y: i32 = 200;
const ANIMATION_FRAME_MS: u64 = 200;

/// In Journey, how long before a wall a duck or a dive ideally starts.
pub(super) const DUCK_LEAD_TICKS: u64 = 15;

/// Returns the ticks from the nose reaching a wall to the tail clearing it with a margin, at
/// `speed` pixels per tick.
pub(super) fn compute_duck_ticks(speed: i32) -> u64 {
    8 + 80 / speed as u64
}

/// The move that avoids an obstacle, or that collects an egg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RequiredAction {
    /// A full jump, with the key held.
    Jump,
    /// A short jump, with the key tapped.
    Hop,
    /// A duck, or a dive if the dinosaur is airborne.
    Duck,
    /// No move of its own: it passes overhead, or the move for an adjacent shape also handles it.
    NoAction,
}

#[derive(Clone, Copy, Debug)]
enum Animation {
    Looping,
    /// Plays its frames once, as the obstacle approaches.
    OneShot,
}

/// One variant of a lane's obstacle: its sprites, its vertical position and the move it requires.
#[derive(Debug)]
pub struct Shape {
    /// One collider per animation frame. A static shape has exactly one.
    pub frames: Vec<Collider>,
    animation: Animation,
    /// The top edge of the sprite, in playfield pixels.
    pub y: i32,
    /// Selects the warning cue and the autopilot's key.
    pub required_action: RequiredAction,
}

impl Shape {
    /// Creates one static shape on the ground for each of `cells`.
    pub(super) fn create_standing(cells: Vec<Sprite>) -> Vec<Self> {
        let shape = |sprite: Sprite| {
            let (y, bounds) = (GROUND_Y - sprite.height, sprite.bounds);
            Self {
                frames: vec![Collider::from_pixels(sprite, &[bounds])],
                animation: Animation::Looping,
                y,
                required_action: RequiredAction::Jump,
            }
        };
        cells.into_iter().map(shape).collect()
    }

    /// Creates one shape for each of `altitudes`, the pixels from the ground to the sprite's bottom
    /// edge. `cells` are the frames of a looping animation.
    pub(super) fn create_flying(cells: Vec<Sprite>, altitudes: &[i32]) -> Vec<Self> {
        let (width, height) = (cells[0].width, cells[0].height);
        let head_and_body =
            [Rect::new(0, 0, width / 3, height), Rect::new(width / 3, 0, width, height)];
        let shape = |&altitude: &i32| Self {
            frames: cells
                .iter()
                .map(|cell| Collider::from_pixels(cell.clone(), &head_and_body))
                .collect(),
            animation: Animation::Looping,
            y: GROUND_Y - altitude - height,
            required_action: match altitude {
                ..DUCKING_HEIGHT => RequiredAction::Jump,
                DUCKING_HEIGHT..STANDING_HEIGHT => RequiredAction::Duck,
                _ => RequiredAction::NoAction,
            },
        };
        altitudes.iter().map(shape).collect()
    }

    /// Creates a shape that grows as it approaches. `cells` are its frames, shortest first.
    pub(super) fn create_erupting(cells: Vec<Sprite>) -> Self {
        let mut shapes = Self::create_standing(cells);
        let frames = shapes.iter_mut().flat_map(|shape| shape.frames.pop()).collect();
        Self { frames, animation: Animation::OneShot, ..shapes.remove(0) }
    }

    pub(super) fn with_required_action(self, required_action: RequiredAction) -> Self {
        Self { required_action, ..self }
    }

    /// Creates a Classic shape from the first of `cells`. All of `hitbox` is solid.
    pub(super) fn create_classic(mut cells: Vec<Sprite>, hitbox: Rect) -> Self {
        let sprite = cells.remove(0);
        let y = CLASSIC_GROUND_Y - sprite.height;
        Self {
            frames: vec![Collider::from_boxes(sprite, &[hitbox])],
            animation: Animation::Looping,
            y,
            required_action: RequiredAction::Jump,
        }
    }
}

/// Identifies a shape within a lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ShapeId {
    /// An index into [`LaneConfig::shapes`](crate::LaneConfig::shapes).
    Index(u8),
    /// The lane's [`classic_shape`](crate::LaneConfig::classic_shape).
    Classic,
}

/// The state of one obstacle or egg on one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Obstacle {
    /// The lane that owns and moves it.
    pub lane: LaneId,
    /// Which of that lane's shapes it has.
    pub shape: ShapeId,
    /// An index into [`Shape::frames`].
    pub frame: u8,
    /// The left edge of the sprite, in playfield pixels. It may be off screen.
    pub x: i32,
}

impl Obstacle {
    /// Looks up `shape` in the lane table.
    ///
    /// # Panics
    ///
    /// If the lane has no such shape.
    pub fn get_shape(self) -> &'static Shape {
        let config = self.lane.get_config();
        match self.shape {
            ShapeId::Index(index) => &config.shapes[usize::from(index)],
            ShapeId::Classic => {
                config.classic_shape.as_ref().expect("a lane in Classic must have a classic_shape")
            }
        }
    }

    /// Returns the collider of the current animation frame, at the obstacle's position.
    pub fn get_collider(self) -> PositionedCollider {
        let shape = self.get_shape();
        PositionedCollider {
            collider: &shape.frames[usize::from(self.frame)],
            position: Point { x: self.x, y: shape.y },
        }
    }

    pub(super) fn has_left_playfield(self) -> bool {
        self.x + self.get_collider().collider.sprite.width <= 0
    }

    pub(super) fn compute_frame(self, tick_context: TickContext) -> u8 {
        let frame_count = self.get_shape().frames.len() as i32;
        match self.get_shape().animation {
            Animation::Looping => {
                (tick_context.tick / tick_context.mode.count_ticks(ANIMATION_FRAME_MS)
                    % frame_count as u64) as u8
            }
            Animation::OneShot => ((52 - self.compute_ticks_to_arrival(tick_context)) / 3)
                .clamp(0, frame_count - 1) as u8,
        }
    }

    /// Returns the leftward speed in pixels per tick.
    pub fn get_speed(self, tick_context: TickContext) -> i32 {
        self.lane.get_config().speed_multiplier * tick_context.speed
    }

    /// Returns the ticks until the left edge reaches the dinosaur's nose at the current speed,
    /// rounded toward zero. It is negative afterward.
    pub fn compute_ticks_to_arrival(self, tick_context: TickContext) -> i32 {
        (self.x - NOSE_X) / self.get_speed(tick_context)
    }

    /// Returns the ticks until the ideal key press for this obstacle. It is negative afterward.
    pub fn compute_ticks_to_action(self, tick_context: TickContext) -> i64 {
        let lead_ticks = match (tick_context.mode, self.get_shape().required_action) {
            (Mode::Journey, RequiredAction::Hop) => HOP_LEAD_TICKS,
            (Mode::Journey, RequiredAction::Duck) => DUCK_LEAD_TICKS,
            (Mode::Journey, _) => JUMP_LEAD_TICKS,
            (mode, _) => get_full_jump_ticks(mode) / 2,
        };
        i64::from(
            self.compute_action_distance(tick_context.mode)
                .div_euclid(self.get_speed(tick_context)),
        ) - lead_ticks as i64
    }

    /// Returns the distance in pixels that a move is timed by: from the nose to the left edge for a
    /// duck in Journey, and otherwise from center to center.
    pub(super) fn compute_action_distance(self, mode: Mode) -> i32 {
        match (mode, self.get_shape().required_action) {
            (Mode::Journey, RequiredAction::Duck) => self.x - NOSE_X,
            _ => {
                self.x + self.get_shape().frames[0].sprite.bounds.get_center().x
                    - get_center_x(mode)
            }
        }
    }
}
