//! The slow replay after a crash, which ends in a still of the crash and of the path that clears it.
//!
//! The camera is left of the playfield's, so that the dinosaur's path is on screen behind it. It
//! stops at the crash, and a green dinosaur goes on past the obstacle.

mod paths;

use std::time::{Duration, Instant};

use rules::{Mode, Obstacle, PathPoint, Point, PositionedCollider, Replay, Scenery};

use super::background::BackgroundRenderer;
use super::colors::mix_colors;
use super::effects::{self, CRASH_DURATION};
use super::widgets::Painter;
use super::{Canvas, ExtrapolationFactor, entities};
use crate::model::Screen;

/// How many times slower than the round the replay is.
const SLOWDOWN: u32 = 2;

/// A position in a replay.
pub(super) struct Playback<'a> {
    replay: &'a Replay,
    /// Counts ticks from the replay's first. Past the crash, only the green dinosaur moves.
    index: usize,
    factor: ExtrapolationFactor,
    reduce_motion: bool,
}

/// Returns when the replay starts and when it reaches its still, or `None` if there is no replay.
/// With Reduce motion, both are the time of the crash.
pub(super) fn compute_time_range(screen: &Screen) -> Option<(Instant, Instant)> {
    let (replay, crash_time) = (screen.replay.as_ref()?, screen.get_phase()?.get_crash_time()?);
    if screen.settings.reduce_motion {
        return Some((crash_time, crash_time));
    }
    let start_time = crash_time + CRASH_DURATION;
    Some((start_time, start_time + get_tick_period(screen)? * compute_last_index(replay) as u32))
}

fn get_tick_period(screen: &Screen) -> Option<Duration> {
    Some(screen.round?.tick_period * SLOWDOWN)
}

fn compute_last_index(replay: &Replay) -> usize {
    let first_tick = replay.path[0].tick_context.tick;
    replay
        .rescue
        .as_ref()
        .map_or(replay.path.len() - 1, |rescue| (rescue.pass_tick - first_tick) as usize)
}

impl<'a> Playback<'a> {
    /// Returns the position at `now`, or `None` unless the screen has a replay that has started.
    pub(super) fn from_screen(screen: &'a Screen, now: Instant) -> Option<Self> {
        let (replay, (start_time, end_time)) =
            (screen.replay.as_deref()?, compute_time_range(screen)?);
        let ticks = match now.checked_duration_since(start_time)? {
            _ if now >= end_time => compute_last_index(replay) as f32,
            elapsed => elapsed.div_duration_f32(get_tick_period(screen)?),
        };
        let (index, reduce_motion) = (ticks as usize, screen.settings.reduce_motion);
        let fraction = if index + 1 < replay.path.len() { ticks.fract() } else { 0.0 };
        Some(Self { replay, index, factor: ExtrapolationFactor(fraction), reduce_motion })
    }

    /// Returns the index of the tick that the camera is at.
    fn get_camera_index(&self) -> usize {
        self.index.min(self.replay.path.len() - 1)
    }

    /// Returns how far right of its place on the playfield the dinosaur is drawn. Classic's leaves
    /// space for its dialog.
    fn get_camera_offset(&self) -> i32 {
        if self.replay.path[0].tick_context.mode == Mode::Classic { 230 } else { 410 }
    }

    /// Returns the dinosaur of `point`, at its position in the frame.
    fn locate_dinosaur(&self, point: &PathPoint) -> PositionedCollider {
        let camera = self.replay.path[self.get_camera_index()].tick_context;
        let distance = point.tick_context.distance as i64 - camera.distance as i64;
        shift_right(
            point.pose.get_collider(),
            self.get_camera_offset() + distance as i32 - self.factor.compute_offset(camera.speed),
        )
    }

    /// Draws the background, and returns the scenery that it shows.
    pub(super) fn draw_background(
        &self,
        canvas: &mut Canvas,
        renderer: &mut BackgroundRenderer,
    ) -> Scenery {
        let tick_context = self.replay.path[self.get_camera_index()].tick_context;
        let mut scenery = Scenery::from_tick_context(tick_context);
        scenery.boundary.iter_mut().for_each(|boundary| boundary.x += self.get_camera_offset());
        renderer.draw_background(
            canvas,
            tick_context.mode,
            scenery,
            self.factor,
            self.reduce_motion,
        );
        scenery
    }

    /// Draws the obstacles, both dinosaurs and their paths.
    pub(super) fn draw_entities(&self, painter: &mut Painter, scenery: Scenery) {
        let (replay, camera_index, offset) =
            (self.replay, self.get_camera_index(), self.get_camera_offset());
        let PathPoint { tick_context, pose, .. } = replay.path[camera_index];
        let locate_obstacle = |&obstacle: &Obstacle| {
            shift_right(entities::extrapolate_obstacle(obstacle, tick_context, self.factor), offset)
        };
        for obstacle in replay.obstacles[camera_index].iter().map(locate_obstacle) {
            entities::draw_rim(painter.canvas, obstacle, scenery);
            entities::draw_entity(painter.canvas, obstacle);
        }
        paths::draw_paths(painter, self);
        if let Some(point) = replay.rescue.as_ref().map(|rescue| &rescue.path[self.index]) {
            let mut dinosaur = entities::extrapolate_dinosaur(point.pose, self.factor);
            dinosaur.position.x = self.locate_dinosaur(point).position.x
                + self.factor.compute_offset(tick_context.speed);
            // Maps the red channel to a green gradient, which preserves the outline and the face.
            let blend_green = |background, foreground| {
                mix_colors(background, mix_colors(0x04_4020, 0x70_F090, foreground >> 16), 215)
            };
            painter.canvas.blend_sprite(&dinosaur.collider.sprite, dinosaur.position, blend_green);
        }
        let dinosaur = shift_right(entities::extrapolate_dinosaur(pose, self.factor), offset);
        if camera_index + 1 < replay.path.len() {
            entities::draw_entity(painter.canvas, dinosaur);
        } else {
            painter.canvas.draw_sprite(entities::get_crashed_sprite(pose), dinosaur.position);
            let contact = Point { x: replay.hit.position.x + offset, ..replay.hit.position };
            effects::draw_impact(painter.canvas, contact, CRASH_DURATION);
        }
    }
}

fn shift_right(mut entity: PositionedCollider, offset: i32) -> PositionedCollider {
    entity.position.x += offset;
    entity
}
