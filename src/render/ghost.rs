//! Draws the ghost, and the flag at the distance where the ghost or the best run ended.

use std::sync::LazyLock;

use rules::{
    GHOST_OFFSET_PX, GROUND_Y, Mode, Point, Pose, Rect, Sprite, TickContext, WIDTH, sheet,
};

use super::colors::{CREAM, DARK_PLUM, mix_colors};
use super::font::{self, Style};
use super::widgets::Painter;
use super::{Canvas, ExtrapolationFactor, Text, entities};
use crate::model::Screen;

static FLAG_SPRITE: LazyLock<Sprite> = LazyLock::new(|| sheet!("flag", 1).remove(0));

/// Draws a translucent blue dinosaur, [`GHOST_OFFSET_PX`] to the left of the player's.
pub(super) fn draw_ghost(canvas: &mut Canvas, pose: Pose, factor: ExtrapolationFactor) {
    let entity = entities::extrapolate_dinosaur(pose, factor);
    let position = Point { x: entity.position.x - GHOST_OFFSET_PX, ..entity.position };
    // Maps the red channel to a blue gradient, which preserves the outline and the face.
    let blend_blue = |background, foreground| {
        mix_colors(background, mix_colors(0x14_2C9C, 0xA0_E8FF, foreground >> 16), 170)
    };
    canvas.blend_sprite(&entity.collider.sprite, position, blend_blue);
}

/// Draws the flag and its label, if there is a target distance and it is on screen.
pub(super) fn draw_flag(
    painter: &mut Painter,
    screen: &Screen,
    tick_context: TickContext,
    factor: ExtrapolationFactor,
) {
    let Some((distance, label)) = find_flag_target(screen, tick_context.mode) else { return };
    let x = tick_context.compute_screen_x(distance) - factor.compute_offset(tick_context.speed);
    if (-60..WIDTH + 60).contains(&x) {
        let top = GROUND_Y - FLAG_SPRITE.height;
        painter.canvas.draw_sprite(&FLAG_SPRITE, Point { x, y: top });
        let width = font::measure_width(&label.to_string(painter.language)) + 10;
        let label_area = Rect::new(x + 3 - width / 2, top - 20, width, 18);
        painter.canvas.fill_rounded_rect(label_area, CREAM);
        painter.draw_text(label, label_area, Style::align_center(DARK_PLUM));
    }
}

/// Returns the distance in pixels at which the ghost ended, or else the best run, and its label.
fn find_flag_target(screen: &Screen, mode: Mode) -> Option<(u64, Text<'static>)> {
    if let Some(ghost) = screen.round?.ghost {
        return Some((mode.compute_distance(ghost.tick_count), Text::Ghost));
    }
    let best_run = screen.leaderboard.get_leaderboard()?.get_top_runs(mode).first()?;
    let distance = match mode {
        Mode::Journey => mode.compute_distance(mode.count_ticks(best_run.duration?.ms)),
        // One point equals one pixel in these modes, so even an imported run has a distance.
        Mode::Easy | Mode::Hard => best_run.points,
        Mode::Classic => return None,
    };
    Some((distance, Text::Best))
}
