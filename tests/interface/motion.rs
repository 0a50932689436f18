//! Tests that rendering extrapolates each view to the frame's time.

use std::time::{Duration, Instant};

use dino_run::internal::messages::{AnyView, TimerEvent, View};
use dino_run::internal::model::OverlayMode;
use dino_run::internal::render::{Canvas, Compositor, Scene};
use rules::{InputAutomation, Mode, Obstacle, Point, Rect, TickReport, WIDTH};

use crate::common::{TestKey, is_sprite_drawn, iter_tick_reports, limit_ticks, parse_automation};
use crate::fixture::UiFixture;

fn create_scene(report: &TickReport, timer_event: TimerEvent) -> Scene {
    let mut scene = Scene::new(
        UiFixture::with_running_round(report.collision_result.tick_context.mode).get_screen(),
    );
    scene.add_report(report, timer_event);
    scene
}

fn render_frame(scene: &Scene, now: Instant) -> Canvas {
    Compositor::default().draw_frame(scene, OverlayMode::Off, now).clone()
}

fn create_pixel_reader(canvas: &Canvas) -> impl Fn(Point) -> Option<u32> + Copy {
    |point| {
        canvas
            .get_area()
            .contains(point)
            .then(|| canvas.get_pixels()[(point.y * WIDTH + point.x) as usize])
    }
}

/// Renders `scene` at `now`, and returns the x coordinate of the sprite of `obstacle`. Returns
/// `None` if it is not drawn within 60 pixels of `obstacle.x`.
fn find_rendered_x(scene: &Scene, obstacle: Obstacle, now: Instant) -> Option<i32> {
    let canvas = render_frame(scene, now);
    let read_pixel = create_pixel_reader(&canvas);
    let positioned = obstacle.get_collider();
    (obstacle.x - 60..obstacle.x + 60).find(|&x| {
        is_sprite_drawn(read_pixel, &positioned.collider.sprite, Point { x, ..positioned.position })
    })
}

#[test]
fn frame_displacement_is_speed_times_elapsed_time_within_one_pixel() {
    for (mode, hertz) in
        Mode::ALL.into_iter().flat_map(|mode| [30, 60, 144].map(|hertz| (mode, hertz)))
    {
        let reports: Vec<_> =
            iter_tick_reports(mode, 2, limit_ticks(9_000, InputAutomation::with_autopilot()))
                .collect();
        let (start, period) = (Instant::now(), Duration::from_millis(mode.get_tick_ms()));
        let (mut previous, mut sample_count) = (None, 0);
        // From tick 7,500, at top speed.
        for frame_index in 0..hertz * 14 {
            let elapsed = Duration::from_secs(1) * frame_index / hertz;
            let tick_count = (elapsed.as_micros() / period.as_micros()) as u32;
            let report = &reports[7_500 + tick_count as usize];
            let scene =
                create_scene(report, TimerEvent { deadline: start + period * tick_count, period });
            let unobstructed = report
                .collision_result
                .obstacles
                .iter()
                .filter(|obstacle| (220..700).contains(&obstacle.x));
            let fastest = unobstructed
                .max_by_key(|obstacle| (obstacle.lane.get_config().speed_multiplier, -obstacle.x));
            let current = fastest.and_then(|&obstacle| {
                Some((
                    (obstacle.lane, obstacle.shape),
                    find_rendered_x(&scene, obstacle, start + elapsed)?,
                    obstacle.get_speed(report.collision_result.tick_context),
                ))
            });
            if let (Some((previous_kind, previous_x, _)), Some((kind, current_x, speed))) =
                (previous, current)
                && previous_kind == kind
                && current_x < previous_x + 100
            {
                let expected = f64::from(speed) / period.as_secs_f64() / f64::from(hertz);
                assert!(
                    (f64::from(previous_x - current_x) - expected).abs() <= 1.0,
                    "{mode:?} at {hertz} Hz: x {previous_x} to {current_x}, expected {expected} px"
                );
                sample_count += 1;
            }
            previous = current;
        }
        assert!(sample_count > hertz * 3, "{mode:?} at {hertz} Hz: only {sample_count} samples");
    }
}

#[test]
fn extrapolation_is_capped_at_one_tick_and_disabled_when_paused() {
    let report = iter_tick_reports(Mode::Hard, 1, limit_ticks(340, InputAutomation::default()))
        .last()
        .unwrap();
    let (obstacle, timer_event) =
        (report.collision_result.obstacles[0], TimerEvent::from_deadline(Instant::now()));
    let mut scene = create_scene(&report, timer_event);
    let later = timer_event.deadline + Duration::from_secs(5);
    assert_eq!(find_rendered_x(&scene, obstacle, later), Some(obstacle.x - 6));
    scene.screen = UiFixture::with_running_round(Mode::Hard).tap_key(TestKey::Escape).get_screen();
    assert_eq!(find_rendered_x(&scene, obstacle, later), Some(obstacle.x));
}

#[test]
fn crash_animation_ends_within_1_s_and_restart_discards_stale_views() {
    let report = iter_tick_reports(Mode::Hard, 1, InputAutomation::default()).last().unwrap();
    let mut fixture = UiFixture::with_running_round(Mode::Hard);
    let timer_event = fixture.create_timer_event();
    let mut scene = create_scene(&report, timer_event);
    scene.screen = fixture.simulate_crash().get_screen();
    let get_time_after = |ms| timer_event.deadline + Duration::from_millis(ms);
    let render_at =
        |scene: &Scene, ms| render_frame(scene, get_time_after(ms)).get_pixels().to_vec();
    assert!(scene.is_animating(get_time_after(100)) && !scene.is_animating(get_time_after(1_000)));
    assert!(
        render_at(&scene, 100) != render_at(&scene, 1_000)
            && render_at(&scene, 1_000) == render_at(&scene, 9_000)
    );

    scene.screen = fixture.advance_ms(1_000).tap_key(TestKey::Enter).get_screen();
    assert!(render_at(&scene, 1_000) == render_at(&Scene::new(scene.screen.clone()), 1_000));
}

#[test]
fn early_tick_from_key_press_moves_only_dinosaur() {
    let reports: Vec<_> =
        iter_tick_reports(Mode::Hard, 1, limit_ticks(345, parse_automation("345+jump"))).collect();
    let ([.., previous_report, early_report], timer_event) =
        (&reports[..], TimerEvent::from_deadline(Instant::now()))
    else {
        panic!("expected at least 2 tick reports, got {}", reports.len())
    };
    let obstacle = previous_report.collision_result.obstacles[0];
    let scenery_area = Rect::new(120, 30, WIDTH - 120, 245);
    for ms in [0, 1, 3, 6, 9] {
        let now = timer_event.deadline + Duration::from_millis(ms);
        let (baseline, early_scene) = (
            create_scene(previous_report, timer_event),
            create_scene(early_report, timer_event.get_next_event()),
        );
        // Render receives the new tick's timer event before the movers' views.
        let mut in_flight = baseline.clone();
        in_flight.add_view(AnyView::Timer(View {
            tick_context: early_report.collision_result.tick_context,
            state: timer_event.get_next_event(),
        }));
        let expected = render_frame(&baseline, now);
        for scene in [&in_flight, &early_scene] {
            assert_eq!(
                find_rendered_x(scene, obstacle, now),
                find_rendered_x(&baseline, obstacle, now)
            );
            let actual = render_frame(scene, now);
            assert!(scenery_area.iter_points().all(|point| {
                create_pixel_reader(&actual)(point) == create_pixel_reader(&expected)(point)
            }));
        }
        let pose = early_report.collision_result.dinosaur;
        assert!(pose.height > 0 && find_rendered_x(&early_scene, obstacle, now).is_some());
        let positioned = pose.get_collider();
        assert!(is_sprite_drawn(
            create_pixel_reader(&render_frame(&early_scene, now)),
            &positioned.collider.sprite,
            positioned.position
        ));
    }
}

#[test]
fn dinosaur_pose_from_later_tick_is_rendered() {
    let reports: Vec<_> =
        iter_tick_reports(Mode::Easy, 1, limit_ticks(70, parse_automation("1+jump,2-jump")))
            .collect();
    let (mut mixed_report, timer_event) =
        (reports[9].clone(), TimerEvent::from_deadline(Instant::now()));
    mixed_report.collision_result.dinosaur = reports[69].collision_result.dinosaur;
    assert!(mixed_report.collision_result.dinosaur.landing_tick > Some(10));
    let positioned = mixed_report.collision_result.dinosaur.get_collider();
    assert!(is_sprite_drawn(
        create_pixel_reader(&render_frame(
            &create_scene(&mixed_report, timer_event),
            timer_event.deadline
        )),
        &positioned.collider.sprite,
        positioned.position
    ));
}
