//! Two presenters, GPU and software, that display the same canvas in the window.

mod damage;
mod display;
mod gpu;
mod row_scaler;
mod scaler;
mod software;
mod viewport;

use std::sync::Arc;

use anyhow::{Context, Result};
use winit::window::Window;

use super::{Canvas, PresentMode};
use crate::model::Size;
use gpu::GpuPresenter;
use software::SoftwarePresenter;

pub(crate) use gpu::DeviceLost;
pub use scaler::Scaler;
pub(crate) use viewport::Viewport;

/// Scales a canvas to the window and displays it.
pub trait Presenter: Send {
    /// Returns the name of the backend, for the overlay.
    fn get_description(&self) -> String;

    /// Returns how the display queues this presenter's frames, which determines frame pacing.
    fn get_present_mode(&self) -> PresentMode;

    /// Whether presenting can read winit's events from a shared socket, which leaves them queued
    /// and the window thread asleep.
    fn can_consume_window_events(&self) -> bool {
        false
    }

    /// Makes the next frame a full redraw, for when the window may have lost its contents.
    fn invalidate_frame(&mut self) {}

    /// Displays `canvas`, scaled to fit `window_size` in physical pixels. Can block on the display.
    ///
    /// Any error other than `DeviceLost` only skips this frame, which is common during a resize.
    fn present_frame(&mut self, canvas: &Canvas, window_size: Size) -> Result<()>;
}

/// The value of `--renderer`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RendererKind {
    Auto,
    Pixels,
    Software,
}

impl RendererKind {
    /// Whether this choice loads a graphics driver on this machine.
    pub(crate) fn is_gpu_candidate(self) -> bool {
        self == Self::Pixels || (self == Self::Auto && gpu::is_possibly_available())
    }
}

/// Opens the `pixels` presenter, or returns `None` if `renderer` selects `softbuffer` on this
/// machine. Fails only if `renderer` is `Pixels` and initialization fails.
///
/// Call it on the main thread: Windows and macOS provide the window handle only there.
pub(crate) fn open_gpu_presenter(
    window: &Arc<Window>,
    renderer: RendererKind,
) -> Result<Option<Box<dyn Presenter>>> {
    let presenter = match renderer {
        _ if !renderer.is_gpu_candidate() => None,
        RendererKind::Pixels => Some(
            GpuPresenter::new(window).context("pixels cannot start; try --renderer software")?,
        ),
        // On a software driver, `pixels` uses several times the CPU time of `softbuffer`.
        _ => GpuPresenter::new(window).ok().filter(GpuPresenter::is_hardware),
    };
    Ok(presenter.map(|presenter| Box::new(presenter) as _))
}

/// Opens the `softbuffer` presenter. Fails if it cannot create a context or surface for `window`.
/// Call it on the main thread, like [`open_gpu_presenter`].
pub(crate) fn open_software_presenter(window: &Arc<Window>) -> Result<Box<dyn Presenter>> {
    Ok(Box::new(SoftwarePresenter::new(window).context("softbuffer cannot start")?))
}
