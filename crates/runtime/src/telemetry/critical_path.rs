//! The chain of turns and messages that an event waited for, and where its time went.
//!
//! The walk goes backward: from a turn to the message that started it, and from that to the turn
//! that sent it. A thread that gathers several messages sends its result in the turn of the last, so
//! the walk follows the one that was waited for.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::{BlockingChannel, EventSnapshot, FrameStats, ReceiveEvent, ThreadEvent, Turn};

/// What a thread on a path was doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// On a core, in a turn.
    Running,
    /// Runnable but not running: woken and not yet in its turn, or preempted in it.
    WaitingForCore,
    /// In a send on a full channel.
    Blocked,
    /// In an injected delay, stall or jitter.
    Injected,
    /// Asleep in a frame's turn, in which only presenting can block.
    WaitingForDisplay,
    /// The measurements do not distinguish the others.
    Unknown,
}

impl Activity {
    /// Every activity, in declaration order.
    pub const ALL: [Self; 6] = [
        Self::Running,
        Self::WaitingForCore,
        Self::Blocked,
        Self::Injected,
        Self::WaitingForDisplay,
        Self::Unknown,
    ];
}

/// The total time of one thread in one activity, on a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PathPart {
    /// The thread.
    pub thread_name: &'static str,
    /// What it was doing.
    pub activity: Activity,
    /// `Some` for [`Activity::Blocked`].
    pub blocking_channel: Option<BlockingChannel>,
    /// Never zero.
    pub duration: Duration,
}

/// One thread's share of a path: from when it had something to do, until it passed the work on.
#[derive(Clone, Debug)]
pub struct PathHop {
    /// An index into [`EventSnapshot::threads`].
    pub thread_index: usize,
    /// It starts where the previous hop ends.
    pub time_range: Range<Instant>,
    /// The start of the turn in which the hop ends. `None` if it ends outside any turn.
    pub turn_start: Option<Instant>,
    /// The message that the hop starts with. `None` if it starts at a deadline.
    pub message: Option<ReceiveEvent>,
}

/// The result of a walk. The durations of `parts` add up to that of `time_range`.
#[derive(Clone, Debug)]
pub struct CriticalPath {
    /// From the timer deadline, key press or previous tick that started the chain, to its end.
    pub time_range: Range<Instant>,
    /// Oldest first.
    pub hops: Vec<PathHop>,
    /// In no particular order.
    pub parts: Vec<PathPart>,
}

impl CriticalPath {
    /// Returns the path of the tick that `report`, from [`EventSnapshot::iter_tick_reports`], ended.
    /// Returns `None` if the snapshot lacks the turn that sent it.
    pub fn from_tick_report(snapshot: &EventSnapshot, report: &ReceiveEvent) -> Option<Self> {
        let sender_index = snapshot.find_thread_index(report.sender_name)?;
        let receiver_index = snapshot.find_thread_index(snapshot.tick_end_channel?.0)?;
        let (turn, _) = snapshot.find_turn_at(sender_index, report.send_time)?;
        let mut path =
            Self::from_thread(snapshot, sender_index, turn.origin_time..report.send_time);
        let time_range = report.send_time..report.receive_time;
        path.add_activities(snapshot, receiver_index, time_range.clone());
        path.hops.push(PathHop {
            thread_index: receiver_index,
            time_range,
            turn_start: None,
            message: Some(report.clone()),
        });
        path.time_range.end = report.receive_time;
        Some(path)
    }

    /// Returns the path that leads to the thread at the end of `time_range`, back to its start.
    pub fn from_thread(
        snapshot: &EventSnapshot,
        mut thread_index: usize,
        time_range: Range<Instant>,
    ) -> Self {
        let Range { start, mut end } = time_range;
        let mut path = Self { time_range, hops: Vec::new(), parts: Vec::new() };
        while start < end {
            let turn = snapshot.find_turn_at(thread_index, end);
            let message = turn.and_then(|(turn, events)| {
                let mut messages = events.iter().filter_map(ThreadEvent::as_received);
                messages.find(|message| {
                    (message.receive_time, message.origin_time) == (turn.start, turn.origin_time)
                })
            });
            let sender = message.and_then(|message| {
                Some((
                    snapshot.find_thread_index(message.sender_name)?,
                    message.send_time.max(start),
                ))
            });
            let (next_index, hop_start) = sender.unwrap_or((thread_index, start));
            path.add_activities(snapshot, thread_index, hop_start..end);
            let (turn_start, message) = (turn.map(|(turn, _)| turn.start), message.cloned());
            path.hops.push(PathHop {
                thread_index,
                time_range: hop_start..end,
                turn_start,
                message,
            });
            (thread_index, end) = (next_index, hop_start);
        }
        path.hops.reverse();
        path
    }

    /// Returns the path of the first frame that started after this path's last turn, from when that
    /// frame was due or this path ended, whichever is later. `None` until there is such a frame.
    pub fn find_next_frame(&self, snapshot: &EventSnapshot) -> Option<Self> {
        let time = self.hops.iter().rfind(|hop| hop.turn_start.is_some())?.time_range.end;
        (0..snapshot.threads.len()).find_map(|thread_index| {
            let mut turns = snapshot
                .iter_turns_from(thread_index, self.time_range.end)
                .take(MAX_TURNS_PER_FRAME);
            let (turn, _) = turns.find(|(turn, _)| turn.frame.is_some() && turn.start >= time)?;
            Some(Self::from_thread(
                snapshot,
                thread_index,
                turn.origin_time.max(self.time_range.end)..turn.end,
            ))
        })
    }

    /// Returns the wall time of the path.
    pub fn get_duration(&self) -> Duration {
        self.time_range.end - self.time_range.start
    }

    /// Returns the time that all threads of the path spent in `activity`.
    pub fn sum_durations(&self, activity: Activity) -> Duration {
        self.parts.iter().filter(|part| part.activity == activity).map(|part| part.duration).sum()
    }

    /// Returns the longest part of the activity that took the most time. `None` for an empty path.
    pub fn find_cause(&self) -> Option<PathPart> {
        self.parts
            .iter()
            .copied()
            .max_by_key(|part| (self.sum_durations(part.activity), part.duration))
    }

    /// Accounts for all of `time_range`, in which the thread had something to do.
    fn add_activities(
        &mut self,
        snapshot: &EventSnapshot,
        thread_index: usize,
        time_range: Range<Instant>,
    ) {
        let (thread_name, Range { start, end }) = (snapshot.threads[thread_index].0, time_range);
        let mut add_part = |activity, blocking_channel, duration| {
            self.add_part(PathPart { thread_name, activity, blocking_channel, duration })
        };
        let known_start = snapshot.complete_since.clamp(start, end);
        add_part(Activity::Unknown, None, known_start - start);
        let compute_overlap = |from: Instant, to: Instant| {
            to.min(end).saturating_duration_since(from.max(known_start))
        };

        let mut time_between_turns = end - known_start;
        for (turn, events) in snapshot
            .iter_turns_from(thread_index, known_start)
            .take_while(|(turn, _)| turn.start < end)
        {
            let mut active_time = compute_overlap(turn.start, turn.end);
            time_between_turns -= active_time;
            for event in events {
                let (activity, channel, duration) = match *event {
                    ThreadEvent::Blocked { start, end, channel } => {
                        (Activity::Blocked, Some(channel), compute_overlap(start, end))
                    }
                    ThreadEvent::Injected { start, end } => {
                        (Activity::Injected, None, compute_overlap(start, end))
                    }
                    _ => continue,
                };
                let duration = duration.min(active_time);
                add_part(activity, channel, duration);
                active_time -= duration;
            }
            for (activity, duration) in
                split_active_time(turn, active_time, snapshot.tick_end_channel.is_some())
            {
                add_part(activity, None, duration);
            }
        }
        add_part(Activity::WaitingForCore, None, time_between_turns);
    }

    fn add_part(&mut self, part: PathPart) {
        let is_same_kind =
            |other: &&mut PathPart| PathPart { duration: part.duration, ..**other } == part;
        match self.parts.iter_mut().find(is_same_kind) {
            Some(other) => other.duration += part.duration,
            None => self.parts.extend((!part.duration.is_zero()).then_some(part)),
        }
    }
}

/// Bounds the search for a frame, which would otherwise read to the end of a trace for every tick.
const MAX_TURNS_PER_FRAME: usize = 16;

/// Splits `active_time`, the part of `turn` that is on the path and is neither blocked nor injected.
///
/// Only the whole turn's CPU time is known, so the time off a core is a lower bound. A thread of a
/// ring makes no blocking call of its own, so off a core it has been preempted. Another may be
/// asleep.
fn split_active_time(
    turn: &Turn,
    active_time: Duration,
    is_ring: bool,
) -> [(Activity, Duration); 3] {
    let running_time = turn.max_cpu_time.unwrap_or_default().min(active_time);
    let off_core_time = active_time - running_time;
    let (core_wait, remaining_activity) = match (turn.max_cpu_time, turn.frame) {
        (Some(_), Some(FrameStats { core_wait: Some(core_wait) })) => {
            (core_wait.min(off_core_time), Activity::WaitingForDisplay)
        }
        (Some(_), None) if is_ring => (off_core_time, Activity::Unknown),
        _ => (Duration::ZERO, Activity::Unknown),
    };
    [
        (Activity::Running, running_time),
        (Activity::WaitingForCore, core_wait),
        (remaining_activity, off_core_time - core_wait),
    ]
}
