//! The dinosaur's animation frame and position at the end of a tick.

use std::sync::LazyLock;

use super::{Collider, GROUND_Y, Mode, Point, PositionedCollider, Rect, TickContext, sheet};

const DINOSAUR_X: i32 = 50;
const CLASSIC_Y: i32 = 120;
const STANDING_WIDTH: i32 = 44;
pub(super) const STANDING_HEIGHT: i32 = 48;
pub(super) const DUCKING_HEIGHT: i32 = 30;

/// An obstacle "arrives" when it reaches the tip of the nose.
pub(super) const NOSE_X: i32 = DINOSAUR_X + STANDING_WIDTH;

/// Head, body and feet.
const UPRIGHT_HITBOXES: [Rect; 3] =
    [Rect::new(0, 0, 60, 18), Rect::new(0, 18, 60, 20), Rect::new(0, 38, 60, 10)];
const DUCKING_HITBOXES: [Rect; 3] =
    [Rect::new(36, 0, 24, 40), Rect::new(0, 0, 36, 40), Rect::new(0, 40, 60, 8)];
/// Head and feet.
const CLASSIC_HITBOXES: [Rect; 2] = [Rect::new(66, 25, 32, 22), Rect::new(30, 59, 29, 18)];

static COLLIDERS: LazyLock<Vec<Collider>> = LazyLock::new(|| {
    let hitboxes_for = |cell_index| {
        if cell_index < AnimationFrame::Duck(0).get_cell_index() {
            &UPRIGHT_HITBOXES
        } else {
            &DUCKING_HITBOXES
        }
    };
    let cells = sheet!("dino", 9).into_iter().enumerate();
    cells
        .map(|(cell_index, sprite)| Collider::from_pixels(sprite, hitboxes_for(cell_index)))
        .collect()
});

static CLASSIC_COLLIDERS: LazyLock<Vec<Collider>> = LazyLock::new(|| {
    let cells = sheet!("classic-dino", 4).into_iter();
    cells.map(|sprite| Collider::from_boxes(sprite, &CLASSIC_HITBOXES)).collect()
});

/// Selects the dinosaur's sprite, and with it the collider.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AnimationFrame {
    /// Idle, before a round starts.
    Stand,
    /// A frame of the run cycle, from 0 to 3.
    Run(u8),
    /// Airborne and ascending.
    Rise,
    /// Airborne and not ascending.
    Fall,
    /// A frame of the duck cycle, from 0 to 1.
    Duck(u8),
    /// A cell of Classic's sprite sheet. The run cycle is 0 to 2, and continues during a jump.
    Classic(u8),
}

/// Returns the current index in a loop of `frame_count` frames that last `frame_ms` each.
fn compute_frame_index(tick_context: TickContext, frame_ms: u64, frame_count: u64) -> u8 {
    (tick_context.get_elapsed_ms() / frame_ms % frame_count) as u8
}

impl AnimationFrame {
    pub(super) fn get_run_frame(tick_context: TickContext) -> Self {
        match tick_context.mode {
            Mode::Classic => Self::Classic(compute_frame_index(tick_context, 250, 3)),
            _ => Self::Run(compute_frame_index(tick_context, 70, 4)),
        }
    }

    pub(super) fn get_duck_frame(tick_context: TickContext) -> Self {
        Self::Duck(compute_frame_index(tick_context, 100, 2))
    }

    /// Returns the frame's index in its sprite sheet. Classic has a separate sheet.
    pub fn get_cell_index(self) -> usize {
        usize::from(match self {
            Self::Stand => 0,
            Self::Run(index) => 1 + index,
            Self::Rise => 5,
            Self::Fall => 6,
            Self::Duck(index) => 7 + index,
            Self::Classic(index) => index,
        })
    }
}

/// The dinosaur's state as collision detection and rendering need it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pose {
    /// The sprite to draw and to test for collisions.
    pub frame: AnimationFrame,
    /// Pixels above the ground.
    pub height: i32,
    /// The change in `height` during the next tick, if the keys do not change.
    pub next_height_delta: i32,
    /// The tick of the latest landing, if any, for the dust effect.
    pub landing_tick: Option<u64>,
}

impl Pose {
    /// Returns the pose before the first tick of a round of `mode`.
    pub fn create_standing(mode: Mode) -> Self {
        let frame =
            if mode == Mode::Classic { AnimationFrame::Classic(0) } else { AnimationFrame::Stand };
        Self { frame, height: 0, next_height_delta: 0, landing_tick: None }
    }

    /// Returns the collider of `frame`, at the dinosaur's position on the playfield.
    pub fn get_collider(self) -> PositionedCollider {
        let (colliders, y) = match self.frame {
            AnimationFrame::Classic(_) => (&CLASSIC_COLLIDERS, CLASSIC_Y),
            _ => (&COLLIDERS, GROUND_Y - STANDING_HEIGHT),
        };
        PositionedCollider {
            collider: &colliders[self.frame.get_cell_index()],
            position: Point { x: DINOSAUR_X, y: y - self.height },
        }
    }
}

/// Returns the x that an obstacle's center passes at the apex of an ideally timed jump.
pub(super) fn get_center_x(mode: Mode) -> i32 {
    match mode {
        Mode::Journey | Mode::Easy | Mode::Hard => DINOSAUR_X + STANDING_WIDTH / 2,
        Mode::Classic => 98,
    }
}
