//! The presenter based on the `pixels` crate, which scales the frame on the GPU.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use crossbeam_channel::{Receiver, bounded};
use pixels::wgpu::{
    Backends, BlendState, DeviceType, PowerPreference, RequestAdapterOptions, TextureFormat,
};
use pixels::{Pixels, PixelsBuilder, ScalingMode, SurfaceTexture, wgpu};
use winit::window::Window;

use super::display::is_on_x11;
use super::{Presenter, Viewport};
use crate::model::{Layout, OverlayMode, Size};
use crate::render::{Canvas, PresentMode};

pub(super) struct GpuPresenter {
    pixels: Pixels<'static>,
    /// The canvas and window sizes that `pixels` is configured for.
    configured_sizes: Option<(Size, Size)>,
    device_lost_receiver: Receiver<DeviceLost>,
    is_on_x11: bool,
}

/// Returns `false` on Linux if no GPU device node exists. Querying wgpu instead would load Mesa's
/// software driver, which takes longer than the rest of startup.
pub(super) fn is_possibly_available() -> bool {
    !cfg!(target_os = "linux")
        || ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"].iter().any(|node| Path::new(node).exists())
}

/// The graphics device was lost, as after a driver reset or a suspend. The presenter is unusable.
#[derive(Debug)]
pub(crate) struct DeviceLost;

impl fmt::Display for DeviceLost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the graphics device was lost")
    }
}

/// Runs `operation`, and converts a panic into [`DeviceLost`].
///
/// wgpu panics on some driver failures, and no error handler can be installed while `build` runs.
/// The value that panicked is dropped, so no partially initialized state is used.
fn catch_driver_panic<T>(operation: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(operation)).unwrap_or_else(|_| Err(anyhow!(DeviceLost)))
}

impl GpuPresenter {
    /// Opens a presenter on the first backend that works: DX12, wgpu's primary backends, then
    /// OpenGL. Returns OpenGL's error if all fail.
    pub(crate) fn new(window: &Arc<Window>) -> Result<Self> {
        let (canvas_size, window_size) =
            (Layout::Playfield.get_canvas_size(OverlayMode::Off), window.inner_size());
        let build_pixels = |backends| {
            catch_driver_panic(|| {
                let surface = SurfaceTexture::new(
                    window_size.width.max(1),
                    window_size.height.max(1),
                    window.clone(),
                );
                // Otherwise a laptop with two GPUs may power up the discrete one.
                let adapter_options = RequestAdapterOptions {
                    power_preference: PowerPreference::LowPower,
                    ..Default::default()
                };
                let mut pixels = PixelsBuilder::new(canvas_size.width, canvas_size.height, surface)
                    .wgpu_backend(backends)
                    .request_adapter_options(adapter_options)
                    // Pass the canvas's bytes through, with no color conversion or blending.
                    .texture_format(TextureFormat::Bgra8Unorm)
                    .surface_texture_format(TextureFormat::Bgra8Unorm)
                    .blend_state(BlendState::REPLACE)
                    // No tearing, and a new frame replaces a pending one.
                    .present_mode(wgpu::PresentMode::Mailbox)
                    .build()?;
                // If Mailbox is unsupported, the fallback that `pixels` selects can tear.
                if pixels.present_mode() != wgpu::PresentMode::Mailbox {
                    pixels.set_present_mode(wgpu::PresentMode::Fifo);
                }
                Ok(pixels)
            })
        };
        // DX12 always supports Mailbox, but wgpu would try Vulkan first. OpenGL is slow to load, so
        // it is loaded only as a last resort.
        let pixels = build_pixels(Backends::DX12)
            .or_else(|_| build_pixels(Backends::PRIMARY))
            .or_else(|_| build_pixels(Backends::GL))?;
        // wgpu's default handler panics, although such an error only drops a frame.
        pixels.device().on_uncaptured_error(Arc::new(|_| {}));
        let (device_lost_sender, device_lost_receiver) = bounded(1);
        pixels
            .device()
            .set_device_lost_callback(move |_, _| _ = device_lost_sender.try_send(DeviceLost));
        Ok(Self {
            pixels,
            configured_sizes: None,
            device_lost_receiver,
            is_on_x11: is_on_x11(window),
        })
    }

    /// Returns `false` if the adapter is a software rasterizer.
    pub(crate) fn is_hardware(&self) -> bool {
        self.pixels.adapter().get_info().device_type != DeviceType::Cpu
    }

    fn draw_canvas(&mut self, canvas: &Canvas, window_size: Size) -> Result<()> {
        if self.configured_sizes != Some((canvas.get_size(), window_size)) {
            self.configured_sizes = None;
            // At an integer scale both modes give the same image, and `PixelPerfect` is cheaper.
            let is_integer_scale =
                Viewport::fit_canvas(canvas.get_size(), window_size).is_integer_scale();
            self.pixels.set_scaling_mode(if is_integer_scale {
                ScalingMode::PixelPerfect
            } else {
                ScalingMode::Fill
            });
            self.pixels.resize_buffer(canvas.get_size().width, canvas.get_size().height)?;
            // This also applies the scaling mode.
            self.pixels.resize_surface(window_size.width, window_size.height)?;
            self.configured_sizes = Some((canvas.get_size(), window_size));
        }
        let (texels, _) = self.pixels.frame_mut().as_chunks_mut::<4>();
        for (texel, color) in texels.iter_mut().zip(canvas.get_pixels()) {
            *texel = (color | 0xFF00_0000).to_le_bytes();
        }
        Ok(self.pixels.render()?)
    }
}

impl Presenter for GpuPresenter {
    fn get_description(&self) -> String {
        let adapter = self.pixels.adapter().get_info();
        format!("pixels, {} on {}", adapter.backend, adapter.name)
    }

    fn get_present_mode(&self) -> PresentMode {
        match self.pixels.present_mode() {
            wgpu::PresentMode::Mailbox => PresentMode::Mailbox,
            _ => PresentMode::Fifo,
        }
    }

    fn can_consume_window_events(&self) -> bool {
        self.is_on_x11
    }

    fn present_frame(&mut self, canvas: &Canvas, window_size: Size) -> Result<()> {
        let result = catch_driver_panic(|| self.draw_canvas(canvas, window_size));
        self.device_lost_receiver.try_recv().map_or(result, |error| Err(anyhow!(error)))
    }
}
