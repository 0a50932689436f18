//! Keyboard, mouse and touch input. The window thread handles the overlay and full-screen controls
//! itself, and forwards all other input to the director.

use std::time::Instant;

use rules::Point;
use winit::dpi::PhysicalPosition;
use winit::event::{ElementState, KeyEvent, MouseButton, Touch, TouchPhase};
use winit::platform::scancode::PhysicalKeyExtScancode;

use super::game_window::GameWindow;
use super::keymap::identify_key;
use crate::messages::{Input, InputSource, Timestamped};
use crate::model::{Control, KeyName, NamedKey, OverlayMode};
use crate::overlay::{OverlayKey, PanelKey, TimelineMode, find_panel_action, handle_overlay_click};
use crate::render::Viewport;

impl GameWindow {
    /// Handles a key press or release. The caller filters out auto-repeat and synthetic events.
    pub(super) fn handle_key_event(&mut self, event: KeyEvent) {
        let source = InputSource::Key(event.physical_key.to_scancode().unwrap_or_default());
        if event.state == ElementState::Released {
            return self.send_input(Input::Release(source));
        }
        // A pending screen update may change the page or the key bindings.
        self.drain_inbox();
        let Some(key) = identify_key(&event, self.screen.page) else { return };
        let modifiers = self.modifiers;
        if modifiers.alt_key()
            && key.fallback.unwrap_or(key.label) == KeyName::Named(NamedKey::Enter)
        {
            return self.toggle_full_screen();
        }
        // Every other modifier combination is reserved for the desktop.
        if modifiers.alt_key() || modifiers.control_key() || modifiers.super_key() {
            return;
        }
        let mapping = self.screen.settings.bindings.map_key(key);
        let panel_key = key.find_mapping(|name| find_panel_action(name, modifiers.shift_key()));
        match (mapping.control, panel_key.filter(|_| self.overlay.mode == OverlayMode::Full)) {
            _ if self.screen.page.is_capturing_key(key) => {
                self.send_input(Input::Press(source, mapping))
            }
            (Some(Control::CycleOverlay), _) => self.handle_overlay_key(OverlayKey::CycleMode),
            (_, Some(panel_key)) => self.handle_panel_key(panel_key),
            (Some(Control::FullScreen), _) => self.toggle_full_screen(),
            _ => self.send_input(Input::Press(source, mapping)),
        }
    }

    /// Records `position`, in physical pixels from the window's origin, and sends it to the
    /// director in canvas pixels if the pointer moved on the screen.
    pub(super) fn handle_pointer_move(&mut self, position: PhysicalPosition<f64>) {
        let (origin, window_point) =
            (self.geometry.get_origin(), Point { x: position.x as i32, y: position.y as i32 });
        let screen_point = Point { x: origin.x + window_point.x, y: origin.y + window_point.y };
        // Ignore the first event after the window opens or resizes: a stationary pointer must not
        // focus the button under it, which may be Quit.
        let was_tracked = std::mem::replace(&mut self.is_pointer_tracked, true);
        if self.pointer_position.replace(screen_point) != Some(screen_point) && was_tracked {
            self.send_pointer_position(window_point);
        }
    }

    /// The left button presses at the pointer's position, and the right button ducks.
    pub(super) fn handle_mouse_button(&mut self, button: MouseButton, state: ElementState) {
        // Recomputed, since the window may have moved under a stationary pointer.
        let origin = self.geometry.get_origin();
        let position =
            self.pointer_position.map(|Point { x, y }| Point { x: x - origin.x, y: y - origin.y });
        match (button, state, position) {
            (MouseButton::Left, ElementState::Pressed, Some(position)) => {
                self.handle_pointer_press(InputSource::LeftButton, position)
            }
            (MouseButton::Left, ElementState::Released, _) => {
                self.handle_pointer_release(InputSource::LeftButton, position)
            }
            (MouseButton::Right, ElementState::Pressed, _) => {
                self.send_input(Input::Press(InputSource::RightButton, Control::Duck.into()))
            }
            (MouseButton::Right, ElementState::Released, _) => {
                self.send_input(Input::Release(InputSource::RightButton))
            }
            _ => {}
        }
    }

    /// Treats each touch as a pointer. A canceled touch is released without a position.
    pub(super) fn handle_touch(&mut self, Touch { id, phase, location, .. }: Touch) {
        let (source, point) =
            (InputSource::Touch(id), Point { x: location.x as i32, y: location.y as i32 });
        match phase {
            TouchPhase::Started => self.handle_pointer_press(source, point),
            TouchPhase::Moved => self.send_pointer_position(point),
            TouchPhase::Ended => self.handle_pointer_release(source, Some(point)),
            TouchPhase::Cancelled => self.handle_pointer_release(source, None),
        }
    }

    fn send_pointer_position(&self, window_point: Point) {
        let Some(point) = self.map_point_to_page(window_point) else { return };
        self.channels.pointer.post_message(Timestamped::now(point));
    }

    fn handle_pointer_press(&mut self, source: InputSource, window_point: Point) {
        let Some(point) = self.map_point_to_page(window_point) else { return };
        if handle_overlay_click(&mut self.overlay, &self.registry.get_active_registry(), point) {
            self.send_window_state();
        } else {
            self.send_input(Input::PressAt(source, point));
        }
    }

    fn handle_pointer_release(&self, source: InputSource, window_point: Option<Point>) {
        let point = window_point.and_then(|point| self.map_point_to_page(point));
        self.send_input(
            point.map_or(Input::Release(source), |point| Input::ReleaseAt(source, point)),
        );
    }

    /// Converts `window_point` to canvas pixels. Returns `None` while the window has zero area.
    fn map_point_to_page(&self, window_point: Point) -> Option<Point> {
        Some(Viewport::map_point_to_page(
            self.get_page_size(),
            self.geometry.get_size()?,
            window_point,
        ))
    }

    fn handle_panel_key(&mut self, key: PanelKey) {
        let thread_index =
            self.overlay.get_thread_index(self.registry.get_active_registry().get_threads().len());
        match key {
            PanelKey::Overlay(key) => self.handle_overlay_key(key),
            PanelKey::Stall => self.fault_controls.toggle_stall(thread_index),
            PanelKey::Delay => self.fault_controls.cycle_delay(thread_index),
            PanelKey::Step => self.request_step(),
            PanelKey::Quit => self.shutdown.request_shutdown(),
        }
    }

    fn handle_overlay_key(&mut self, key: OverlayKey) {
        let previous_overlay = self.overlay;
        key.apply_to_overlay(&mut self.overlay, Instant::now());
        self.geometry.fit_to_canvas(self.get_page_size());
        if (previous_overlay.mode, self.overlay.mode) == (OverlayMode::Full, OverlayMode::Off) {
            self.fault_controls.clear_faults();
        }
        if self.overlay != previous_overlay {
            self.send_window_state();
        }
    }

    fn request_step(&mut self) {
        self.send_input(Input::Step);
        self.overlay.step_count += 1;
        if let TimelineMode::Zoomed { ticks_back, .. } = &mut self.overlay.timeline_mode {
            *ticks_back = 0;
        }
        self.send_window_state();
    }
}
