//! The time to composite a frame, with and without the overlay, and to scale it without a GPU.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use rules::{
    BIOME_TICKS, Biome, Engine, GameSpeed, InputAutomation, Mode, RoundSpec, Scenery, TickContext,
};
use runtime::Runtime;
use runtime::telemetry::{Percentiles, RuntimeConfig};

use super::{Metric, format_millis, measure_time};
use crate::actors::spawn_game_actors;
use crate::cli::{compute_screen_after, create_round_config};
use crate::messages::TimerEvent;
use crate::model::{Language, LeaderboardState, OverlayMode, ScoreSummary, Screen, Size};
use crate::overlay::{OverlayPage, OverlayRenderer, OverlayState};
use crate::render::{Compositor, Scaler, Scene};
use crate::state::TickMode;
use crate::state::ui::UiEvent;

/// One day and one night in Hard mode.
const DAY_CYCLE_TICKS: Range<u64> = 0..6_600;

const WINDOW_SIZES: [(u32, u32); 5] =
    [(800, 300), (1600, 600), (1366, 768), (1920, 1080), (3840, 2160)];

/// Measures the mean, median and p99 frame time of each case. Fails if an actor panics.
pub(crate) fn measure_rendering() -> Result<Vec<Metric>> {
    // The overlay draws live telemetry, so a game runs during the measurement.
    let mut runtime = Runtime::new(RuntimeConfig::default());
    let _io_actors = spawn_game_actors(
        &mut runtime,
        create_round_config(Mode::Hard, 1, InputAutomation::with_autopilot(), TickMode::Clock),
    );
    let _ = runtime.shutdown.sleep(Duration::from_secs(1));

    let mut metrics = Vec::new();
    let cases_without_overlay = [
        ("Hard, day and night", Mode::Hard, Language::English),
        ("Hard, in Chinese", Mode::Hard, Language::Chinese),
        ("Classic", Mode::Classic, Language::English),
    ];
    let cases_without_overlay = cases_without_overlay
        .map(|(name, mode, language)| (name.into(), mode, language, OverlayState::default()));
    let cases_with_overlay = OverlayPage::ALL.map(|page| {
        let overlay = OverlayState { mode: OverlayMode::Full, page, ..OverlayState::default() };
        (format!("Hard, with the panel's {page:?} page"), Mode::Hard, Language::English, overlay)
    });
    for (name, mode, language, overlay) in
        cases_without_overlay.into_iter().chain(cases_with_overlay)
    {
        let mut overlay_renderer =
            OverlayRenderer::new(runtime.registry.clone(), Arc::default(), "-".into());
        let mut compositor = Compositor::default();
        let summary = measure_frame_times(mode, language, DAY_CYCLE_TICKS, |_, scene, now| {
            Some(
                measure_time(|| {
                    overlay_renderer.draw_overlay(
                        compositor.draw_frame(scene, overlay.mode, now),
                        overlay,
                        scene,
                        now,
                    )
                })
                .1,
            )
        });
        metrics.push((format!("compositing, {name}"), summary));
    }
    runtime.shutdown_and_join()?;

    for (width, height) in WINDOW_SIZES {
        let (mut compositor, mut scaler) = (Compositor::default(), Scaler::default());
        compositor.window_size = Some(Size { width, height });
        let mut window_pixels = vec![0; (width * height) as usize];
        let summary =
            measure_frame_times(Mode::Hard, Language::English, DAY_CYCLE_TICKS, |_, scene, now| {
                let canvas = compositor.draw_frame(scene, OverlayMode::Off, now);
                Some(
                    measure_time(|| {
                        scaler.scale_frame(canvas, Size { width, height }, &mut window_pixels, 1)
                    })
                    .1,
                )
            });
        metrics.push((format!("scaling Hard to {width}x{height}"), summary));
    }
    metrics.extend(measure_journey_frames());
    Ok(metrics)
}

/// Each frame is composited and scaled to 1600×600. It covers the second and third cycles through
/// the biomes, so that each biome has a day and a night.
fn measure_journey_frames() -> impl Iterator<Item = Metric> {
    let biomes = Biome::ALL.map(Some).into_iter().chain([None]);
    biomes.map(|biome| {
        let size = Size { width: 1600, height: 600 };
        let (mut compositor, mut scaler) = (Compositor::default(), Scaler::default());
        let mut window_pixels = vec![0; (size.width * size.height) as usize];
        let tick_range = 5 * BIOME_TICKS..15 * BIOME_TICKS;
        let summary = measure_frame_times(
            Mode::Journey,
            Language::English,
            tick_range,
            |tick_context, scene, now| {
                let visible_biome = Scenery::from_tick_context(tick_context)
                    .boundary
                    .is_none()
                    .then_some(tick_context.get_biome());
                let mut draw_frame = || {
                    scaler.scale_frame(
                        compositor.draw_frame(scene, OverlayMode::Off, now),
                        size,
                        &mut window_pixels,
                        1,
                    )
                };
                (visible_biome == biome).then(|| measure_time(&mut draw_frame).1)
            },
        );
        let name = biome.map_or("at a biome boundary".into(), |biome| format!("{biome:?}"));
        (format!("full frame of Journey, {name}"), summary)
    })
}

/// Calls `draw_frame` 60 times per simulated second of `tick_range`, and formats the statistics of
/// its results. `draw_frame` returns the measured time, or `None` to skip the frame.
fn measure_frame_times(
    mode: Mode,
    language: Language,
    tick_range: Range<u64>,
    mut draw_frame: impl FnMut(TickContext, &Scene, Instant) -> Option<Duration>,
) -> String {
    let (spec, start_time) = (RoundSpec::from_mode_and_seed(mode, 1), Instant::now());
    let events = [
        UiEvent::RoundUpdated(spec),
        UiEvent::ScoresUpdated(ScoreSummary {
            leaderboards: GameSpeed::ALL.map(|_| LeaderboardState::Loaded(Box::default())),
            ..Default::default()
        }),
    ];
    let mut scene =
        Scene::new(Screen { language, ..compute_screen_after(events, start_time, start_time) });
    let mut engine = Engine::new(spec, InputAutomation::with_autopilot());
    let mut report = engine.advance_tick();
    let measure_frame = |frame_index: u64| {
        // Frame timestamps are 1/60 s apart, so that the overlay refreshes at its real rate.
        let now = start_time + Duration::from_secs(frame_index) / 60;
        while report.collision_result.tick_context.tick < frame_index * 5 / 3 {
            report = engine.advance_tick();
        }
        scene.add_report(
            &report,
            TimerEvent { deadline: now, ..TimerEvent::from_deadline(Instant::now()) },
        );
        draw_frame(report.collision_result.tick_context, &scene, now)
    };
    let frame_times: Vec<_> =
        (tick_range.start * 3 / 5..tick_range.end * 3 / 5).filter_map(measure_frame).collect();
    let mean = frame_times.iter().sum::<Duration>() / frame_times.len() as u32;
    let Percentiles { median, p99, .. } =
        Percentiles::from_samples(frame_times).expect("at least one frame was measured");
    format!(
        "mean {}, median {}, p99 {}",
        format_millis(mean),
        format_millis(median),
        format_millis(p99)
    )
}
