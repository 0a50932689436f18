//! Spawns, names and joins the threads of a runtime.

use std::convert::{Infallible, identity};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Select, bounded};

use super::probe::Probe;
use super::telemetry::{LabeledMessage, Registry, RuntimeConfig, ThreadOrigin};
use super::{Address, Inbox, OverflowPolicy, ShutdownError, ShutdownSignal, ThreadPanicError};

/// How long shutdown waits for a thread that may be blocked inside a driver.
const DRIVER_JOIN_TIMEOUT: Duration = Duration::from_millis(250);

/// A group of threads that shut down together. Dropping it requests shutdown and joins them.
///
/// # Examples
///
/// ```
/// use runtime::{OverflowPolicy, Runtime};
///
/// let mut runtime = Runtime::new(Default::default());
/// let (to_doubler, mut inbox) = runtime.channel("doubler", "numbers", 1, OverflowPolicy::Block);
/// let (to_main, mut main_inbox) = runtime.channel("main", "results", 1, OverflowPolicy::Block);
///
/// runtime.spawn("doubler", move || {
///     loop {
///         let number: i32 = inbox.recv()?;
///         to_main.send(2 * number)?;
///     }
/// });
///
/// to_doubler.send(21).unwrap();
/// assert_eq!(main_inbox.recv(), Ok(42));
/// runtime.shutdown_and_join().unwrap();
/// ```
pub struct Runtime {
    /// Interrupts every blocked send and receive. It is requested when any thread exits.
    pub shutdown: ShutdownSignal,
    /// When requested, joining stops waiting for the threads that have not exited.
    pub forced_shutdown: ShutdownSignal,
    /// The telemetry of this runtime's threads and channels.
    pub registry: Arc<Registry>,
    threads: Vec<SpawnedThread>,
}

struct SpawnedThread {
    handle: JoinHandle<Result<(), ThreadPanicError>>,
    /// Disconnects when the thread exits. Unlike `join`, it can be waited on with a deadline.
    exit_signal: Receiver<Infallible>,
    /// Measured from the start of joining. `None` waits indefinitely.
    join_timeout: Option<Duration>,
}

impl Runtime {
    /// Creates a runtime with no threads or channels.
    pub fn new(config: RuntimeConfig) -> Self {
        let registry = Arc::new(Registry::new(config));
        Self {
            shutdown: ShutdownSignal::new(),
            forced_shutdown: ShutdownSignal::new(),
            registry,
            threads: Vec::new(),
        }
    }

    /// Creates an inbox with a single channel, for the thread named `owner`, and returns both ends.
    /// The other parameters are those of [`Inbox::add_channel`].
    pub fn channel<T: LabeledMessage<Marker> + Send + 'static, Marker>(
        &self,
        owner: &'static str,
        name: &'static str,
        capacity: usize,
        overflow_policy: OverflowPolicy,
    ) -> (Address<T>, Inbox<T>) {
        let mut inbox = self.create_inbox(owner);
        (inbox.add_channel(name, capacity, overflow_policy, identity), inbox)
    }

    /// Runs `body` on a new thread. When it returns or panics, shutdown is requested.
    ///
    /// # Panics
    ///
    /// Panics if the OS fails to create the thread.
    pub fn spawn(
        &mut self,
        name: &'static str,
        body: impl FnOnce() -> Result<(), ShutdownError> + Send + 'static,
    ) {
        let probe = Probe::new(&self.registry, name, ThreadOrigin::Spawned, &self.shutdown);
        let (shutdown, (exit_sender, exit_signal)) = (self.shutdown.clone(), bounded(1));
        let handle = thread::Builder::new().name(name.into()).spawn(move || {
            supervise_thread(probe, shutdown, || {
                // Dropped before shutdown is requested. Otherwise `join_all` could time out on a
                // thread that has panicked, and lose its error.
                let _exit_sender = exit_sender;
                _ = body()
            })
        });
        let handle = handle.unwrap_or_else(|error| panic!("cannot spawn thread `{name}`: {error}"));
        self.threads.push(SpawnedThread { handle, exit_signal, join_timeout: None });
    }

    /// Like [`spawn`](Self::spawn), for a thread that calls a device driver. A driver does not
    /// observe the shutdown signal, so joining this thread times out after 250 ms.
    pub fn spawn_with_join_timeout(
        &mut self,
        name: &'static str,
        body: impl FnOnce() -> Result<(), ShutdownError> + Send + 'static,
    ) {
        self.spawn(name, body);
        self.threads.last_mut().expect("`spawn` added a thread").join_timeout =
            Some(DRIVER_JOIN_TIMEOUT);
    }

    /// Like [`spawn`](Self::spawn), for a thread that blocks inside a library and has no state to
    /// save. Shutdown does not wait for it, so it never has to wake up to poll the signal.
    pub fn spawn_detached(
        &mut self,
        name: &'static str,
        body: impl FnOnce() -> Result<(), ShutdownError> + Send + 'static,
    ) {
        self.spawn(name, body);
        self.threads.last_mut().expect("`spawn` added a thread").join_timeout =
            Some(Duration::ZERO);
    }

    /// Registers a thread as `name`, and returns a function that runs a body on the calling thread,
    /// supervised as in [`spawn`](Self::spawn). That function returns an error if the body panics.
    pub fn register_current_thread<F: FnOnce()>(
        &self,
        name: &'static str,
    ) -> impl FnOnce(F) -> Result<(), ThreadPanicError> + use<F> {
        let shutdown = self.shutdown.clone();
        let probe = Probe::new(&self.registry, name, ThreadOrigin::Registered, &shutdown);
        move |body| supervise_thread(probe, shutdown, body)
    }

    /// Requests shutdown, blocks for at most `timeout`, and returns whether every thread has
    /// exited. Device threads and listeners are not counted.
    pub fn try_shutdown_within(&self, timeout: Duration) -> bool {
        self.shutdown.request_shutdown();
        let deadline = Some(Instant::now() + timeout);
        let mut threads = self.threads.iter().filter(|thread| thread.join_timeout.is_none());
        threads.all(|thread| wait_for_disconnect(&[&thread.exit_signal], deadline).is_some())
    }

    /// Requests shutdown and joins every thread. A thread is detached instead if its join timeout
    /// expires or `forced_shutdown` is requested.
    ///
    /// # Errors
    ///
    /// Returns the first panic among the joined threads, in spawn order.
    pub fn shutdown_and_join(mut self) -> Result<(), ThreadPanicError> {
        self.join_all()
    }

    fn join_all(&mut self) -> Result<(), ThreadPanicError> {
        self.shutdown.request_shutdown();
        let (request_time, mut result) = (Instant::now(), Ok(()));
        for SpawnedThread { handle, exit_signal, join_timeout } in self.threads.drain(..) {
            let deadline = join_timeout.map(|join_timeout| request_time + join_timeout);
            if wait_for_disconnect(&[&exit_signal, &self.forced_shutdown.receiver], deadline)
                == Some(0)
            {
                result = result.and(handle.join().expect("`supervise_thread` catches panics"));
            }
        }
        result
    }
}

/// Joins the threads on an early return too.
impl Drop for Runtime {
    fn drop(&mut self) {
        let _ = self.join_all();
    }
}

fn supervise_thread(
    probe: Probe,
    shutdown: ShutdownSignal,
    body: impl FnOnce(),
) -> Result<(), ThreadPanicError> {
    let name = probe.get_thread_name();
    // State that a panic left inconsistent is never used again: the whole runtime shuts down.
    let mut result = Ok(());
    probe.run_instrumented(|| result = catch_unwind(AssertUnwindSafe(body)));
    shutdown.request_shutdown();
    result.map_err(|payload| ThreadPanicError::new(name, payload))
}

/// Blocks until one of `receivers` is disconnected, and returns the lowest such index. Returns
/// `None` if `deadline` passes first.
fn wait_for_disconnect(
    receivers: &[&Receiver<Infallible>],
    deadline: Option<Instant>,
) -> Option<usize> {
    let mut select = Select::new_biased();
    receivers.iter().for_each(|receiver| _ = select.recv(receiver));
    let operation = match deadline {
        Some(deadline) => select.select_timeout(deadline.duration_since(Instant::now())).ok()?,
        None => select.select(),
    };
    let index = operation.index();
    // crossbeam requires that a selected operation be completed.
    let _ = operation.recv(receivers[index]);
    Some(index)
}
