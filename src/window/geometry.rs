//! The OS window: its size, position and icon.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use rules::{Point, sheet};
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Icon, Window};

use super::display::{
    compute_enlarged_size, compute_initial_size, compute_refresh_period, get_playfield_size,
    subtract_title_bar,
};
use crate::model::{Size, WindowPlacement};

const APP_NAME: &str = env!("CARGO_PKG_NAME");

pub(super) struct WindowGeometry {
    pub window: Arc<Window>,
    /// From the last resize event. Querying the window can return the previous size, since an X11
    /// window manager may send the event before it applies the resize.
    current_size: PhysicalSize<u32>,
    /// The canvas size that the window was last fitted to.
    fitted_canvas_size: Size,
    /// The size to restore when the canvas is the playfield alone.
    normal_size: PhysicalSize<u32>,
    last_enlarged_size: Option<PhysicalSize<u32>>,
    /// Whether the game, not the player, maximized the window to fit a larger canvas.
    is_auto_maximized: bool,
    /// The position to restore, if the window was moved to fit a larger canvas.
    restore_position: Option<PhysicalPosition<i32>>,
    /// The last observed size that the game did not request for a larger canvas, in logical pixels.
    last_logical_size: Size,
    /// The size that the player last chose, in logical pixels.
    preferred_size: Option<Size>,
    /// Whether the player had maximized the window before any full screen or minimization.
    was_maximized: bool,
    /// Whether `show_window` has been called. Wayland cannot report visibility.
    is_shown: bool,
}

fn get_monitor_size(monitor: &MonitorHandle) -> Option<Size> {
    let PhysicalSize { width, height } = monitor.size();
    (width > 0).then_some(Size { width, height })
}

fn to_physical_size(Size { width, height }: Size) -> PhysicalSize<u32> {
    PhysicalSize::new(width, height)
}

impl WindowGeometry {
    /// Creates the window, hidden until [`Self::show_window`] so that it never appears blank or at
    /// the wrong size. `scale`, in physical pixels per game pixel, overrides the size in
    /// `saved_placement`. Fails if the OS cannot create a window.
    pub(crate) fn open_window(
        event_loop: &ActiveEventLoop,
        scale: Option<u32>,
        saved_placement: WindowPlacement,
    ) -> Result<Self> {
        let monitor =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let (monitor_size, playfield_size) =
            (monitor.as_ref().and_then(get_monitor_size), get_playfield_size());
        let scale_factor = monitor.map_or(1.0, |monitor| monitor.scale_factor());
        // Physical pixels, so that each game pixel is a sharp square at any desktop scale factor.
        let normal_size = match (scale, saved_placement.window_size) {
            (Some(scale), _) => {
                PhysicalSize::new(playfield_size.width * scale, playfield_size.height * scale)
            }
            (None, Some(Size { width, height })) => {
                // The saved size may come from a larger monitor, or be too small to use.
                let size: PhysicalSize<u32> =
                    LogicalSize::new(width, height).to_physical(scale_factor);
                let max_size = monitor_size.unwrap_or(playfield_size);
                let width = size.width.max(playfield_size.width / 2).min(max_size.width);
                PhysicalSize::new(
                    width,
                    size.height
                        .max(playfield_size.height / 2)
                        .min(subtract_title_bar(max_size.height)),
                )
            }
            (None, None) => {
                to_physical_size(monitor_size.map_or(playfield_size, compute_initial_size))
            }
        };
        let attributes = Window::default_attributes()
            .with_title(APP_NAME)
            // Before the window exists, Wayland would interpret a physical size as a logical one.
            .with_inner_size(normal_size.to_logical::<f64>(scale_factor))
            .with_fullscreen(saved_placement.full_screen.then_some(Fullscreen::Borderless(None)))
            .with_visible(false)
            .with_window_icon(create_icon());
        // Wayland's app id and X11's class, by which a desktop finds the game's name and icon.
        #[cfg(target_os = "linux")]
        let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(
            attributes, APP_NAME, APP_NAME,
        );
        let window =
            Arc::new(event_loop.create_window(attributes).context("cannot create the window")?);
        let LogicalSize { width, height } = normal_size.to_logical(scale_factor);
        Ok(Self {
            current_size: window.inner_size(),
            window,
            fitted_canvas_size: playfield_size,
            normal_size,
            last_enlarged_size: None,
            is_auto_maximized: false,
            restore_position: None,
            last_logical_size: Size { width, height },
            preferred_size: saved_placement.window_size,
            was_maximized: saved_placement.maximized,
            is_shown: false,
        })
    }

    /// Opens a hidden window to replace this one, with the same size, position and state.
    pub(crate) fn open_replacement(&mut self, event_loop: &ActiveEventLoop) -> Result<Self> {
        let placement = WindowPlacement {
            window_size: Some(self.last_logical_size),
            ..self.update_placement()
        };
        let replacement = Self::open_window(event_loop, None, placement)?;
        if let Some(position) = self.restore_position.or(self.window.outer_position().ok()) {
            replacement.window.set_outer_position(position);
        }
        Ok(Self { preferred_size: self.preferred_size, ..replacement })
    }

    /// Records the current size and state, and returns the placement to save for the next launch.
    /// Sizes that the game requested are not recorded.
    pub(crate) fn update_placement(&mut self) -> WindowPlacement {
        let LogicalSize { width, height } =
            self.current_size.to_logical(self.window.scale_factor());
        let is_user_size = self.fitted_canvas_size == get_playfield_size()
            && Some(self.current_size) != self.last_enlarged_size;
        if is_user_size
            && self.get_size().is_some()
            && !self.is_filling_screen()
            && self.last_logical_size != (Size { width, height })
        {
            self.last_logical_size = Size { width, height };
            self.preferred_size = Some(self.last_logical_size);
        }
        let full_screen = self.window.fullscreen().is_some();
        let is_visible = self.is_shown && self.get_size().is_some();
        if is_visible && !full_screen && !self.is_auto_maximized {
            self.was_maximized = self.window.is_maximized();
        }
        WindowPlacement {
            full_screen,
            maximized: self.was_maximized,
            window_size: self.preferred_size,
        }
    }

    /// Makes the window visible: maximized if it was saved so, and otherwise fitted to
    /// `canvas_size`.
    pub(crate) fn show_window(&mut self, canvas_size: Size) {
        if !self.was_maximized {
            self.fit_to_canvas(canvas_size);
        }
        self.window.set_visible(true);
        self.is_shown = true;
        // An X11 window manager ignores this request from a window that is still hidden.
        if self.was_maximized {
            self.window.set_maximized(true);
        }
    }

    /// Returns the inner size in physical pixels, or `None` if its area is zero, which is how
    /// Windows reports a minimized window.
    pub(crate) fn get_size(&self) -> Option<Size> {
        let PhysicalSize { width, height } = self.current_size;
        (width > 0 && height > 0).then_some(Size { width, height })
    }

    /// Returns the screen position of the client area, in physical pixels. It is (0, 0) on Wayland,
    /// which does not report it and sends a new pointer event instead.
    pub(crate) fn get_origin(&self) -> Point {
        self.window
            .inner_position()
            .map(|PhysicalPosition { x, y }| Point { x, y })
            .unwrap_or_default()
    }

    /// Records `size`, the inner size from a resize event.
    pub(crate) fn handle_resize(&mut self, size: PhysicalSize<u32>) {
        self.current_size = size;
    }

    /// Returns the refresh period of the window's current monitor, assuming 60 Hz if it is unknown.
    pub(crate) fn get_refresh_period(&self) -> Duration {
        compute_refresh_period(
            self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz()),
        )
    }

    /// Switches between windowed mode and borderless full screen on the current monitor.
    pub(crate) fn toggle_full_screen(&self) {
        let is_windowed = self.window.fullscreen().is_none();
        self.window.set_fullscreen(is_windowed.then_some(Fullscreen::Borderless(None)));
    }

    /// Grows the window for the overlay or a lab, or restores its size if `canvas_size` is the
    /// playfield's. While the window is minimized, maximized by the player or full screen, this is
    /// deferred to a later call.
    pub(crate) fn fit_to_canvas(&mut self, canvas_size: Size) {
        if canvas_size == get_playfield_size() && std::mem::take(&mut self.is_auto_maximized) {
            self.fitted_canvas_size = canvas_size;
            return self.window.set_maximized(false);
        }
        if canvas_size == self.fitted_canvas_size
            || self.get_size().is_none()
            || self.is_filling_screen()
        {
            return;
        }
        // Immediately after a restore, the window may still have its enlarged size.
        if self.fitted_canvas_size == get_playfield_size()
            && Some(self.current_size) != self.last_enlarged_size
        {
            self.normal_size = self.current_size;
        }
        self.fitted_canvas_size = canvas_size;
        if canvas_size != get_playfield_size() {
            return self.grow_window();
        }
        self.request_size(self.normal_size);
        if let Some(position) = self.restore_position.take() {
            self.window.set_outer_position(position);
        }
    }

    /// On X11 `fullscreen` returns the last requested state, so the actual size is checked too.
    fn is_filling_screen(&self) -> bool {
        self.window.fullscreen().is_some()
            || self.window.is_maximized()
            || self
                .window
                .current_monitor()
                .is_some_and(|monitor| monitor.size() == self.current_size)
    }

    fn grow_window(&mut self) {
        // Read before the resize, after which the window manager may move the window.
        let Ok(position) = self.window.outer_position() else {
            // On Wayland a window cannot query or set its position, so only maximizing keeps it on
            // screen.
            self.is_auto_maximized = true;
            return self.window.set_maximized(true);
        };
        let monitor = self.window.current_monitor();
        let size = to_physical_size(compute_enlarged_size(
            self.fitted_canvas_size,
            self.normal_size.width,
            monitor.as_ref().and_then(get_monitor_size),
        ));
        // Never shrink: a tall window already fits the compact table.
        let size = PhysicalSize::new(
            size.width.max(self.normal_size.width),
            size.height.max(self.normal_size.height),
        );
        self.last_enlarged_size = Some(size);
        self.request_size(size);
        // Move the window if growing down and to the right would extend it off screen.
        if let Some(monitor) = monitor {
            let (monitor_origin, monitor_size) = (monitor.position(), monitor.size());
            let free_space = |total: u32, used: u32| total.saturating_sub(used) as i32;
            let x = position.x.min(monitor_origin.x + free_space(monitor_size.width, size.width));
            let y = position.y.min(
                monitor_origin.y
                    + free_space(subtract_title_bar(monitor_size.height), size.height) / 3,
            );
            if (x, y) != (position.x, position.y) {
                self.restore_position.get_or_insert(position);
                self.window.set_outer_position(PhysicalPosition::new(x, y));
            }
        }
    }

    fn request_size(&mut self, size: PhysicalSize<u32>) {
        // Wayland applies the size synchronously, and sends no event.
        if let Some(granted_size) = self.window.request_inner_size(size) {
            self.current_size = granted_size;
        }
    }
}

fn create_icon() -> Option<Icon> {
    let sprite = sheet!("icon", 1).remove(0);
    let mut rgba = vec![[0; 4]; (sprite.width * sprite.height) as usize];
    for span in &sprite.spans {
        for (point, color) in span.get_rect().iter_points().zip(&span.colors) {
            rgba[(point.y * sprite.width + point.x) as usize] = (color << 8 | 0xFF).to_be_bytes();
        }
    }
    Icon::from_rgba(rgba.into_flattened(), sprite.width as u32, sprite.height as u32).ok()
}
