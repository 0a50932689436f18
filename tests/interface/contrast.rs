//! How well obstacles stand out from the scenery, and whether anything flashes. Both use WCAG's
//! relative luminance, which ignores hue.

use std::collections::{BTreeMap, VecDeque};
use std::sync::LazyLock;

use dino_run::internal::model::OverlayMode;
use dino_run::internal::render::{Canvas, Compositor, Scene};
use rules::{
    HEIGHT, InputAutomation, Mode, Point, PositionedCollider, Rect, Rgb, Scenery, TickReport, WIDTH,
};

use crate::common::{iter_tick_reports, limit_ticks};
use crate::fixture::UiFixture;

fn compute_luminance(color: Rgb) -> f32 {
    static LINEAR_LEVELS: LazyLock<[f32; 256]> = LazyLock::new(|| {
        std::array::from_fn(|level| match level as f32 / 255.0 {
            value @ ..=0.04045 => value / 12.92,
            value => ((value + 0.055) / 1.055).powf(2.4),
        })
    });
    let [_, red, green, blue] = color.to_be_bytes().map(|level| LINEAR_LEVELS[usize::from(level)]);
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

fn compute_contrast(first: Rgb, second: Rgb) -> f32 {
    let [first, second] = [first, second].map(|color| compute_luminance(color) + 0.05);
    first.max(second) / first.min(second)
}

fn draw_report<'a>(
    compositor: &'a mut Compositor,
    fixture: &UiFixture,
    report: &TickReport,
) -> &'a Canvas {
    let mut scene = Scene::new(fixture.get_screen());
    scene.add_report(report, fixture.create_timer_event());
    compositor.draw_frame(&scene, OverlayMode::Off, fixture.now)
}

/// Returns the contrast at each end of each row of `entity`, and at the top of each column: between
/// the scenery there, and the better of the entity's outermost pixel and the one just outside it.
fn measure_edge(entity: PositionedCollider, frame: &Canvas, scenery: &Canvas) -> Vec<f32> {
    let bounds = entity.collider.sprite.bounds;
    let rows = (bounds.y..bounds.get_bottom()).flat_map(|y| {
        [(Point { x: bounds.x, y }, (1, 0)), (Point { x: bounds.get_right() - 1, y }, (-1, 0))]
    });
    let columns = (bounds.x..bounds.get_right()).map(|x| (Point { x, y: bounds.y }, (0, 1)));
    let measure_ray = |(start, (dx, dy)): (Point, (i32, i32))| {
        let get_point = |step| Point { x: start.x + dx * step, y: start.y + dy * step };
        let edge_step = (0..bounds.w.max(bounds.h))
            .find(|&step| entity.collider.sprite.is_opaque(get_point(step)))?;
        let [beyond, outside, edge] = [-2, -1, 0].map(|offset| {
            let Point { x, y } = get_point(edge_step + offset);
            Point { x: x + entity.position.x, y: y + entity.position.y }
        });
        let get_contrast =
            |point| compute_contrast(frame.get_pixel(point), scenery.get_pixel(beyond));
        Some(get_contrast(edge).max(get_contrast(outside)))
    };
    rows.chain(columns).filter_map(measure_ray).collect()
}

/// Ten minutes of Journey have every biome by day and by night. Prints the figures in
/// `docs/playing.md`.
#[test]
fn edge_of_every_obstacle_and_egg_has_contrast_of_3_in_every_biome_by_day_and_night() {
    let (mut compositor, mut minimums) = (Compositor::default(), BTreeMap::<String, f32>::new());
    for (mode, last_tick) in [(Mode::Journey, 60_000), (Mode::Easy, 13_000), (Mode::Classic, 3_000)]
    {
        let fixture = UiFixture::with_running_round(mode);
        for report in
            iter_tick_reports(mode, 4, limit_ticks(last_tick, InputAutomation::with_autopilot()))
                .step_by(23)
        {
            let mut draw_only = |obstacles: &[_]| {
                let mut report = report.clone();
                report.collision_result.obstacles = obstacles.to_vec();
                draw_report(&mut compositor, &fixture, &report).clone()
            };
            let (result, scenery) = (&report.collision_result, draw_only(&[]));
            let time_of_day = match Scenery::from_tick_context(result.tick_context).darkness {
                0 => "day",
                Scenery::MAX_DARKNESS => "night",
                _ => "dusk",
            };
            for &obstacle in result
                .obstacles
                .iter()
                .filter(|obstacle| (160..720).contains(&obstacle.x))
                .step_by(2)
            {
                let contrasts =
                    measure_edge(obstacle.get_collider(), &draw_only(&[obstacle]), &scenery);
                let kind = if obstacle.lane.get_name() == "egg" { "eggs" } else { "hazards" };
                let name =
                    format!("{mode:?} {:?} {time_of_day} {kind}", result.tick_context.get_biome());
                let minimum = minimums.entry(name).or_insert(f32::MAX);
                *minimum = contrasts.into_iter().fold(*minimum, f32::min);
            }
        }
    }
    println!("{minimums:#.1?}");
    let count_cases = |pattern| {
        minimums.keys().filter(|name| name.starts_with("Journey") && name.contains(pattern)).count()
    };
    assert_eq!((count_cases("day"), count_cases("night")), (10, 10));
    assert!(minimums.values().all(|&contrast| contrast >= 3.0));
}

/// Counts flashes as WCAG 2.3.1 does: a flash is a pair of opposing changes in luminance of 0.1 or
/// more, of which the darker side is below 0.8.
struct FlashCounter {
    /// For every second pixel of every second row: the luminance at its last turning point or peak,
    /// whether that change was a rise, and the frames of its changes in the last second.
    pixels: Vec<(f32, Option<bool>, VecDeque<usize>)>,
    frame_index: usize,
}

impl FlashCounter {
    const FRAME_RATE: usize = 50;
    const SAMPLES: Rect = Rect::new(0, 0, WIDTH / 2, HEIGHT / 2);

    fn new() -> Self {
        Self {
            pixels: vec![Default::default(); (Self::SAMPLES.w * Self::SAMPLES.h) as usize],
            frame_index: 0,
        }
    }

    /// Returns the points that change in this frame, and have flashed more than three times in the
    /// last second: first those that darken, and then those that brighten.
    fn add_frame(&mut self, canvas: &Canvas) -> [Vec<Point>; 2] {
        self.frame_index += 1;
        let mut flashing_points = [Vec::new(), Vec::new()];
        for (Point { x, y }, (peak, was_rise, changes)) in
            Self::SAMPLES.iter_points().zip(&mut self.pixels)
        {
            let point = Point { x: 2 * x, y: 2 * y };
            let luminance = compute_luminance(canvas.get_pixel(point));
            let is_rise = luminance > *peak;
            if self.frame_index == 1 || *was_rise == Some(is_rise) {
                *peak = luminance;
            } else if (luminance - *peak).abs() >= 0.1 && luminance.min(*peak) < 0.8 {
                (*peak, *was_rise) = (luminance, Some(is_rise));
                changes.push_back(self.frame_index);
            }
            changes.pop_front_if(|&mut index| index + Self::FRAME_RATE <= self.frame_index);
            if changes.len() > 6 && changes.back() == Some(&self.frame_index) {
                flashing_points[usize::from(is_rise)].push(point);
            }
        }
        flashing_points
    }
}

/// The gold behind the egg count, the score and the record is all that blinks.
#[test]
fn highlights_flash_at_most_three_times_a_second() {
    for mode in [Mode::Journey, Mode::Hard] {
        let (mut compositor, fixture) =
            (Compositor::default(), UiFixture::with_running_round(mode));
        let reports =
            iter_tick_reports(mode, 4, limit_ticks(5_000, InputAutomation::with_autopilot()));
        let mut has_highlight = |mut report: TickReport| {
            let tick = report.collision_result.tick_context.tick;
            report.score.record_tick = (mode == Mode::Hard && tick >= 300).then_some(300);
            let canvas = draw_report(&mut compositor, &fixture, &report);
            // Left and right of the score's left edge, on the highlight's top row.
            [400..720, 740..WIDTH].map(|mut columns| {
                columns.any(|x| canvas.get_pixel(Point { x, y: 5 }) == 0xFF_CF40)
            })
        };
        let states: Vec<_> = reports.step_by(2).map(&mut has_highlight).collect();
        let count_changes = |second: &[[bool; 2]], index: usize| {
            second.array_windows().filter(|[old, new]| old[index] != new[index]).count()
        };
        let max_count = states
            .windows(51)
            .flat_map(|second| [0, 1].map(|index| count_changes(second, index)))
            .max();
        assert!((1..=6).contains(&max_count.unwrap()), "{mode:?}: {max_count:?}");
    }
}

/// Scrolling makes single pixels flash, so WCAG's limit is on the area that flashes together: a
/// quarter of any 341×256 of a 1024×768 screen, which is 266×200 of a playfield that fills its width.
#[test]
fn scrolling_and_crash_flash_less_than_wcag_area_limit() {
    let compute_max_share = |point_sets: [Vec<Point>; 2]| {
        let windows = (0..=WIDTH - 266)
            .step_by(89)
            .flat_map(|x| [0, 50, 100].map(|y| Rect::new(x, y, 266, 200)));
        let max_count = windows
            .flat_map(|window| {
                point_sets
                    .each_ref()
                    .map(|points| points.iter().filter(|&&point| window.contains(point)).count())
            })
            .max();
        4.0 * max_count.unwrap() as f32 / (266.0 * 200.0)
    };
    let (mut compositor, mut fixture) =
        (Compositor::default(), UiFixture::with_running_round(Mode::Journey));
    let reports: Vec<_> =
        iter_tick_reports(Mode::Journey, 4, limit_ticks(60_000, InputAutomation::with_autopilot()))
            .collect();
    let mut shares = BTreeMap::new();
    // Three seconds of each biome, on both laps, by day and across the start of any night.
    for first_index in
        (0..10).flat_map(|minute| [1_500, 3_000].map(|offset| minute * 6_000 + offset))
    {
        let mut counter = FlashCounter::new();
        let frames = reports[first_index..][..300].iter().step_by(2);
        let frame_shares = frames.map(|report| {
            compute_max_share(counter.add_frame(draw_report(&mut compositor, &fixture, report)))
        });
        shares.insert(format!("tick {first_index:05}"), frame_shares.fold(0.0, f32::max));
    }
    let (report, mut counter) = (fixture.play_to_crash(""), FlashCounter::new());
    let frame_shares = (0..300).map(|_| {
        compute_max_share(counter.add_frame(draw_report(
            &mut compositor,
            fixture.advance_ms(20),
            &report,
        )))
    });
    shares.insert("crash and replay".to_owned(), frame_shares.fold(0.0, f32::max));
    println!("{shares:#.3?}");
    assert!(shares.values().all(|&share| share < 0.25));
}
