//! Tests of software scaling of the canvas.

use std::collections::VecDeque;

use dino_run::internal::model::{OverlayMode, Size};
use dino_run::internal::render::{Canvas, Compositor, Scaler, Scene};
use proptest::prelude::*;
use rules::{BIOME_TICKS, InputAutomation, Mode, Point, Rect, Rgb};

use crate::common::{create_proptest_config, iter_tick_reports, limit_ticks};
use crate::fixture::UiFixture;

fn scale_full_canvas(canvas: &Canvas, window: Size) -> Vec<Rgb> {
    let mut output = vec![1; (window.width * window.height) as usize];
    Scaler::default().scale_frame(canvas, window, &mut output, 0);
    output
}

fn scale_single_pixel(width: u32, height: u32) -> Vec<Rgb> {
    let mut canvas = Canvas::default();
    canvas.begin_frame(Rect::new(0, 0, 2, 2));
    canvas.set_pixel(Point { x: 0, y: 0 }, 0x80);
    scale_full_canvas(&canvas, Size { width, height })
}

#[test]
fn integer_scales_are_sharp_with_black_margins() {
    for scale in 1..=6 {
        let window = Rect::new(0, 0, 2 * scale + 2, 2 * scale);
        let scaled_pixel = Rect::new(1, 0, scale, scale);
        let expected: Vec<_> = window
            .iter_points()
            .map(|point| 0x80 * Rgb::from(scaled_pixel.contains(point)))
            .collect();
        assert_eq!(scale_single_pixel(window.w as u32, window.h as u32), expected);
    }
}

#[test]
fn fractional_scales_blend_only_edges() {
    assert_eq!(scale_single_pixel(3, 3), [0x80, 0x40, 0, 0x40, 0x20, 0, 0, 0, 0]);
    assert_eq!(scale_single_pixel(1, 1), [0x20]);
}

/// A frame skips the background that the frame before it left intact, and whatever a layer hides.
#[test]
fn reused_compositor_and_scaler_match_new_ones_in_every_biome() {
    for (mode, width, height) in
        [(Mode::Journey, 1600, 600), (Mode::Journey, 900, 500), (Mode::Classic, 1010, 300)]
    {
        let (window, fixture) = (Size { width, height }, UiFixture::with_running_round(mode));
        let (mut compositor, mut scaler) = (Compositor::default(), Scaler::default());
        let mut output = vec![1; (width * height) as usize];
        let automation = limit_ticks(5 * BIOME_TICKS, InputAutomation::with_autopilot());
        for report in iter_tick_reports(mode, 4, automation).step_by(97) {
            let mut scene = Scene::new(fixture.get_screen());
            scene.add_report(&report, fixture.create_timer_event());
            let mut new_compositor = Compositor::default();
            let [canvas, expected] = [&mut compositor, &mut new_compositor].map(|compositor| {
                compositor.window_size = Some(window);
                compositor.draw_frame(&scene, OverlayMode::Off, fixture.now)
            });
            scaler.scale_frame(canvas, window, &mut output, 1);
            let tick = report.collision_result.tick_context.tick;
            assert!(output == scale_full_canvas(expected, window), "{mode:?}, tick {tick}");
        }
    }
}

/// The arguments of a fill: whether it is of the background, its rectangle and its color.
fn generate_fill() -> impl Strategy<Value = (bool, Rect, Rgb)> {
    let rect = (-5..70, -5..40, 0..80, 0..20).prop_map(|(x, y, w, h)| Rect::new(x, y, w, h));
    // Few colors, so that a background fill often repeats the one before it.
    (any::<bool>(), rect, prop::sample::select(&[0, 0x20_40FF, 0xFF_8001][..]))
}

proptest! {
    #![proptest_config(create_proptest_config(400))]

    /// Models a window system that rotates one or two buffers and displays only the damaged areas.
    /// The expected frame is drawn with plain fills, and scaled whole.
    #[test]
    fn incremental_redraw_matches_full_redraw(
        canvas_width in prop_oneof![Just(70), Just(72)],
        (width, height) in (1..330u32, 1..130u32),
        integer_scale in prop::option::of(1..6u32),
        buffer_count in 1..=2usize,
        frames in prop::collection::vec(prop::collection::vec(generate_fill(), 0..4), 1..8),
    ) {
        let window = integer_scale.map_or(Size { width, height }, |scale| Size {
            width: canvas_width * scale,
            height: 200,
        });
        let (mut canvas, mut expected_canvas) = (Canvas::default(), Canvas::default());
        let (mut scaler, area) = (Scaler::default(), Rect::new(-3, -4, canvas_width as i32, 40));
        expected_canvas.begin_frame(area);
        let mut displayed = vec![1; (window.width * window.height) as usize];
        let mut buffers = VecDeque::from(vec![displayed.clone(); buffer_count]);
        for fills in frames {
            canvas.begin_frame(area);
            for (is_background, rect, color) in fills {
                let fill = if is_background { Canvas::fill_background } else { Canvas::fill_rect };
                fill(&mut canvas, rect, color);
                expected_canvas.fill_rect(rect, color);
            }
            buffers.rotate_left(1);
            let age = buffers.len() as u8;
            let damage = scaler.scale_frame(&canvas, window, &mut buffers[0], age);
            for point in damage.into_iter().flat_map(Rect::iter_points) {
                let index = (point.y * window.width as i32 + point.x) as usize;
                displayed[index] = buffers[0][index];
            }
            let expected = scale_full_canvas(&expected_canvas, window);
            prop_assert!(buffers[0] == expected && displayed == buffers[0]);
        }
    }
}
