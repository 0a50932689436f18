//! The replay's annotations: each dinosaur's path, a bar for each of its presses, and a legend.
//!
//! The player's are dotted and red, and the advised ones solid and green, so hue is never the only
//! difference.

use rules::{Action, Advice, Change, Mode, Move, PathPoint, Point, Rect, Rgb};

use super::Playback;
use crate::model::LocalizedText;
use crate::render::colors::{CREAM, DARK_PLUM, GREEN, RED, WHITE};
use crate::render::font::{self, Style};
use crate::render::widgets::Painter;
use crate::render::{Canvas, Text};

const TAKEN_TEXT: LocalizedText = ("You", "你");
const ADVISED_TEXT: LocalizedText = ("This works", "这样能过");
const HERE_TEXT: LocalizedText = ("Here", "这里");
const RELEASE_TEXT: LocalizedText = ("Let go", "松开");

const BAR_HEIGHT: i32 = 10;

/// Returns the y of the labels, just below the result, and of the bars, just below the ground line.
fn get_rows(playback: &Playback) -> (i32, i32) {
    if playback.replay.path[0].tick_context.mode == Mode::Classic { (48, 204) } else { (108, 258) }
}

/// Returns the point of the dinosaur that must clear the obstacle: its head if that was hit from
/// below, and otherwise its feet.
fn locate_point(playback: &Playback, point: &PathPoint) -> Point {
    let replay = playback.replay;
    let crash_pose = replay.path[replay.path.len() - 1].pose;
    let is_overhead = replay.hit_obstacle.get_collider().get_bounds().get_bottom()
        < crash_pose.get_collider().get_bounds().get_bottom() + crash_pose.height - 24;
    let dinosaur = playback.locate_dinosaur(point);
    let bounds = dinosaur.get_bounds();
    let x = dinosaur.position.x + if point.tick_context.mode == Mode::Classic { 45 } else { 22 };
    Point { x, y: if is_overhead { bounds.y } else { bounds.get_bottom() } }
}

/// Marks where the advised move starts, or where it ends if that is what changes.
fn draw_advised_tick(painter: &mut Painter, playback: &Playback) {
    let Some(rescue) = &playback.replay.rescue else { return };
    let Advice { change, subject, tick } = rescue.advice;
    let mut points = rescue.path.iter().skip_while(|point| point.tick_context.tick < tick);
    let action =
        if matches!(subject, Move::Hop | Move::Jump) { Action::Jump } else { Action::Duck };
    let (point, text) = match change {
        Change::HoldLonger | Change::ReleaseSooner => {
            (points.find(|point| !point.keys.get_state(action).is_down()), RELEASE_TEXT)
        }
        _ => (points.next(), HERE_TEXT),
    };
    let Some(point) = point else { return };
    let (x, (label_y, bar_y)) = (locate_point(playback, point).x, get_rows(playback));
    for y in (label_y..bar_y).step_by(8) {
        draw_outlined_rect(painter.canvas, Rect::new(x - 1, y, 2, 4), GREEN, DARK_PLUM);
    }
    let width = font::measure_width(painter.language.select_text(text)) + 12;
    let label = Rect::new(x - width / 2, label_y, width, 18);
    draw_outlined_rect(painter.canvas, label, GREEN, DARK_PLUM);
    painter.draw_text(Text::Localized(text), label, Style::align_center(DARK_PLUM));
}

/// Draws all of the advised path, and the taken path as far as the camera.
pub(super) fn draw_paths(painter: &mut Painter, playback: &Playback) {
    let (replay, (label_y, bar_y)) = (playback.replay, get_rows(playback));
    let locate_points = |path: &[PathPoint]| -> Vec<_> {
        path.iter().map(|point| locate_point(playback, point)).collect()
    };
    draw_legend(painter, label_y);
    if let Some(rescue) = &replay.rescue {
        draw_solid_line(painter.canvas, &locate_points(&rescue.path));
        draw_presses(
            painter.canvas,
            playback,
            &rescue.path,
            bar_y + BAR_HEIGHT + 1,
            (GREEN, DARK_PLUM),
        );
    }
    let taken_path = &replay.path[..=playback.get_camera_index()];
    let tick_step = (12 / taken_path[0].tick_context.speed).max(1) as usize;
    draw_dotted_line(painter.canvas, locate_points(taken_path).into_iter().step_by(tick_step));
    draw_presses(painter.canvas, playback, taken_path, bar_y, (RED, WHITE));
    draw_advised_tick(painter, playback);
}

fn draw_legend(painter: &mut Painter, label_y: i32) {
    let legend = Rect::new(6, label_y, 126, 40);
    let get_legend_line = |y| {
        [Point { x: legend.x + 8, y }, Point { x: legend.x + 20, y }, Point { x: legend.x + 32, y }]
    };
    draw_outlined_rect(painter.canvas, legend, CREAM, DARK_PLUM);
    draw_dotted_line(painter.canvas, get_legend_line(legend.y + 11));
    draw_solid_line(painter.canvas, &get_legend_line(legend.y + 29));
    for (text, y) in [(TAKEN_TEXT, legend.y + 2), (ADVISED_TEXT, legend.y + 20)] {
        painter.draw_text(
            Text::Localized(text),
            Rect::new(legend.x + 42, y, 82, 18),
            Style::align_left(DARK_PLUM),
        );
    }
}

fn draw_outlined_rect(canvas: &mut Canvas, rect: Rect, color: Rgb, outline_color: Rgb) {
    canvas.fill_rect(rect.inset_by(-1), outline_color);
    canvas.fill_rect(rect, color);
}

fn draw_dotted_line(canvas: &mut Canvas, points: impl IntoIterator<Item = Point>) {
    for Point { x, y } in points {
        canvas.fill_rounded_rect(Rect::new(x - 3, y - 3, 7, 7), WHITE);
        canvas.fill_rounded_rect(Rect::new(x - 2, y - 2, 5, 5), RED);
    }
}

fn draw_solid_line(canvas: &mut Canvas, points: &[Point]) {
    for (radius, color) in [(2, DARK_PLUM), (1, GREEN)] {
        for &[from, to] in points.array_windows() {
            let step_count = (to.x - from.x).max((to.y - from.y).abs()).max(1);
            for step in 0..step_count {
                let (x, y) = (
                    from.x + (to.x - from.x) * step / step_count,
                    from.y + (to.y - from.y) * step / step_count,
                );
                canvas.fill_rect(Rect::new(x, y, 1, 1).inset_by(-radius), color);
            }
        }
    }
}

/// Draws a bar at `y` under the part of `path` for which each key was down, with an arrow for the
/// key.
fn draw_presses(
    canvas: &mut Canvas,
    playback: &Playback,
    path: &[PathPoint],
    y: i32,
    (color, arrow_color): (Rgb, Rgb),
) {
    for action in [Action::Duck, Action::Jump] {
        let is_down = |point: &PathPoint| point.keys.get_state(action).is_down();
        let is_same_press = |left: &PathPoint, right: &PathPoint| {
            is_down(left) && is_down(right) && !right.keys.get_state(action).is_just_pressed()
        };
        for press in path.chunk_by(is_same_press).filter(|press| is_down(&press[0])) {
            let [x, end_x] =
                [&press[0], &press[press.len() - 1]].map(|point| locate_point(playback, point).x);
            draw_outlined_rect(
                canvas,
                Rect::new(x, y + 1, (end_x - x).max(15), BAR_HEIGHT - 2),
                color,
                arrow_color,
            );
            for row in 0..6 {
                let half_width = if action == Action::Jump { row } else { 5 - row };
                canvas.fill_rect(
                    Rect::new(x + 7 - half_width, y + 2 + row, 2 * half_width + 1, 1),
                    arrow_color,
                );
            }
        }
    }
}
