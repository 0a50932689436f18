//! The hooks that `send` and `recv` call on each thread. They record its timings, and apply its
//! injected faults.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::fault_injection::{InjectedFault, JitterInjector};
use super::telemetry::flight_recorder::LateEvent;
use super::telemetry::turn_meter::TurnMeter;
use super::telemetry::{
    BlockingChannel, LateSubject, ReceiveEvent, Registry, RuntimeConfig, ThreadEvent, ThreadOrigin,
    ThreadRecord, ThreadState, os,
};
use super::{ShutdownError, ShutdownSignal};

/// The instrumentation state of one thread.
pub(crate) struct Probe {
    record: Arc<ThreadRecord>,
    shutdown: ShutdownSignal,
    jitter_injector: Option<JitterInjector>,
    meter: TurnMeter,
    /// That of the current turn. `None` between turns.
    origin_time: Option<Instant>,
    /// During a scheduled frame's turn: its number, and the time from which it is late.
    frame_deadline: Option<(u64, Instant)>,
}

thread_local! {
    // A thread-local, so that actors need not pass it to every send and receive.
    static PROBE: RefCell<Option<Probe>> = const { RefCell::new(None) };
}

/// Returns `None`, without calling `action`, on a thread that belongs to no runtime.
fn with_probe<R>(action: impl FnOnce(&mut Probe) -> R) -> Option<R> {
    PROBE.with_borrow_mut(|probe| probe.as_mut().map(action))
}

/// Injects any jitter, and returns the calling thread's name, or `outside` if it has no probe, and
/// the origin time of its turn.
#[inline]
pub(crate) fn begin_send() -> (&'static str, Option<Instant>) {
    let sender = with_probe(|probe| {
        probe.inject_jitter();
        (probe.record.name, probe.origin_time)
    });
    sender.unwrap_or(("outside", None))
}

/// What starts a turn.
pub(crate) enum TurnCause {
    Message(ReceiveEvent),
    Deadline(Instant),
    /// An event from the OS, whose time is not known.
    External,
}

/// Starts a turn on the calling thread. Then applies the thread's injected fault and jitter, so it
/// may block or panic.
#[inline]
pub(crate) fn begin_turn(cause: TurnCause) {
    with_probe(|probe| {
        let (origin_time, start, message) = match cause {
            TurnCause::Message(message) => {
                (Some(message.origin_time), message.receive_time, Some(message))
            }
            TurnCause::Deadline(deadline) => (Some(deadline), Instant::now(), None),
            TurnCause::External => (None, Instant::now(), None),
        };
        let origin_time = *probe.origin_time.insert(origin_time.unwrap_or(start).min(start));
        probe.record.begin_turn(&mut probe.meter, origin_time..start, message);
        probe.apply_fault(probe.record.fault_switch.get_due_fault());
        probe.inject_jitter();
    });
}

/// Marks the calling thread's turn as that of frame `number`. A frame of an animation has a `slot`:
/// it was due at the start of that, and is late if the turn ends after its end.
pub fn begin_frame(number: u64, slot: Option<Range<Instant>>) {
    with_probe(|probe| {
        probe.meter.begin_frame();
        if let Some(slot) = slot
            && let Some(turn) = &mut probe.record.event_buffer.lock().current_turn
        {
            turn.origin_time = slot.start.min(turn.start);
            (probe.origin_time, probe.frame_deadline) =
                (Some(turn.origin_time), Some((number, slot.end)));
        }
    });
}

/// Returns the calling thread's name if `should_defer` is true and a stall is pending. While
/// `should_defer` is true, a stall starts only after this has reported it, which lets the render
/// thread draw a notice before it freezes.
pub fn poll_pending_stall(should_defer: bool) -> Option<&'static str> {
    with_probe(|probe| {
        probe.record.fault_switch.poll_deferred_stall(should_defer).then_some(probe.record.name)
    })?
}

/// Ends the calling thread's turn, if it is in one.
#[inline]
pub(crate) fn end_turn() {
    with_probe(|probe| {
        let turn_span = probe.origin_time.take().zip(probe.record.end_turn(&mut probe.meter));
        if let Some(((number, deadline), (origin_time, end))) =
            probe.frame_deadline.take().zip(turn_span)
            && end > deadline
        {
            let (subject, thread_name) = (LateSubject::Frame(number), probe.record.name);
            probe.record.shared.late_events.push(LateEvent {
                subject,
                thread_name,
                time_range: origin_time..end,
            });
        }
    });
}

/// Appends `event` to the calling thread's record. Does nothing if the thread has no probe.
pub fn record_event(event: ThreadEvent) {
    with_probe(|probe| probe.record.event_buffer.lock().push(event));
}

/// Runs `work` as one turn, for a thread that is woken by the OS instead of an inbox.
pub fn run_as_turn(work: impl FnOnce()) {
    begin_turn(TurnCause::External);
    work();
    end_turn();
}

/// Sleeps for `duration` between two turns, for a thread that has no inbox.
///
/// # Errors
///
/// Returns [`ShutdownError`] as soon as shutdown is requested.
///
/// # Panics
///
/// Panics if the calling thread belongs to no runtime.
pub fn sleep(duration: Duration) -> Result<(), ShutdownError> {
    end_turn();
    let shutdown =
        with_probe(|probe| probe.shutdown.clone()).expect("`probe::sleep` needs a runtime thread");
    let deadline = Instant::now() + duration;
    shutdown.sleep(duration)?;
    begin_turn(TurnCause::Deadline(deadline));
    Ok(())
}

/// Runs `wait`, and records its duration as time blocked on `channel` instead of busy time, so
/// that one slow thread does not inflate the busy time of its senders.
pub fn record_blocking<R>(channel: BlockingChannel, wait: impl FnOnce() -> R) -> R {
    let start = Instant::now();
    with_probe(|probe| {
        let mut buffer = probe.record.event_buffer.lock();
        buffer.state = ThreadState::Blocked(channel);
        if let Some(turn) = &mut buffer.current_turn {
            turn.blocked_since = Some(start);
        }
    });
    let result = wait();
    with_probe(|probe| {
        let end = Instant::now();
        let mut buffer = probe.record.event_buffer.lock();
        buffer.state = ThreadState::Running;
        buffer.push(ThreadEvent::Blocked { start, end, channel });
        if let Some(turn) = &mut buffer.current_turn {
            turn.blocked_since = None;
            turn.blocked_time += end - start;
        }
    });
    result
}

impl Probe {
    /// Adds a thread called `name` to `registry`, and returns the probe to run it under.
    pub(crate) fn new(
        registry: &Registry,
        name: &'static str,
        origin: ThreadOrigin,
        shutdown: &ShutdownSignal,
    ) -> Self {
        let RuntimeConfig { jitter_seed, panic_thread_name, .. } = &registry.config;
        let jitter_injector =
            jitter_seed.map(|seed| JitterInjector::new(seed, registry.get_threads().len()));
        let record = registry.add_record(name, origin);
        if panic_thread_name.as_deref() == Some(name) {
            record.fault_switch.set_fault(InjectedFault::Panic);
        }
        Self {
            record,
            shutdown: shutdown.clone(),
            jitter_injector,
            meter: TurnMeter::default(),
            origin_time: None,
            frame_deadline: None,
        }
    }

    /// Returns the name under which the thread is registered.
    pub(crate) fn get_thread_name(&self) -> &'static str {
        self.record.name
    }

    /// Installs this probe on the calling thread while `body` runs, then marks it terminated.
    pub(crate) fn run_instrumented(self, body: impl FnOnce()) {
        let record = self.record.clone();
        record.os_thread_id.get_or_init(os::get_thread_id);
        record.event_buffer.lock().total_cpu_time = os::get_thread_cpu_time();
        PROBE.set(Some(self));
        body();
        end_turn();
        PROBE.set(None);
        record.event_buffer.lock().state = ThreadState::Terminated;
    }

    fn inject_jitter(&mut self) {
        if let Some(delay) = self.jitter_injector.as_mut().and_then(JitterInjector::generate_delay)
        {
            self.inject_delay(delay);
        }
    }

    /// Any time by which the sleep overruns `delay` is not recorded as injected.
    fn inject_delay(&self, delay: Duration) {
        let start = Instant::now();
        let _ = self.shutdown.sleep(delay);
        let end = Instant::now().min(start + delay);
        self.record.event_buffer.lock().push(ThreadEvent::Injected { start, end });
    }

    /// Shutdown interrupts a delay or a stall, and the turn continues, so its message is not lost.
    fn apply_fault(&self, fault: InjectedFault) {
        match fault {
            InjectedFault::None => {}
            InjectedFault::Delay(delay) => self.inject_delay(delay),
            InjectedFault::Panic => panic!("injected panic"),
            InjectedFault::Stall => {
                let start = Instant::now();
                self.record.event_buffer.lock().state = ThreadState::Stalled;
                self.record.fault_switch.wait_while_stalled(&self.shutdown);
                let mut buffer = self.record.event_buffer.lock();
                buffer.state = ThreadState::Running;
                buffer.push(ThreadEvent::Injected { start, end: Instant::now() });
            }
        }
    }
}
