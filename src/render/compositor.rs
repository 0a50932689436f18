//! Composes a frame by drawing the layers of a scene, back to front.

use std::time::Instant;

use rules::{HEIGHT, Mode, Rect, Score, WIDTH};

use super::background::BackgroundRenderer;
use super::colors::DARK_PLUM;
use super::replay::Playback;
use super::widgets::Painter;
use super::{Canvas, Scene, Viewport, effects, hints, hud, lab_view, pages, playfield, tutorial};
use crate::model::{KeyName, Layout, OverlayMode, Page, RoundPhase, Size};

const PLAYFIELD_AREA: Rect = Rect::new(0, 0, WIDTH, HEIGHT);

/// Draws scenes onto a canvas that it reuses between frames.
#[derive(Default)]
pub struct Compositor {
    /// The canvas is padded to this size's aspect ratio. With `None`, it has the page's size.
    pub window_size: Option<Size>,
    /// The keys that the full overlay panel captures. The hints omit them while it is open.
    pub panel_keys: Vec<KeyName>,
    canvas: Canvas,
    background: BackgroundRenderer,
}

impl Compositor {
    /// Draws `scene`, extrapolated to `now`, and returns the canvas. `overlay` selects the layout,
    /// but the caller draws the overlay itself.
    pub fn draw_frame(&mut self, scene: &Scene, overlay: OverlayMode, now: Instant) -> &mut Canvas {
        let (screen, mode) = (&scene.screen, scene.get_mode());
        let initial_score = Score {
            high_score: screen.leaderboard.find_high_score(mode).unwrap_or(0),
            ..Score::default()
        };
        let ((score, hit), score_tick) = match scene.get_view(now, |views| &views.score) {
            Some((view, _)) => (view.state, Some(view.tick_context)),
            None => ((initial_score, None), None),
        };
        let pose_tick =
            scene.get_view(now, |views| &views.dinosaur).map(|(view, _)| view.tick_context);

        let canvas = &mut self.canvas;
        prepare_canvas(canvas, screen.page.get_layout().get_canvas_size(overlay), self.window_size);
        let playback = Playback::from_screen(screen, now);
        let scenery = match &playback {
            Some(playback) => playback.draw_background(canvas, &mut self.background),
            None => playfield::draw_background(canvas, &mut self.background, scene, now),
        };
        dim_side_margins(canvas);
        let mut painter = Painter { canvas, language: screen.language };
        match playback {
            Some(playback) => playback.draw_entities(&mut painter, scenery),
            None => playfield::draw_entities(&mut painter, scene, scenery, hit, overlay, now),
        }

        if let Page::Lab(page) = screen.page {
            if let Some(hit) = hit {
                effects::draw_impact(painter.canvas, hit.position, effects::CRASH_DURATION);
            }
            lab_view::draw_lab_view(&mut painter, scene, page, overlay);
            hud::draw_notice(&mut painter, screen);
            return canvas;
        }
        if matches!(screen.page, Page::Menu | Page::Round) {
            hud::draw_status(&mut painter, screen, scenery);
        }
        if screen.page == Page::Round {
            hud::draw_score(
                &mut painter,
                screen,
                score,
                score_tick.filter(|_| scene.is_ticking()),
                scenery,
            );
        }
        let running_tick = pose_tick.filter(|_| screen.get_phase() == Some(RoundPhase::Running));
        if let Some(tick_context) = running_tick.filter(|_| mode == Mode::Journey) {
            tutorial::draw_tutorial(&mut painter, screen, tick_context);
        }
        let panel_keys = (overlay == OverlayMode::Full).then_some(&self.panel_keys[..]);
        hints::draw_hints(&mut painter, screen, mode, panel_keys, running_tick);
        if !playfield::is_tumbling(scene, now) {
            pages::draw_page(&mut painter, scene);
        }
        hud::draw_notice(&mut painter, screen);
        canvas
    }
}

/// Begins a frame and clips to the scenery's area: the whole canvas, or only the playfield if a lab
/// or the full overlay panel shares the canvas.
fn prepare_canvas(canvas: &mut Canvas, page_size: Size, window_size: Option<Size>) {
    let (previous_area, area) = (
        canvas.get_area(),
        Viewport::compute_canvas_area(page_size, window_size.unwrap_or(page_size)),
    );
    canvas.begin_frame(area);
    if page_size == Layout::WIDE_SIZE && area != previous_area {
        canvas.fill_rect(area, lab_view::BACKGROUND_COLOR);
    }
    canvas.set_clip(if page_size == Layout::WIDE_SIZE { PLAYFIELD_AREA } else { area });
}

/// Dims the canvas left and right of the playfield, and clips to the playfield's width. A very wide
/// window shows more scenery, but no more of the course.
fn dim_side_margins(canvas: &mut Canvas) {
    let clip = canvas.get_clip();
    canvas.blend_rect(Rect { w: -clip.x, ..clip }, DARK_PLUM, 110);
    canvas.blend_rect(Rect { x: WIDTH, w: clip.get_right() - WIDTH, ..clip }, DARK_PLUM, 110);
    canvas.set_clip(Rect { x: 0, w: WIDTH, ..clip });
}
