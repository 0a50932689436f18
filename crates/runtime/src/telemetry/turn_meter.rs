//! Reads the OS's counters round one thread's turns. Each read is a system call, so while nothing
//! displays them, most turns have none.

use std::time::{Duration, Instant};

use super::os::{self, CoreWaitCounter};
use super::{FrameStats, Turn};

/// A turn of this length could be why something was late, so its end is always measured.
const LONG_TURN_DURATION: Duration = Duration::from_micros(250);
/// The same for a frame, which is usually longer than that.
const LONG_FRAME_DURATION: Duration = Duration::from_millis(2);
/// A long turn's CPU time is counted from the previous read, so reads are at most this far apart.
const MAX_READ_INTERVAL: Duration = Duration::from_millis(50);

/// Call its methods on the measured thread.
#[derive(Default)]
pub(crate) struct TurnMeter {
    /// The latest read of the thread's total CPU time, and when it was taken.
    pub last_cpu_read: Option<(Duration, Instant)>,
    /// `Some` during a turn whose start was measured, with its core.
    start_core: Option<Option<usize>>,
    /// `Some` during a frame's turn, with the total core wait at the start of the frame.
    frame_core_wait: Option<Option<Duration>>,
    core_wait_counter: CoreWaitCounter,
}

impl TurnMeter {
    /// Starts a turn at `start`. With `is_detailed`, it gets an exact CPU time and a core.
    pub(crate) fn begin_turn(&mut self, start: Instant, is_detailed: bool) {
        if is_detailed || self.last_cpu_read.is_none() {
            self.last_cpu_read = os::get_thread_cpu_time().map(|total| (total, start));
        }
        self.start_core = is_detailed.then(os::get_current_core);
    }

    /// Marks the current turn as a frame's.
    pub(crate) fn begin_frame(&mut self) {
        self.frame_core_wait = Some(self.core_wait_counter.read_total());
    }

    /// Ends `turn`, whose `end` is the current time, and fills in what was measured of it.
    pub(crate) fn end_turn(&mut self, turn: &mut Turn) {
        let (duration, start_core) = (turn.end - turn.start, self.start_core.take());
        let is_measured = start_core.is_some() || duration >= LONG_TURN_DURATION;
        if let Some((previous_total, read_time)) = self.last_cpu_read
            && (is_measured || turn.end - read_time >= MAX_READ_INTERVAL)
            && let Some(total) = os::get_thread_cpu_time()
        {
            self.last_cpu_read = Some((total, turn.end));
            let cpu_time = total.saturating_sub(previous_total).min(duration);
            turn.max_cpu_time = (is_measured && os::IS_CPU_CLOCK_PRECISE).then_some(cpu_time);
        }
        if let Some(core) = start_core {
            (turn.cpu_time, turn.core) =
                (turn.max_cpu_time, core.filter(|_| core == os::get_current_core()));
        }
        turn.frame = self.frame_core_wait.take().map(|start_total| {
            let start_total =
                start_total.filter(|_| start_core.is_some() || duration >= LONG_FRAME_DURATION);
            FrameStats {
                core_wait: start_total
                    .and_then(|total| self.core_wait_counter.read_total()?.checked_sub(total)),
            }
        });
    }
}
