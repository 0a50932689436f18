//! The window's size and state, and the size of the canvas in it.

use rules::{HEIGHT, Rect, WIDTH};
use serde::Serialize;

/// The dimensions of a window or a canvas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
}

impl Size {
    /// Returns a rectangle of this size at the origin.
    pub fn to_rect(self) -> Rect {
        Rect::new(0, 0, self.width as i32, self.height as i32)
    }

    /// Returns the size of `rect`, whose width and height must not be negative.
    pub fn from_rect(rect: Rect) -> Self {
        Self { width: rect.w as u32, height: rect.h as u32 }
    }
}

/// Serializes as a string such as `1200x450`.
impl Serialize for Size {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{}x{}", self.width, self.height))
    }
}

/// The window state to restore at the next start. The field names are keys of the settings file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct WindowPlacement {
    /// Whether the window is in full screen mode.
    pub full_screen: bool,
    /// Whether the player maximized the window. Full screen and minimizing do not change it.
    pub maximized: bool,
    /// In logical pixels, before the desktop's scale factor. `None` selects a size for the monitor.
    pub window_size: Option<Size>,
}

/// The arrangement of the visible page, which determines the canvas size that the window must fit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// The playfield alone. Every page except an open lab uses it.
    #[default]
    Playfield,
    /// A lab, with its code below the playfield and its state beside it.
    Lab,
}

impl Layout {
    /// The canvas size for a lab or the full overlay. It is 16:9, to fit a projector.
    pub const WIDE_SIZE: Size = Size { width: 1280, height: 720 };
    /// The canvas size for the playfield with the compact overlay below it.
    pub const COMPACT_OVERLAY_SIZE: Size = Size { width: WIDTH as u32, height: HEIGHT as u32 + 85 };

    /// Returns the canvas size, in canvas pixels, for this layout with `overlay_mode`.
    pub fn get_canvas_size(self, overlay_mode: OverlayMode) -> Size {
        match (self, overlay_mode) {
            (Self::Lab, _) | (_, OverlayMode::Full) => Self::WIDE_SIZE,
            (_, OverlayMode::Compact) => Self::COMPACT_OVERLAY_SIZE,
            (_, OverlayMode::Off) => Size { width: WIDTH as u32, height: HEIGHT as u32 },
        }
    }
}

/// How much of the thread overlay is visible.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OverlayMode {
    /// Hidden.
    #[default]
    Off,
    /// A table below the playfield.
    Compact,
    /// A panel of pages, below the playfield.
    Full,
}
