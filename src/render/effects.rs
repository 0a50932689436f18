//! Dust, impact sparks, screen shake and confetti. Each is a stateless function of its age.

use std::f32::consts::TAU;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rules::{Point, Rect, Rgb, WIDTH};

use super::Canvas;
use super::colors::{CREAM, DARK_GOLD, GOLD, RED, TEAL, VIOLET, WHITE};

/// The time after a crash at which every effect has ended and the renderer can go idle.
pub(crate) const CRASH_DURATION: Duration = Duration::from_millis(900);

const DUST_TICKS: u64 = 24;

/// Returns `age` as a fraction of `duration_secs`, from 0 to 1, or `None` once the effect has
/// ended.
fn compute_progress(age: Duration, duration_secs: f32) -> Option<f32> {
    Some(age.as_secs_f32() / duration_secs).filter(|&progress| progress < 1.0)
}

fn draw_particle(canvas: &mut Canvas, center: Point, (dx, dy): (f32, f32), size: f32, color: Rgb) {
    let size = size.ceil() as i32;
    let rect =
        Rect::new(dx as i32 - size / 2, dy as i32 - size / 2, size, size).translate_by(center);
    if size > 4 { canvas.fill_rounded_rect(rect, color) } else { canvas.fill_rect(rect, color) }
}

/// Draws dust at `origin`, `age_ticks` after a landing. `speed` is the ground's, in pixels per
/// tick.
pub(crate) fn draw_dust(canvas: &mut Canvas, origin: Point, age_ticks: u64, speed: i32) {
    if age_ticks >= DUST_TICKS {
        return;
    }
    let progress = age_ticks as f32 / DUST_TICKS as f32;
    let drift = (age_ticks as i32 * speed) as f32 / 3.0;
    for (spread, lift, size) in
        [(-20.0, 10.0, 9.0), (-9.0, 16.0, 7.0), (12.0, 7.0, 8.0), (24.0, 12.0, 6.0)]
    {
        let offset = (spread * (0.5 + progress) - drift, -3.0 - lift * progress.sqrt());
        draw_particle(canvas, origin, offset, size * (1.0 - progress), WHITE);
    }
}

/// Draws a ring at `contact`, and sparks that expand and vanish as `age` increases.
pub(crate) fn draw_impact(canvas: &mut Canvas, contact: Point, age: Duration) {
    let compute_direction =
        |step: u8, step_count: u8| (f32::from(step) * TAU / f32::from(step_count)).sin_cos();
    for (sin, cos) in (0..48).map(|step| compute_direction(step, 48)) {
        draw_particle(canvas, contact, (11.0 * cos, 11.0 * sin), 2.0, WHITE);
    }
    let Some(progress) = compute_progress(age, 0.55) else { return };
    for step in 0..14 {
        let (sin, cos) = compute_direction(step, 14);
        let radius = 12.0 + progress.sqrt() * if step % 2 == 0 { 48.0 } else { 30.0 };
        let offset = (radius * cos, radius * sin + 22.0 * progress * progress);
        draw_particle(
            canvas,
            contact,
            offset,
            7.0 * (1.0 - progress),
            [GOLD, DARK_GOLD, CREAM][usize::from(step) % 3],
        );
    }
}

/// Shifts the clip rectangle's pixels vertically by a damped oscillation, `age` after a crash.
pub(crate) fn apply_screen_shake(canvas: &mut Canvas, age: Duration) {
    if let Some(progress) = compute_progress(age, 0.32) {
        canvas.shift_rows((7.0 * (1.0 - progress) * (progress * 3.5 * TAU).cos()) as i32);
    }
}

/// Draws the confetti for a new record, `age` after the crash. The fixed seed keeps each particle's
/// trajectory the same in every frame.
pub(crate) fn draw_confetti(canvas: &mut Canvas, age: Duration) {
    let Some(progress) = compute_progress(age, CRASH_DURATION.as_secs_f32()) else { return };
    let mut rng = Pcg32::seed_from_u64(1);
    for index in 0..90 {
        let (spread_x, velocity_y): (f32, f32) =
            (rng.random_range(-380.0..380.0), rng.random_range(80.0..380.0));
        let offset =
            (spread_x * progress.sqrt(), 420.0 * progress * progress - velocity_y * progress);
        let color = [GOLD, RED, TEAL, VIOLET, WHITE][index % 5];
        draw_particle(canvas, Point { x: WIDTH / 2, y: 70 }, offset, 6.0 - 4.0 * progress, color);
    }
}
