//! Draws the dinosaur and the obstacles.

use std::sync::LazyLock;
use std::time::Duration;

use rules::{
    AnimationFrame, GROUND_Y, Obstacle, Point, Pose, PositionedCollider, Rect, RequiredAction,
    Scenery, Sprite, TickContext, WIDTH, sheet,
};

use super::colors::{CREAM, DARK_PLUM, GOLD, RED, VIOLET, WHITE, mix_colors};
use super::font::Style;
use super::{Canvas, ExtrapolationFactor};

/// These have the same outlines as the running frames, so the final frame shows the exact contact.
static CRASHED_SPRITES: LazyLock<Vec<Sprite>> = LazyLock::new(|| sheet!("dino-hit", 9));

/// The crashed dinosaur, rotated backward by 0, 1, 2 and 3 quarter turns.
static TUMBLING_SPRITES: LazyLock<[Sprite; 4]> = LazyLock::new(|| {
    let max_index = CRASHED_SPRITES[0].height - 1;
    [0, 1, 2, 3].map(|turn_count| {
        let rotate_point = |Point { x, y }, _| Point { x: max_index - y, y: x };
        Sprite::from_fn(max_index + 1, max_index + 1, |point| {
            CRASHED_SPRITES[0].get_color((0..turn_count).fold(point, rotate_point))
        })
    })
});

/// How long the dinosaur is frozen after a crash.
pub(crate) const HIT_STOP_DURATION: Duration = Duration::from_millis(110);
/// How long the dinosaur tumbles after the hit stop.
pub(crate) const TUMBLE_DURATION: Duration = Duration::from_millis(340);

/// Returns the dinosaur's collider `factor` ticks after `pose`. A negative `factor` counts as 0.
pub(crate) fn extrapolate_dinosaur(pose: Pose, factor: ExtrapolationFactor) -> PositionedCollider {
    Pose {
        height: pose.height + factor.clamp_non_negative().compute_offset(pose.next_height_delta),
        ..pose
    }
    .get_collider()
}

/// Returns the obstacle's collider `factor` ticks after `tick_context`.
pub(crate) fn extrapolate_obstacle(
    obstacle: Obstacle,
    tick_context: TickContext,
    factor: ExtrapolationFactor,
) -> PositionedCollider {
    Obstacle { x: obstacle.x - factor.compute_offset(obstacle.get_speed(tick_context)), ..obstacle }
        .get_collider()
}

/// Draws the collider's sprite at its position.
pub(crate) fn draw_entity(canvas: &mut Canvas, entity: PositionedCollider) {
    canvas.draw_sprite(&entity.collider.sprite, entity.position);
}

/// Draws a 1-pixel rim round `entity`, in the opposite shade to its own outline, so that one of the
/// two contrasts with any scenery. Draws none where the outline is enough: a dark one by day.
pub(crate) fn draw_rim(canvas: &mut Canvas, entity: PositionedCollider, scenery: Scenery) {
    let spans = &entity.collider.sprite.spans;
    let color = match spans[0].colors[0] {
        WHITE => DARK_PLUM,
        _ if scenery.darkness > 0 => WHITE,
        _ => return,
    };
    for span in spans {
        let Rect { x, y, w, .. } = span.get_rect().translate_by(entity.position);
        canvas.fill_rect(Rect::new(x - 1, y, w + 2, 1), color);
        canvas.fill_rect(Rect::new(x, y - 1, w, 3), color);
    }
}

/// Returns the crash sprite that corresponds to `pose.frame`. It has the same position.
pub(crate) fn get_crashed_sprite(pose: Pose) -> &'static Sprite {
    match pose.frame {
        AnimationFrame::Classic(_) => {
            &Pose { frame: AnimationFrame::Classic(3), ..pose }.get_collider().collider.sprite
        }
        frame => &CRASHED_SPRITES[frame.get_cell_index()],
    }
}

/// Draws the dinosaur rotating onto its back, `elapsed` after the hit stop. A translucent copy
/// stays at `pose` to show the contact.
pub(crate) fn draw_tumbling_dinosaur(canvas: &mut Canvas, pose: Pose, elapsed: Duration) {
    let (progress, origin) =
        (elapsed.div_duration_f32(TUMBLE_DURATION).min(1.0), pose.get_collider().position);
    canvas.blend_sprite(get_crashed_sprite(pose), origin, |background, foreground| {
        mix_colors(background, foreground, 90)
    });
    let sprite = &TUMBLING_SPRITES[(1.0 + 4.4 * progress) as usize % 4];
    let fall_distance = (GROUND_Y - sprite.bounds.get_bottom() - origin.y) as f32;
    let (x, y) =
        (-46.0 * progress, fall_distance * progress.powi(2) - 170.0 * progress * (1.0 - progress));
    canvas.draw_sprite(sprite, Point { x: origin.x + x as i32, y: origin.y + y as i32 });
}

/// Draws a shadow on the ground below `entity`. It narrows with height, as a visual cue.
pub(crate) fn draw_shadow(canvas: &mut Canvas, entity: PositionedCollider) {
    let bounds = entity.get_bounds();
    let width = (bounds.w - (GROUND_Y - bounds.get_bottom()) / 4).max(12);
    let x = bounds.get_center().x - width / 2;
    canvas.blend_rect(Rect::new(x, GROUND_Y - 1, width, 2), DARK_PLUM, 50);
    canvas.blend_rect(Rect::new(x + 4, GROUND_Y + 1, width - 8, 1), DARK_PLUM, 50);
}

/// Draws a marker for an obstacle beyond the right edge: its height, the required action, and a
/// countdown bar. Draws nothing if the obstacle is visible or its lane's `marker_ticks` is 0.
pub(crate) fn draw_warning_marker(
    canvas: &mut Canvas,
    obstacle: Obstacle,
    tick_context: TickContext,
) {
    let marker_ticks = obstacle.lane.get_config().marker_ticks as i32;
    if obstacle.x < WIDTH || marker_ticks == 0 {
        return;
    }
    let shape = obstacle.get_shape();
    let marker = Rect::new(WIDTH - 34, shape.y, 30, 30);
    canvas.fill_rounded_rect(marker, DARK_PLUM);
    canvas.fill_rounded_rect(
        marker.inset_by(2),
        if shape.required_action == RequiredAction::NoAction { CREAM } else { GOLD },
    );
    let symbol = match shape.required_action {
        RequiredAction::Jump | RequiredAction::Hop => "↑",
        RequiredAction::Duck => "↓",
        RequiredAction::NoAction => "=",
    };
    canvas.draw_label(symbol, Rect { h: 24, ..marker }, Style::align_center(DARK_PLUM));
    let bar_width =
        22 * obstacle.compute_ticks_to_arrival(tick_context).min(marker_ticks) / marker_ticks;
    canvas.fill_rect(Rect::new(marker.x + 4, marker.y + 22, bar_width, 4), VIOLET);
    for column in 0..6 {
        canvas.fill_rect(
            Rect::new(marker.x - 6 + column, marker.y + 14 - column, 1, 2 + 2 * column),
            DARK_PLUM,
        );
    }
}

/// Outlines the bounding box of `entity` and each of its hitboxes.
pub(crate) fn draw_collision_boxes(canvas: &mut Canvas, entity: PositionedCollider) {
    canvas.draw_outline(entity.get_bounds().inset_by(-1), CREAM);
    entity.iter_hitboxes().for_each(|hitbox| canvas.draw_outline(hitbox, RED));
}

/// Returns the point on the ground below the dinosaur's feet.
pub(crate) fn get_foot_position(pose: Pose) -> Point {
    Point { x: pose.get_collider().position.x + 20, y: GROUND_Y }
}
