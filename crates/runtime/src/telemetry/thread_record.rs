//! One thread's timings, for the overlay and the trace.
//!
//! Unlike game state, this is shared under a lock. A stalled or deadlocked thread cannot reply
//! to a message, and that is when its record is most useful.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::registry::SharedTelemetry;
use super::turn_meter::TurnMeter;
use super::{BlockingChannel, ReceiveEvent, ThreadEvent, Turn};
use crate::fault_injection::FaultSwitch;

/// What a thread is doing, as its probe last recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThreadState {
    /// In a turn. The OS may still have preempted it.
    Running,
    /// Between turns, waiting for a message or a deadline.
    Waiting,
    /// Blocked in a send on a full channel.
    Blocked(BlockingChannel),
    /// Blocked by an injected stall.
    Stalled,
    /// Its body has returned or panicked.
    Terminated,
}

/// How a thread became part of a runtime.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThreadOrigin {
    /// The runtime created it.
    Spawned,
    /// It was created elsewhere, as the main thread is.
    Registered,
}

/// One thread's state and recent events. Any thread may read it.
pub struct ThreadRecord {
    /// The name under which the thread was spawned or registered.
    pub name: &'static str,
    /// Whether the runtime created the thread.
    pub origin: ThreadOrigin,
    /// The kernel's ID for the thread, on Linux. It is set when the thread starts.
    pub os_thread_id: OnceLock<Option<i32>>,
    pub(crate) shared: Arc<SharedTelemetry>,
    pub(crate) event_buffer: Mutex<EventBuffer>,
    /// The fault that the thread applies at the start of each turn.
    pub fault_switch: FaultSwitch,
}

pub(crate) struct EventBuffer {
    pub state: ThreadState,
    pub current_turn: Option<ActiveTurn>,
    /// The thread's total CPU time, as it last read it.
    pub total_cpu_time: Option<Duration>,
    wait_start: Instant,
    evicted_until: Option<Instant>,
    events: VecDeque<ThreadEvent>,
    capacity: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct ActiveTurn {
    pub start: Instant,
    pub origin_time: Instant,
    pub blocked_time: Duration,
    pub blocked_since: Option<Instant>,
}

impl ActiveTurn {
    fn to_turn(self, end: Instant) -> Turn {
        let Self { start, origin_time, .. } = self;
        let busy_time =
            (self.blocked_since.unwrap_or(end) - start).saturating_sub(self.blocked_time);
        Turn {
            start,
            end,
            origin_time,
            busy_time,
            cpu_time: None,
            max_cpu_time: None,
            core: None,
            frame: None,
        }
    }
}

impl EventBuffer {
    fn copy_events(&self, since: Instant) -> Vec<ThreadEvent> {
        let first_index = self.events.partition_point(|event| event.get_end_time() < since);
        self.events.range(first_index..).cloned().collect()
    }

    /// Appends `event`, and evicts the oldest event if the buffer is full.
    pub(crate) fn push(&mut self, event: ThreadEvent) {
        if self.events.len() == self.capacity
            && let Some(evicted) = self.events.pop_front()
        {
            self.evicted_until = Some(evicted.get_end_time());
        }
        self.events.push_back(event);
    }
}

impl ThreadRecord {
    /// Runs `work` on the calling thread, and records it as one turn of this thread.
    pub fn record_turn(&self, work: impl FnOnce()) {
        let (mut meter, start) = (TurnMeter::default(), Instant::now());
        self.begin_turn(&mut meter, start..start, None);
        work();
        self.end_turn(&mut meter);
    }

    /// Creates an empty record that keeps the latest `capacity` events.
    pub(crate) fn new(
        name: &'static str,
        origin: ThreadOrigin,
        capacity: usize,
        shared: Arc<SharedTelemetry>,
    ) -> Self {
        let buffer = EventBuffer {
            state: ThreadState::Waiting,
            current_turn: None,
            total_cpu_time: None,
            wait_start: Instant::now(),
            evicted_until: None,
            events: VecDeque::new(),
            capacity,
        };
        Self {
            name,
            origin,
            os_thread_id: OnceLock::new(),
            shared,
            event_buffer: Mutex::new(buffer),
            fault_switch: FaultSwitch::new(),
        }
    }

    /// Starts a turn at the end of `wait`, which starts at its origin time. `receive_event` is its
    /// cause, if any. Call it on the recorded thread, which `meter` measures.
    #[inline]
    pub(crate) fn begin_turn(
        &self,
        meter: &mut TurnMeter,
        wait: Range<Instant>,
        receive_event: Option<ReceiveEvent>,
    ) {
        let Range { start: origin_time, end: start } = wait;
        meter.begin_turn(start, self.shared.is_detail_enabled());
        let mut buffer = self.event_buffer.lock();
        buffer.state = ThreadState::Running;
        buffer.current_turn = Some(ActiveTurn {
            start,
            origin_time,
            blocked_time: Duration::ZERO,
            blocked_since: None,
        });
        if let Some(receive_event) = receive_event {
            let woke_receiver = buffer.wait_start <= receive_event.send_time;
            buffer.push(ThreadEvent::Received(ReceiveEvent { woke_receiver, ..receive_event }));
        }
    }

    /// Records the current turn, if any, as finished, and returns its end. Call it on the recorded
    /// thread.
    #[inline]
    pub(crate) fn end_turn(&self, meter: &mut TurnMeter) -> Option<Instant> {
        let mut buffer = self.event_buffer.lock();
        buffer.state = ThreadState::Waiting;
        let mut turn = buffer.current_turn.take()?.to_turn(Instant::now());
        meter.end_turn(&mut turn);
        (buffer.wait_start, buffer.total_cpu_time) =
            (turn.end, meter.last_cpu_read.map(|(total, _)| total));
        buffer.push(ThreadEvent::Turn(turn));
        Some(turn.end)
    }

    /// Returns a snapshot of the state, which the thread may change at any time.
    pub fn get_state(&self) -> ThreadState {
        self.event_buffer.lock().state
    }

    /// Returns the end time of the last evicted event, or `None` if the buffer has not wrapped.
    pub(crate) fn get_history_start(&self) -> Option<Instant> {
        self.event_buffer.lock().evicted_until
    }

    /// Returns the events that ended at or after `since`, oldest first. They are copied, so that
    /// the lock is not held while the caller processes them.
    pub fn get_events_since(&self, since: Instant) -> Vec<ThreadEvent> {
        self.event_buffer.lock().copy_events(since)
    }

    /// Like [`Self::get_events_since`], followed by the blocked send and the turn that are in
    /// progress, if any, as if they ended now.
    pub(crate) fn capture_events(&self, since: Instant) -> Vec<ThreadEvent> {
        let buffer = self.event_buffer.lock();
        let (mut events, end) = (buffer.copy_events(since), Instant::now());
        if let Some(turn) = buffer.current_turn {
            if let (Some(start), ThreadState::Blocked(channel)) = (turn.blocked_since, buffer.state)
            {
                events.push(ThreadEvent::Blocked { start, end, channel });
            }
            events.push(ThreadEvent::Turn(turn.to_turn(end)));
        }
        events
    }

    /// Returns the turn that is in progress, if any, as if it ended `now`.
    pub(crate) fn get_unfinished_turn(&self, now: Instant) -> Option<Turn> {
        Some(self.event_buffer.lock().current_turn?.to_turn(now))
    }
}
