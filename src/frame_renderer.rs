//! The render thread's state, and how it composes and presents a frame.

use std::time::{Duration, Instant};

use runtime::probe;
use runtime::telemetry::{LabeledMessage, MessageLabel};

use crate::messages::{AnyView, LabView, RedrawRequest};
use crate::model::{OverlayMode, Screen, Size};
use crate::overlay::{OverlayRenderer, OverlayState, iter_panel_keys};
use crate::render::{AnimationState, Compositor, Pacer, Presenter, Scene};

/// The delay before another attempt when presenting a frame fails.
const RETRY_DELAY: Duration = Duration::from_millis(100);

/// The window's state, sent by the window thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WindowState {
    /// The inner size in physical pixels. `None` while the window is not visible.
    pub size: Option<Size>,
    /// The time between the monitor's refreshes. Must not be zero.
    pub refresh_period: Duration,
    /// The overlay's mode, page and selections, which the window thread controls.
    pub overlay: OverlayState,
}

impl LabeledMessage for WindowState {
    fn create_label(&self) -> MessageLabel {
        MessageLabel::new(format!("{:?}", self.size.map(|size| (size.width, size.height))))
    }
}

/// Collects the render thread's messages into a scene, and draws it when the pacer has a frame due.
pub struct FrameRenderer {
    /// `None` until the director's first screen arrives.
    scene: Option<Scene>,
    /// `None` until the window thread's first message arrives.
    window_state: Option<WindowState>,
    /// Buffered until the next frame, since it may arrive before the scene exists.
    pending_lab_view: Option<LabView>,
    compositor: Compositor,
    overlay_renderer: OverlayRenderer,
    presenter: Box<dyn Presenter>,
    pacer: Pacer,
    key_press_time: Option<Instant>,
    has_present_failed: bool,
}

impl FrameRenderer {
    /// Creates a renderer that draws nothing until it has a screen and a visible window.
    pub fn new(presenter: Box<dyn Presenter>, overlay_renderer: OverlayRenderer) -> Self {
        let pacer = Pacer::new(presenter.get_present_mode(), Instant::now());
        let mut compositor = Compositor::default();
        compositor.panel_keys = iter_panel_keys().collect();
        Self {
            scene: None,
            window_state: None,
            pending_lab_view: None,
            compositor,
            overlay_renderer,
            presenter,
            pacer,
            key_press_time: None,
            has_present_failed: false,
        }
    }

    /// Replaces the scene's screen, creating the scene if needed, and requests a redraw.
    pub fn set_screen(&mut self, screen: Screen) {
        match &mut self.scene {
            Some(scene) => scene.screen = screen,
            None => self.scene = Some(Scene::new(screen)),
        }
        self.overlay_renderer.invalidate_panel();
        self.pacer.request_redraw(Instant::now());
    }

    /// Stores `window_state` and requests a redraw of the whole window.
    pub fn set_window_state(&mut self, window_state: WindowState) {
        (self.window_state, self.compositor.window_size) = (Some(window_state), window_state.size);
        self.overlay_renderer.invalidate_panel();
        self.presenter.invalidate_frame();
        self.pacer.request_redraw(Instant::now());
    }

    /// Requests a frame. Keeps the first `key_press_time` since the last frame, to measure input
    /// latency.
    pub fn request_redraw(&mut self, RedrawRequest { key_press_time }: RedrawRequest) {
        self.key_press_time = self.key_press_time.or(key_press_time);
        self.pacer.request_redraw(Instant::now());
    }

    /// Buffers `view`, replacing any buffered view, and requests a redraw if the pacer is idle.
    pub fn set_lab_view(&mut self, view: LabView) {
        self.pending_lab_view = Some(view);
        // A lab that runs continuously sends views faster than the frame rate.
        if self.pacer.get_animation_state() == AnimationState::Idle {
            self.pacer.request_redraw(Instant::now());
        }
    }

    /// Adds `view` to the scene without requesting a redraw. Drops it if there is no scene yet.
    pub fn add_view(&mut self, view: AnyView) {
        if let Some(scene) = &mut self.scene {
            scene.add_view(view);
        }
    }

    /// Returns when the next frame is due: the pacer's, or in an idle game the overlay's next
    /// refresh. Returns `None` if there is neither, there is no scene, or the window is not
    /// visible.
    pub fn get_next_frame_time(&self) -> Option<Instant> {
        let overlay = self.window_state?.overlay;
        let refresh_time = self
            .overlay_renderer
            .get_next_refresh_time()
            .filter(|_| overlay.mode != OverlayMode::Off);
        self.pacer
            .get_next_frame_time()
            .or(refresh_time)
            .filter(|_| self.scene.is_some() && self.is_visible())
    }

    /// Draws and presents one frame if one is due. Presenting can block until the display accepts
    /// the frame. If it fails, a retry is scheduled.
    pub fn draw_frame_if_due(&mut self) {
        let now = Instant::now();
        if let Some(scene) = &mut self.scene
            && let Some(lab_view) = self.pending_lab_view.take()
        {
            scene.set_lab_view(lab_view);
        }
        if !self.is_visible() {
            // Time spent hidden must not count as frame time or input latency.
            (self.pacer, self.key_press_time) =
                (Pacer::new(self.presenter.get_present_mode(), now), None);
        }
        let (Some(scene), Some(WindowState { size: Some(size), refresh_period, overlay }), Some(_)) = (
            &self.scene,
            self.window_state,
            self.get_next_frame_time().filter(|&due_time| due_time <= now),
        ) else {
            return;
        };

        let slot = self.pacer.find_due_slot(now).map(|start| start..start + refresh_period);
        probe::begin_frame(self.overlay_renderer.frame_log.frame_count + 1, slot);
        let canvas =
            self.compositor.draw_frame(scene, overlay.mode, self.pacer.get_presentation_time(now));
        self.overlay_renderer.draw_overlay(canvas, overlay, scene, now);
        let compose_end_time = Instant::now();
        if self.presenter.present_frame(canvas, size).is_err() {
            self.presenter.invalidate_frame();
            self.has_present_failed = true;
            return self.pacer.record_frame(now..now, RETRY_DELAY, AnimationState::Animating);
        }
        if std::mem::take(&mut self.has_present_failed) {
            // The presenter may have been reopened on another device.
            self.pacer = Pacer::new(self.presenter.get_present_mode(), now);
            self.overlay_renderer.renderer_description = self.presenter.get_description();
        }
        self.overlay_renderer.frame_log.record_frame(
            now,
            compose_end_time,
            self.pacer.get_animation_state(),
            self.key_press_time.take(),
        );
        let is_animating = scene.is_animating(now);
        self.pacer.record_frame(
            now..Instant::now(),
            refresh_period,
            if is_animating { AnimationState::Animating } else { AnimationState::Idle },
        );
    }

    fn is_visible(&self) -> bool {
        self.window_state.is_some_and(|window_state| window_state.size.is_some())
    }
}
