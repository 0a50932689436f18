//! Draws the playfield from the actors' latest views.

use std::time::{Duration, Instant};

use rules::{Hit, LaneId, Mode, Pose, PositionedCollider, Scenery};

use super::background::BackgroundRenderer;
use super::widgets::Painter;
use super::{Canvas, ExtrapolationFactor, Scene, effects, entities, game_over, ghost};
use crate::messages::View;
use crate::model::{OverlayMode, RoundPhase};

/// Draws the background at `now`, and returns the scenery that it shows.
pub(super) fn draw_background(
    canvas: &mut Canvas,
    renderer: &mut BackgroundRenderer,
    scene: &Scene,
    now: Instant,
) -> Scenery {
    // Until an actor's first view of a round arrives, its initial state is drawn.
    let (scenery, factor) = match (scene.get_view(now, |views| &views.scenery), scene.screen.round)
    {
        (Some((view, factor)), _) => (view.state, factor),
        (None, Some(round)) => {
            let tick_context = round.spec.create_tick_context(round.spec.get_first_tick() - 1);
            (Scenery::from_tick_context(tick_context), ExtrapolationFactor::default())
        }
        (None, None) => Default::default(),
    };
    renderer.draw_background(
        canvas,
        scene.get_mode(),
        scenery,
        factor,
        scene.screen.settings.reduce_motion,
    );
    scenery
}

/// Returns the time since the crash, or `None` if there has been none. With Reduce motion, it is a
/// time at which every effect has ended.
fn compute_crash_age(scene: &Scene, now: Instant) -> Option<Duration> {
    let crash_time = scene.screen.get_phase().and_then(RoundPhase::get_crash_time)?;
    Some(if scene.screen.settings.reduce_motion {
        effects::CRASH_DURATION
    } else {
        now - crash_time
    })
}

fn is_tumble_enabled(scene: &Scene) -> bool {
    !scene.screen.settings.reduce_motion && scene.get_mode() != Mode::Classic
}

/// Whether the dinosaur has crashed and has not yet landed on its back.
pub(super) fn is_tumbling(scene: &Scene, now: Instant) -> bool {
    let tumble_end = entities::HIT_STOP_DURATION + entities::TUMBLE_DURATION;
    is_tumble_enabled(scene) && compute_crash_age(scene, now).is_some_and(|age| age < tumble_end)
}

/// Draws the flag, the ghost, the obstacles, the dinosaur, and the effects of `hit`, at `now`.
pub(super) fn draw_entities(
    painter: &mut Painter,
    scene: &Scene,
    scenery: Scenery,
    hit: Option<Hit>,
    overlay: OverlayMode,
    now: Instant,
) {
    let (screen, mode) = (&scene.screen, scene.get_mode());
    let (pose, pose_factor, pose_tick) = match scene.get_view(now, |views| &views.dinosaur) {
        Some((view, factor)) => (view.state, factor, Some(view.tick_context)),
        None => (Pose::create_standing(mode), ExtrapolationFactor::default(), None),
    };
    let obstacles: Vec<_> = LaneId::iter_all()
        .filter_map(|lane| scene.get_view(now, |views| &views.lanes[lane.get_index()]))
        .flat_map(|(view, factor)| {
            view.state.iter().map(move |&obstacle| (obstacle, view.tick_context, factor))
        })
        .collect();
    let mut colliders: Vec<PositionedCollider> = obstacles
        .iter()
        .map(|&(obstacle, tick_context, factor)| {
            entities::extrapolate_obstacle(obstacle, tick_context, factor)
        })
        .collect();
    colliders.push(entities::extrapolate_dinosaur(pose, pose_factor));

    if let Some((view, factor)) = scene.get_view(now, |views| &views.scenery) {
        ghost::draw_flag(painter, screen, view.tick_context, factor);
    }
    let canvas = &mut *painter.canvas;
    if let Some((&View { state: Some(pose), .. }, factor)) =
        scene.get_view(now, |views| &views.ghost)
        && hit.is_none()
    {
        ghost::draw_ghost(canvas, pose, factor);
    }
    if mode != Mode::Classic {
        colliders.iter().for_each(|&collider| entities::draw_shadow(canvas, collider));
        // In the drift lab `landing_tick` can be later than the view's tick, so subtraction can
        // underflow.
        if let (Some(tick_context), Some(landing_tick), None) = (pose_tick, pose.landing_tick, hit)
            && let Some(age) = tick_context.tick.checked_sub(landing_tick)
        {
            effects::draw_dust(canvas, entities::get_foot_position(pose), age, tick_context.speed);
        }
    }
    let (&dinosaur, obstacle_colliders) =
        colliders.split_last().expect("colliders must end with the dinosaur");
    let rimmed_colliders = if hit.is_some() { obstacle_colliders } else { &colliders };
    rimmed_colliders.iter().for_each(|&collider| entities::draw_rim(canvas, collider, scenery));
    obstacle_colliders.iter().for_each(|&collider| entities::draw_entity(canvas, collider));
    obstacles.iter().for_each(|&(obstacle, tick_context, _)| {
        entities::draw_warning_marker(canvas, obstacle, tick_context)
    });
    let crash_age = compute_crash_age(scene, now);
    match (hit, crash_age.and_then(|age| age.checked_sub(entities::HIT_STOP_DURATION))) {
        (Some(_), Some(elapsed)) if is_tumble_enabled(scene) => {
            entities::draw_tumbling_dinosaur(canvas, pose, elapsed)
        }
        (Some(_), _) => {
            canvas.draw_sprite(entities::get_crashed_sprite(pose), pose.get_collider().position)
        }
        (None, _) => entities::draw_entity(canvas, dinosaur),
    }
    if overlay == OverlayMode::Full {
        colliders.iter().for_each(|&collider| entities::draw_collision_boxes(canvas, collider));
    }

    if let (Some(hit), Some(age)) = (hit, crash_age) {
        effects::draw_impact(canvas, hit.position, age);
        effects::apply_screen_shake(canvas, age);
    }
    if let Some(age) = crash_age.filter(|_| game_over::is_record(screen)) {
        effects::draw_confetti(canvas, age);
    }
}
