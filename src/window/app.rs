//! The winit application handler: startup, event dispatch and exit.

use std::cell::RefCell;

use anyhow::Result;
use runtime::probe::run_as_turn;
use runtime::{Runtime, ShutdownSignal};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::WindowId;

use super::game_window::GameWindow;
use super::shutdown::ShutdownGuard;
use super::{UserEvent, WindowOptions};

thread_local! {
    // When the X server terminates, Xlib calls `exit()` from inside winit, and the stack never
    // unwinds. But `exit()` does run this thread's thread-local destructors, and dropping the guard
    // joins the threads. So the run's score and the trace are saved even then.
    static SHUTDOWN_GUARD: RefCell<Option<ShutdownGuard>> = const { RefCell::new(None) };
}

pub(super) struct App {
    /// Taken when the window is opened.
    options: Option<WindowOptions>,
    game_window: Option<GameWindow>,
    shutdown: ShutdownSignal,
    event_proxy: EventLoopProxy<UserEvent>,
    result: Result<()>,
}

impl App {
    /// Moves `runtime` into this thread's [`ShutdownGuard`]. The window opens later, on `resumed`.
    pub(crate) fn new(
        runtime: Runtime,
        mut options: WindowOptions,
        event_proxy: EventLoopProxy<UserEvent>,
    ) -> Self {
        let (shutdown, trace_file) = (runtime.shutdown.clone(), options.trace_file.take());
        let (unsaved_records, data_directory) =
            (options.director_config.unsaved_records.clone(), options.data_directory.clone());
        SHUTDOWN_GUARD.set(Some(ShutdownGuard {
            runtime: Some(runtime),
            unsaved_records,
            data_directory,
            trace_file,
        }));
        Self { options: Some(options), game_window: None, shutdown, event_proxy, result: Ok(()) }
    }

    /// Joins the threads if they are still running. Returns the fatal error if there was one, and
    /// otherwise the result of the shutdown.
    pub(crate) fn into_result(mut self) -> Result<()> {
        self.shut_down();
        self.result
    }

    fn handle_fatal_error(&mut self, error: anyhow::Error) {
        self.result = Err(error);
        self.shutdown.request_shutdown();
    }

    /// Joins the threads before dropping the window: the surface must go first, and the last
    /// handle to a window must be dropped on the main thread.
    fn shut_down(&mut self) {
        let Some(mut guard) = SHUTDOWN_GUARD.take() else { return };
        // If shutdown is slow, hide the window. It would appear hung, and the user might kill the
        // process.
        let shutdown_result =
            guard.stop_threads(|| self.game_window.iter().for_each(GameWindow::hide_window));
        self.game_window = None;
        if self.result.is_ok() {
            self.result = shutdown_result;
        }
    }
}

impl ApplicationHandler<UserEvent> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some(options) = self.options.take() else { return };
        let open_result = SHUTDOWN_GUARD.with_borrow_mut(|guard| {
            let Some(ShutdownGuard { runtime: Some(runtime), .. }) = guard else {
                unreachable!("SHUTDOWN_GUARD has no runtime: `resumed` was called after shutdown")
            };
            GameWindow::open_window(event_loop, runtime, options, self.event_proxy.clone())
        });
        match open_result {
            Ok(window) => self.game_window = Some(window),
            Err(error) => self.handle_fatal_error(error),
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        // A window that has been replaced still reports its own destruction.
        if let Some(window) =
            self.game_window.as_mut().filter(|window| window.geometry.window.id() == id)
        {
            run_as_turn(|| window.handle_window_event(event));
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: UserEvent) {
        match (event, &mut self.game_window) {
            (UserEvent::Accessibility(event), Some(window)) => {
                run_as_turn(|| window.handle_accessibility_event(event.window_event))
            }
            (UserEvent::DeviceLost(reply_sender), Some(window)) => {
                match window.reopen_presenter(event_loop, self.event_proxy.clone()) {
                    Ok(presenter) => _ = reply_sender.send(presenter),
                    Err(error) => self.handle_fatal_error(error),
                }
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.game_window.iter_mut().for_each(GameWindow::drain_inbox);
        if self.shutdown.ensure_running().is_err() {
            event_loop.exit();
        }
    }

    /// After Cmd-Q on macOS the event loop never returns, so shutdown must happen here.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.shut_down();
    }
}
