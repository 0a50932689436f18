//! The last seconds of a run, as data to draw.

use super::{CrashWindow, Rescue};
use crate::{Hit, Keys, Obstacle, Pose, TickContext};

/// The end of a run that crashed, and how it could have gone on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// The path that was taken in the last two seconds. It ends with the crash, so it is not empty.
    pub path: Vec<PathPoint>,
    /// The obstacles at each point of `path`, including those that have left the playfield.
    pub obstacles: Vec<Vec<Obstacle>>,
    /// The contact at the last point.
    pub hit: Hit,
    /// The obstacle that was hit, as it is at the last point.
    pub hit_obstacle: Obstacle,
    /// `None` if no edit of a press and no sequence of the four moves, in those two seconds, would
    /// have let the run go on.
    pub rescue: Option<Rescue>,
}

/// The input and the dinosaur on one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PathPoint {
    /// The tick's number, speed and distance.
    pub tick_context: TickContext,
    /// The tick's input.
    pub keys: Keys,
    /// The dinosaur at the end of the tick.
    pub pose: Pose,
}

/// How far left of the playfield an obstacle is kept.
const MIN_OBSTACLE_X: i32 = -crate::WIDTH;

impl Replay {
    pub(super) fn from_window(crash_window: &CrashWindow, rescue: Option<Rescue>) -> Self {
        let (mut path, mut frames, mut obstacles) =
            (Vec::new(), Vec::new(), Vec::<Obstacle>::new());
        for tick in crash_window.first_tick..=crash_window.crash_tick {
            let recorded_tick = crash_window.get_recorded_tick(tick);
            let (tick_context, keys, pose) =
                (recorded_tick.tick_context, recorded_tick.keys, recorded_tick.pose);
            obstacles.retain_mut(|obstacle| {
                obstacle.x -= obstacle.get_speed(tick_context);
                obstacle.has_left_playfield() && obstacle.x > MIN_OBSTACLE_X
            });
            obstacles.extend(&recorded_tick.obstacles);
            if tick >= crash_window.replay_tick {
                path.push(PathPoint { tick_context, keys, pose });
                frames.push(obstacles.clone());
            }
        }
        let hit = Hit { lane: crash_window.obstacle.lane, position: crash_window.contact_position };
        Self { path, obstacles: frames, hit, hit_obstacle: crash_window.obstacle, rescue }
    }
}
