//! Process shutdown: waits for the last run to be saved, prints it if it was not, and writes the
//! trace.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use runtime::{PendingList, Runtime, log_warning};

use crate::messages::RunRecord;
use crate::storage::{OutputFile, print_unsaved_records};

/// How long shutdown waits for storage before it honors a second signal. A closing terminal sends
/// two at once.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(1);

/// Owns the game's threads. Dropping it calls [`Self::stop_threads`] and logs any error.
pub(super) struct ShutdownGuard {
    /// `None` once the threads have been stopped.
    pub runtime: Option<Runtime>,
    pub unsaved_records: PendingList<RunRecord>,
    pub data_directory: PathBuf,
    pub trace_file: Option<OutputFile>,
}

/// Makes the first termination signal request shutdown, and a signal during shutdown force it.
/// Fails if a handler is already installed or the OS rejects it.
pub(super) fn install_signal_handler(runtime: &Runtime) -> Result<()> {
    let (shutdown, forced_shutdown) = (runtime.shutdown.clone(), runtime.forced_shutdown.clone());
    ctrlc::set_handler(move || {
        if shutdown.ensure_running().is_ok() {
            shutdown.request_shutdown()
        } else {
            forced_shutdown.request_shutdown()
        }
    })
    .context("cannot install the Ctrl-C signal handler")
}

impl ShutdownGuard {
    /// Requests shutdown, joins the threads, prints any unsaved runs and writes the trace. Later
    /// calls do nothing.
    ///
    /// If the threads are still running after [`SHUTDOWN_TIMEOUT`], it calls `on_timeout`, then
    /// blocks until they exit or shutdown is forced. Fails if shutdown was forced after that
    /// timeout, a thread panicked, or the trace cannot be written.
    pub(crate) fn stop_threads(&mut self, on_timeout: impl FnOnce()) -> Result<()> {
        let Some(runtime) = self.runtime.take() else { return Ok(()) };
        let has_timed_out = !runtime.try_shutdown_within(SHUTDOWN_TIMEOUT);
        if has_timed_out {
            on_timeout();
            log_warning(format!(
                "waiting for file I/O in {}; Ctrl-C prints any unsaved runs and exits",
                self.data_directory.display()
            ));
        }
        let (forced_shutdown, registry) =
            (runtime.forced_shutdown.clone(), runtime.registry.clone());
        let join_result = runtime.shutdown_and_join();
        print_unsaved_records(&self.unsaved_records);
        let trace_result =
            self.trace_file.take().map_or(Ok(()), |file| file.write_trace(&registry));
        ensure!(
            !has_timed_out || forced_shutdown.ensure_running().is_ok(),
            "shutdown was forced before every thread had exited"
        );
        join_result?;
        trace_result
    }
}

impl Drop for ShutdownGuard {
    fn drop(&mut self) {
        self.stop_threads(|| {}).unwrap_or_else(|error| log_warning(format!("{error:#}")));
    }
}
