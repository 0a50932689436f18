//! The registry of a runtime's threads and channels.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use crossbeam_channel::Receiver;
use parking_lot::Mutex;

use super::channel_stats::ChannelRole;
use super::flight_recorder::{FlightRecorder, LateEventQueue};
use super::{BlockingChannel, ChannelStats, ThreadOrigin, ThreadRecord, ThreadState};
use crate::fault_injection::InjectedFault;
use crate::{Address, OverflowPolicy, PolledInbox, Runtime};

/// Events kept per thread: enough for the overlay, or for 30 seconds of trace.
const OVERLAY_EVENT_CAPACITY: usize = 2_048;
const TRACE_EVENT_CAPACITY: usize = 36_000;
const MAX_TRACED_CHILD_COUNT: usize = 8;

/// Tracing, fault injection and polling options. The default disables them all.
#[derive(Clone, Debug, Default)]
pub struct RuntimeConfig {
    /// Whether to record enough events for [`write_trace`](super::write_trace).
    pub is_tracing: bool,
    /// The seed for random delays in every thread. `None` disables them.
    pub jitter_seed: Option<u64>,
    /// The name of a thread that will panic on its first turn.
    pub panic_thread_name: Option<String>,
    /// Whether a receive yields its core for a while before it sleeps. That spends CPU time to save
    /// a wake-up, which pays only if messages are microseconds apart.
    pub is_polling: bool,
}

/// What a registry shares with each of its thread records and channels.
pub(crate) struct SharedTelemetry {
    pub is_tracing: bool,
    is_overlay_visible: AtomicBool,
    pub late_events: LateEventQueue,
}

impl SharedTelemetry {
    /// Whether to record CPU times, cores and labels, which are too costly to record when unused.
    pub(crate) fn is_detail_enabled(&self) -> bool {
        self.is_tracing || self.is_overlay_visible.load(Relaxed)
    }
}

impl Runtime {
    /// Describes a ring to the telemetry: a message on `reports` ends each tick, and what a tick
    /// produces is sent to the channels that `views` has now. Only the first call has an effect.
    pub fn describe_ring<A, B>(&self, reports: &Address<A>, views: &PolledInbox<B>) {
        let reports = &reports.channel_stats;
        let _ = self.registry.tick_end_channel.set((reports.owner, reports.name));
        let _ = reports.role.set(ChannelRole::TickEnd);
        views
            .channels
            .iter()
            .for_each(|channel| _ = channel.channel_stats.role.set(ChannelRole::View));
    }
}

/// The thread records and channel statistics of one runtime. Entries are never removed.
pub struct Registry {
    /// When the registry was created. It is time zero of a trace.
    pub start_time: Instant,
    /// The owner and the name of the channel that [`Runtime::describe_ring`] says ends a tick.
    pub tick_end_channel: OnceLock<(&'static str, &'static str)>,
    pub(crate) config: RuntimeConfig,
    pub(crate) shared: Arc<SharedTelemetry>,
    pub(crate) flight_recorder: Mutex<FlightRecorder>,
    threads: Mutex<Vec<Arc<ThreadRecord>>>,
    channels: Mutex<Vec<Arc<ChannelStats>>>,
    child_registry: Mutex<Option<Arc<Registry>>>,
    traced_children: Mutex<Vec<(String, Arc<Registry>)>>,
}

impl Registry {
    /// Creates a registry with no threads or channels.
    pub fn new(config: RuntimeConfig) -> Self {
        let (tick_end_channel, threads, channels, child_registry, traced_children) =
            Default::default();
        let shared = Arc::new(SharedTelemetry {
            is_tracing: config.is_tracing,
            is_overlay_visible: false.into(),
            late_events: LateEventQueue::default(),
        });
        Self {
            start_time: Instant::now(),
            tick_end_channel,
            config,
            shared,
            flight_recorder: Mutex::default(),
            threads,
            channels,
            child_registry,
            traced_children,
        }
    }

    /// Registers a thread called `name`, and returns its empty record.
    pub(crate) fn add_record(&self, name: &'static str, origin: ThreadOrigin) -> Arc<ThreadRecord> {
        let capacity =
            if self.config.is_tracing { TRACE_EVENT_CAPACITY } else { OVERLAY_EVENT_CAPACITY };
        let record = Arc::new(ThreadRecord::new(name, origin, capacity, self.shared.clone()));
        self.threads.lock().push(record.clone());
        record
    }

    /// Registers the channel of `receiver`. `T` is the type that its address accepts.
    pub(crate) fn add_channel<T, M: Send + 'static>(
        &self,
        owner: &'static str,
        name: &'static str,
        overflow_policy: OverflowPolicy,
        receiver: &Receiver<M>,
    ) -> Arc<ChannelStats> {
        let (message_type, capacity) = (std::any::type_name::<T>(), receiver.capacity());
        let receiver = receiver.clone();
        let queue_length_fn = Box::new(move || receiver.len());
        let channel_stats = ChannelStats {
            name,
            owner,
            message_type,
            capacity,
            overflow_policy,
            queue_length_fn,
            shared: self.shared.clone(),
            role: OnceLock::new(),
            counters: Default::default(),
        };
        let channel_stats = Arc::new(channel_stats);
        self.channels.lock().push(channel_stats.clone());
        channel_stats
    }

    /// Returns the thread records in the order of registration.
    pub fn get_threads(&self) -> Vec<Arc<ThreadRecord>> {
        self.threads.lock().clone()
    }

    /// Returns the record of the first thread called `name`, if any.
    pub fn find_thread(&self, name: &str) -> Option<Arc<ThreadRecord>> {
        self.threads.lock().iter().find(|thread| thread.name == name).cloned()
    }

    /// Returns the channels' statistics in the order of creation.
    pub fn get_channels(&self) -> Vec<Arc<ChannelStats>> {
        self.channels.lock().clone()
    }

    /// Sets whether CPU times, cores and labels are recorded. Tracing records them regardless.
    pub fn set_detail_enabled(&self, is_enabled: bool) {
        self.shared.is_overlay_visible.store(is_enabled, Relaxed);
    }

    /// Returns the configuration for a child runtime, which inherits only `is_tracing`.
    pub fn create_child_config(&self) -> RuntimeConfig {
        RuntimeConfig { is_tracing: self.config.is_tracing, ..RuntimeConfig::default() }
    }

    /// Makes `child` the active registry. If tracing is enabled, adds it to the trace as
    /// `process_name`. A trace keeps the latest 8 children.
    pub fn attach_child(&self, process_name: String, child: &Arc<Registry>) {
        *self.child_registry.lock() = Some(child.clone());
        let mut traced_children = self.traced_children.lock();
        traced_children.extend(self.config.is_tracing.then(|| (process_name, child.clone())));
        if traced_children.len() > MAX_TRACED_CHILD_COUNT {
            traced_children.remove(0);
        }
    }

    /// Makes this the active registry again. A traced child stays in the trace.
    pub fn detach_child(&self) {
        *self.child_registry.lock() = None;
    }

    /// Returns each traced child with its process name, oldest first.
    pub(crate) fn get_traced_children(&self) -> Vec<(String, Arc<Registry>)> {
        self.traced_children.lock().clone()
    }

    /// Adds a thread that has no OS thread of its own, such as one of a stepped lab. Its caller
    /// records its turns with [`ThreadRecord::record_turn`].
    pub fn add_coroutine(&self, name: &'static str) -> Arc<ThreadRecord> {
        self.add_record(name, ThreadOrigin::Registered)
    }

    /// Returns the registry that the overlay shows: the attached child, or else this one.
    pub fn get_active_registry(self: &Arc<Self>) -> Arc<Registry> {
        self.child_registry.lock().clone().unwrap_or_else(|| self.clone())
    }

    /// Returns whether a fault is set on any thread of this registry. Children are not included.
    pub fn has_injected_fault(&self) -> bool {
        self.get_threads()
            .iter()
            .any(|thread| thread.fault_switch.get_fault() != InjectedFault::None)
    }

    /// Finds a cycle of threads, each blocked in a send to the next. Returns each thread's name
    /// with the channel that it is blocked on, or `None` if there is no cycle.
    pub fn detect_deadlock(&self) -> Option<Vec<(&'static str, BlockingChannel)>> {
        self.get_threads().iter().find_map(|first| {
            let mut chain: Vec<(&str, BlockingChannel)> = Vec::new();
            let mut name = first.name;
            while chain.iter().all(|&(visited, _)| visited != name) {
                let ThreadState::Blocked(channel) = self.find_thread(name)?.get_state() else {
                    return None;
                };
                chain.push((name, channel));
                name = channel.owner;
            }
            (name == first.name).then_some(chain)
        })
    }
}
