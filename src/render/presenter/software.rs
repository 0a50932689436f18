//! The presenter based on the `softbuffer` crate, for machines with no GPU.

use std::num::NonZeroU32;
use std::sync::Arc;

use anyhow::{Context as _, Result, anyhow};
use rules::Rect;
use softbuffer::{Context, SoftBufferError, Surface};
use winit::window::Window;

use super::display::{DisplayConnection, is_on_x11, open_connection};
use super::{Presenter, Scaler};
use crate::model::Size;
use crate::render::{Canvas, PresentMode};

/// On X11, softbuffer 0.4.8 keeps 8 bytes for every frame until its context is dropped. So the
/// presenter is reopened after this many frames, which is under five minutes at 60 Hz.
const MAX_X11_FRAME_COUNT: u64 = 1 << 14;

pub(super) struct SoftwarePresenter {
    surface: Surface<Arc<dyn DisplayConnection>, Arc<Window>>,
    connection: Arc<dyn DisplayConnection>,
    scaler: Scaler,
    frame_count: u64,
}

/// `SoftBufferError` is not `Send`, so only its message is kept.
fn to_anyhow_error(error: SoftBufferError) -> anyhow::Error {
    anyhow!("{error}")
}

fn to_damage_rect(Rect { x, y, w, h }: Rect) -> Option<softbuffer::Rect> {
    let (width, height) = NonZeroU32::new(w as u32).zip(NonZeroU32::new(h as u32))?;
    Some(softbuffer::Rect { x: x as u32, y: y as u32, width, height })
}

impl SoftwarePresenter {
    /// Fails if `softbuffer` cannot create a context or surface for `window`.
    pub(crate) fn new(window: &Arc<Window>) -> Result<Self> {
        let connection = open_connection(window)?;
        let context = Context::new(connection.clone()).map_err(to_anyhow_error)?;
        let surface = Surface::new(&context, window.clone()).map_err(to_anyhow_error)?;
        Ok(Self { surface, connection, scaler: Scaler::default(), frame_count: 0 })
    }
}

impl Presenter for SoftwarePresenter {
    fn get_description(&self) -> String {
        "softbuffer".to_owned()
    }

    fn get_present_mode(&self) -> PresentMode {
        PresentMode::Mailbox
    }

    fn invalidate_frame(&mut self) {
        self.scaler.invalidate_frame();
    }

    fn present_frame(&mut self, canvas: &Canvas, window_size: Size) -> Result<()> {
        self.frame_count += 1;
        if self.frame_count.is_multiple_of(MAX_X11_FRAME_COUNT) && is_on_x11(self.surface.window())
        {
            *self = Self::new(self.surface.window())?;
        }
        let size = NonZeroU32::new(window_size.width).zip(NonZeroU32::new(window_size.height));
        let (width, height) = size
            .with_context(|| format!("window_size is {window_size:?}, expected a nonzero area"))?;
        self.surface.resize(width, height).map_err(to_anyhow_error)?;
        let mut buffer = self.surface.buffer_mut().map_err(to_anyhow_error)?;
        let age = buffer.age();
        let redrawn_rects = self.scaler.scale_frame(canvas, window_size, &mut buffer, age);
        let damage: Vec<_> = redrawn_rects.into_iter().filter_map(to_damage_rect).collect();
        buffer.present_with_damage(&damage).map_err(to_anyhow_error)?;
        self.connection.flush_requests()
    }
}
