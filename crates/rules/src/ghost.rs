//! A recorded run. It stores poses instead of input, so replaying it needs no simulation.

use super::{AnimationFrame, CourseCode, Pose, TickContext};

/// How far behind the dinosaur the ghost is drawn, so that both are visible.
pub const GHOST_OFFSET_PX: i32 = 40;

/// The dinosaur's pose on one tick, without its animation frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GhostSample {
    /// Upright on the ground.
    Running,
    /// Ducking on the ground.
    Ducking,
    /// In a jump, this many pixels above the ground.
    Airborne(u8),
}

impl From<Pose> for GhostSample {
    fn from(pose: Pose) -> Self {
        match pose.frame {
            AnimationFrame::Rise | AnimationFrame::Fall => Self::Airborne(pose.height as u8),
            AnimationFrame::Duck(_) => Self::Ducking,
            _ => Self::Running,
        }
    }
}

/// An earlier run that the player can race against.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ghost {
    /// The course that the run was recorded on.
    pub course: CourseCode,
    /// The run's final score.
    pub points: u64,
    /// One sample per tick. Index 0 is tick 1.
    pub samples: Vec<GhostSample>,
}

impl Ghost {
    /// One hour of 10 ms ticks. The ghost of a longer run is truncated to this length.
    pub const MAX_TICK_COUNT: usize = 360_000;

    /// Returns the recorded pose at the ground position where the ghost is drawn, which is
    /// [`GHOST_OFFSET_PX`] behind the dinosaur. Returns `None` after the last sample.
    pub fn compute_pose(&self, tick_context: TickContext) -> Option<Pose> {
        let index = (tick_context.tick as usize)
            .saturating_sub(1 + (GHOST_OFFSET_PX / tick_context.speed) as usize);
        let height_at = |index| match self.samples.get(index) {
            Some(&GhostSample::Airborne(height)) => i32::from(height),
            _ => 0,
        };
        let (height, next_height_delta) =
            (height_at(index), height_at(index + 1) - height_at(index));
        let frame = match self.samples.get(index)? {
            GhostSample::Running => AnimationFrame::get_run_frame(tick_context),
            GhostSample::Ducking => AnimationFrame::get_duck_frame(tick_context),
            GhostSample::Airborne(_) if next_height_delta > 0 => AnimationFrame::Rise,
            GhostSample::Airborne(_) => AnimationFrame::Fall,
        };
        Some(Pose { frame, height, next_height_delta, landing_tick: None })
    }
}
