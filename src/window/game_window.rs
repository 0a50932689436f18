//! The game's window: spawns the actors, and translates window events into messages for them.

use std::sync::Arc;

use accesskit_winit::{Adapter, WindowEvent as AccessibilityEvent};
use anyhow::{Result, ensure};
use rules::Point;
use runtime::telemetry::Registry;
use runtime::{Runtime, ShutdownSignal};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::keyboard::ModifiersState;

use super::geometry::WindowGeometry;
use super::surface::Surface;
use super::{UserEvent, WindowOptions, accessibility};
use crate::actors::{IoResources, ToWindow, WindowChannels, spawn_game_actors};
use crate::audio::CallbackMetrics;
use crate::frame_renderer::{FrameRenderer, WindowState};
use crate::gamepad::open_system_gamepads;
use crate::lab::LABS;
use crate::lab::harness::LabConfig;
use crate::messages::{Input, Timestamped};
use crate::model::{InputDevice, RoundPhase, Screen, Size, WindowPlacement};
use crate::overlay::{FaultControls, OverlayRenderer, OverlayState};
use crate::render::{
    Presenter, RendererKind, Viewport, open_gpu_presenter, open_software_presenter,
};
use crate::state::ui::Ui;
use crate::storage::CrashMarker;

/// After more device losses than this, the window falls back to softbuffer.
const MAX_GPU_REOPEN_COUNT: u32 = 3;

pub(super) struct GameWindow {
    /// Declared before `geometry`, so that it is dropped before the window.
    accessibility_adapter: Adapter,
    pub geometry: WindowGeometry,
    pub channels: WindowChannels,
    /// The director's latest screen: the source of the key bindings and the accessibility tree.
    pub screen: Box<Screen>,
    pub overlay: OverlayState,
    pub fault_controls: FaultControls,
    pub registry: Arc<Registry>,
    pub shutdown: ShutdownSignal,
    /// In physical pixels from the screen's origin. `None` before the first pointer event.
    pub pointer_position: Option<Point>,
    /// Whether a pointer event has arrived since the window was opened or last resized.
    pub is_pointer_tracked: bool,
    pub modifiers: ModifiersState,
    /// `None` until the first focus gain. X11 reports a new window as unfocused before that.
    is_focused: Option<bool>,
    is_occluded: bool,
    /// Whether the window is unfocused, occluded or minimized, as last sent to the director.
    is_inactive: bool,
    /// As last sent to the director.
    placement: WindowPlacement,
    renderer_kind: RendererKind,
    gpu_reopen_count: u32,
}

impl GameWindow {
    /// Opens the window and its presenter, and spawns every actor on `runtime`.
    ///
    /// Fails if the window or the presenter cannot be opened, or if `options.panic_in` is not the
    /// name of a thread.
    pub(crate) fn open_window(
        event_loop: &ActiveEventLoop,
        runtime: &mut Runtime,
        options: WindowOptions,
        event_proxy: EventLoopProxy<UserEvent>,
    ) -> Result<Self> {
        // The window's size is needed before the director sends its first screen.
        let screen = Box::new(
            Ui::from_config(options.director_config.startup_config.clone()).0.create_screen(),
        );
        let mut geometry =
            WindowGeometry::open_window(event_loop, options.scale, screen.settings.window)?;
        let accessibility_adapter =
            Adapter::with_event_loop_proxy(event_loop, &geometry.window, event_proxy.clone());
        let uses_gpu = options.renderer_kind.is_gpu_candidate();
        let crash_marker =
            uses_gpu.then(|| CrashMarker::try_create(&options.data_directory)).flatten();
        let presenter = match open_gpu_presenter(&geometry.window, options.renderer_kind)? {
            Some(presenter) => presenter,
            None => open_software_presenter(&geometry.window)?,
        };
        let surface = Surface::new(presenter, event_proxy.clone(), crash_marker);
        let (registry, callback_metrics) =
            (runtime.registry.clone(), Arc::<CallbackMetrics>::default());
        let overlay_renderer = OverlayRenderer::new(
            registry.clone(),
            callback_metrics.clone(),
            surface.get_description(),
        );
        let io_resources = IoResources {
            frame_renderer: FrameRenderer::new(Box::new(surface), overlay_renderer),
            callback_metrics,
            store: options.store,
            lab_config: LabConfig {
                labs: LABS,
                registry: registry.clone(),
                start: options.lab_start,
            },
            gamepad_events: open_system_gamepads(),
        };
        let channels = spawn_game_actors(runtime, options.director_config)
            .spawn_io_actors(runtime, io_resources);
        channels.inbox.set_wake_callback(move || _ = event_proxy.send_event(UserEvent::Poll));

        let thread_names: Vec<_> =
            registry.get_threads().iter().map(|thread| thread.name).collect();
        if let Some(name) = options.panic_in {
            ensure!(
                thread_names.contains(&&*name),
                "--panic-in {name}: expected one of: {}",
                thread_names.join(", ")
            );
        }
        let overlay = OverlayState { mode: options.overlay_mode, ..OverlayState::default() };
        let placement = geometry.update_placement();
        geometry.show_window(screen.page.get_layout().get_canvas_size(overlay.mode));
        let mut game_window = Self {
            accessibility_adapter,
            geometry,
            screen,
            overlay,
            fault_controls: FaultControls::new(registry.clone(), channels.fault_status.clone()),
            channels,
            registry,
            shutdown: runtime.shutdown.clone(),
            pointer_position: None,
            is_pointer_tracked: false,
            modifiers: ModifiersState::empty(),
            is_focused: None,
            is_occluded: false,
            is_inactive: false,
            placement,
            renderer_kind: options.renderer_kind,
            gpu_reopen_count: 0,
        };
        game_window.send_window_state();
        Ok(game_window)
    }

    /// Hides the window without destroying it, so the presenter's surface stays valid.
    pub(crate) fn hide_window(&self) {
        self.geometry.window.set_visible(false);
    }

    /// Handles every pending message from the director, without blocking.
    pub(crate) fn drain_inbox(&mut self) {
        for message in self.channels.inbox.take_pending_messages().collect::<Vec<_>>() {
            match message {
                ToWindow::Screen(screen) => self.apply_screen(screen),
                ToWindow::ToggleFullScreen(_) => self.toggle_full_screen(),
            }
        }
    }

    fn apply_screen(&mut self, screen: Box<Screen>) {
        let is_cursor_visible = |screen: &Screen| {
            screen.input_device == InputDevice::Pointer
                || !screen.get_phase().is_some_and(RoundPhase::is_live)
        };
        let previous_screen = std::mem::replace(&mut self.screen, screen);
        if is_cursor_visible(&previous_screen) != is_cursor_visible(&self.screen) {
            self.geometry.window.set_cursor_visible(is_cursor_visible(&self.screen));
        }
        if previous_screen.page.get_layout() != self.screen.page.get_layout() {
            self.geometry.fit_to_canvas(self.get_page_size());
            self.send_window_state();
        }
        self.update_accessibility_tree();
    }

    /// Returns the size, in canvas pixels, of the area that is visible at every window size.
    pub(crate) fn get_page_size(&self) -> Size {
        self.screen.page.get_layout().get_canvas_size(self.overlay.mode)
    }

    /// Passes `event` to the accessibility adapter, then handles it. Never blocks on an actor.
    pub(crate) fn handle_window_event(&mut self, event: WindowEvent) {
        self.accessibility_adapter.process_event(&self.geometry.window, &event);
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => {
                self.shutdown.request_shutdown()
            }
            // winit synthesizes presses for keys that are already down on focus gain.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
                self.handle_key_event(event)
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::CursorMoved { position, .. } => self.handle_pointer_move(position),
            WindowEvent::MouseInput { button, state, .. } => {
                self.handle_mouse_button(button, state)
            }
            WindowEvent::Touch(touch) => self.handle_touch(touch),
            WindowEvent::Focused(is_focused) if is_focused || self.is_focused.is_some() => {
                self.is_focused = Some(is_focused);
                self.send_activity_state();
            }
            WindowEvent::Occluded(is_occluded) => {
                self.is_occluded = is_occluded;
                self.send_window_state();
            }
            WindowEvent::Resized(size) => {
                self.is_pointer_tracked = false;
                self.geometry.handle_resize(size);
                self.send_placement();
                self.geometry.fit_to_canvas(self.get_page_size());
                self.send_window_state();
                self.update_accessibility_tree();
            }
            WindowEvent::Moved(_) | WindowEvent::RedrawRequested => self.send_window_state(),
            _ => {}
        }
    }

    /// Builds the initial accessibility tree, or forwards a screen reader's action to the director.
    pub(crate) fn handle_accessibility_event(&mut self, event: AccessibilityEvent) {
        match event {
            AccessibilityEvent::InitialTreeRequested => self.update_accessibility_tree(),
            AccessibilityEvent::ActionRequested(request) => {
                if let Some(input) = accessibility::translate_action_request(&self.screen, request)
                {
                    self.send_input(input);
                }
            }
            AccessibilityEvent::AccessibilityDeactivated => {}
        }
    }

    /// Pauses the run, and opens a presenter to replace one whose device was lost.
    ///
    /// If the GPU cannot be reopened or [`MAX_GPU_REOPEN_COUNT`] is exceeded, it replaces the
    /// window and uses softbuffer. Fails if that window or presenter cannot be opened.
    pub(crate) fn reopen_presenter(
        &mut self,
        event_loop: &ActiveEventLoop,
        event_proxy: EventLoopProxy<UserEvent>,
    ) -> Result<Box<dyn Presenter>> {
        self.send_input(Input::Interrupted);
        self.gpu_reopen_count += 1;
        if self.gpu_reopen_count <= MAX_GPU_REOPEN_COUNT
            && let Ok(Some(presenter)) =
                open_gpu_presenter(&self.geometry.window, self.renderer_kind)
        {
            return Ok(presenter);
        }
        // On Windows, softbuffer cannot draw in a window that DX12 has presented to.
        let geometry = self.geometry.open_replacement(event_loop)?;
        self.accessibility_adapter =
            Adapter::with_event_loop_proxy(event_loop, &geometry.window, event_proxy);
        (self.geometry, self.is_focused, self.is_occluded, self.is_pointer_tracked) =
            (geometry, None, false, false);
        self.geometry.show_window(self.get_page_size());
        self.send_window_state();
        open_software_presenter(&self.geometry.window)
    }

    /// Toggles full screen, and sends the new placement to the director, which saves it.
    pub(crate) fn toggle_full_screen(&mut self) {
        self.geometry.toggle_full_screen();
        self.placement.full_screen = self.geometry.window.fullscreen().is_some();
        self.send_input(Input::PlacementChanged(self.placement));
    }

    /// Timestamps `input` and sends it to the director, without blocking.
    pub(crate) fn send_input(&self, input: Input) {
        self.channels.input.post_message(Timestamped::now(input));
    }

    /// Sends the size, refresh period and overlay state to the render thread, and any change of
    /// focus or visibility to the director.
    pub(crate) fn send_window_state(&mut self) {
        self.send_activity_state();
        self.channels.window_state.post_message(WindowState {
            size: self.geometry.get_size().filter(|_| !self.is_occluded),
            refresh_period: self.geometry.get_refresh_period(),
            overlay: self.overlay,
        });
    }

    fn send_activity_state(&mut self) {
        let is_away = self.is_focused == Some(false)
            || self.is_occluded
            || self.geometry.get_size().is_none();
        if std::mem::replace(&mut self.is_inactive, is_away) != is_away {
            self.send_input(if is_away { Input::FocusLost } else { Input::FocusGained });
        }
    }

    fn send_placement(&mut self) {
        let placement = self.geometry.update_placement();
        if std::mem::replace(&mut self.placement, placement) != placement {
            self.send_input(Input::PlacementChanged(placement));
        }
    }

    fn update_accessibility_tree(&mut self) {
        let (page_size, window_size) =
            (self.get_page_size(), self.geometry.get_size().unwrap_or(self.get_page_size()));
        let map_to_window = |rect| Viewport::map_rect_to_window(page_size, window_size, rect);
        self.accessibility_adapter
            .update_if_active(|| accessibility::create_tree(&self.screen, map_to_window));
    }
}
