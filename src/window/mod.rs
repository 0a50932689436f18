//! The main thread: winit's event loop. It translates OS events into messages, and never blocks on
//! an actor.

mod accessibility;
mod app;
mod display;
mod game_window;
mod geometry;
mod input;
mod keymap;
mod shutdown;
mod surface;

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use crossbeam_channel::Sender;
use runtime::Runtime;
use runtime::telemetry::RuntimeConfig;
use winit::event_loop::EventLoop;

use crate::actors::{DirectorConfig, WINDOW_THREAD_NAME};
use crate::lab::harness::LabStart;
use crate::model::OverlayMode;
use crate::render::{Presenter, RendererKind};
use crate::storage::{OutputFile, Store};
use app::App;

pub(crate) struct WindowOptions {
    pub director_config: DirectorConfig,
    pub lab_start: LabStart,
    pub overlay_mode: OverlayMode,
    /// Physical pixels per game pixel. `None` restores the saved window size.
    pub scale: Option<u32>,
    pub renderer_kind: RendererKind,
    pub data_directory: PathBuf,
    pub store: Store,
    /// Where the trace is written on exit. `None` disables tracing.
    pub trace_file: Option<OutputFile>,
    /// From `--panic-in`: the name of a thread that panics on its first turn.
    pub panic_in: Option<String>,
}

/// An event with which another thread wakes the event loop.
enum UserEvent {
    /// Poll the inbox, the shutdown signal and the OS event queue.
    Poll,
    Accessibility(accesskit_winit::Event),
    /// The GPU device was lost. The replacement presenter is sent on this channel.
    DeviceLost(Sender<Box<dyn Presenter>>),
}

impl From<accesskit_winit::Event> for UserEvent {
    fn from(event: accesskit_winit::Event) -> Self {
        Self::Accessibility(event)
    }
}

/// Opens the window and runs the game. Call it on the main thread. Blocks until shutdown has been
/// requested and the threads have been joined.
///
/// Fails if there is no display or its connection is lost, if startup or shutdown fails, or if a
/// thread panics.
pub(crate) fn run_event_loop(options: WindowOptions) -> Result<()> {
    let event_loop = EventLoop::with_user_event().build().map_err(|_| {
        anyhow!("cannot connect to a display; `dino-run simulate` runs without one")
    })?;
    let runtime = Runtime::new(RuntimeConfig {
        is_tracing: options.trace_file.is_some(),
        panic_thread_name: options.panic_in.clone(),
        ..RuntimeConfig::default()
    });

    let event_proxy = event_loop.create_proxy();
    runtime.shutdown.add_wake_callback(move || _ = event_proxy.send_event(UserEvent::Poll));
    shutdown::install_signal_handler(&runtime)?;

    let run_supervised = runtime.register_current_thread(WINDOW_THREAD_NAME);
    let mut app = App::new(runtime, options, event_loop.create_proxy());
    let mut loop_result = Ok(());
    let thread_result = run_supervised(|| loop_result = event_loop.run_app(&mut app));
    let app_result = app.into_result();
    thread_result?;
    app_result?;
    loop_result.context("the connection to the display was lost")
}
