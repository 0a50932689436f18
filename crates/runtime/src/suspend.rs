//! Detects that the process has been suspended, as when a laptop sleeps.

use std::time::{Duration, SystemTime};

const SUSPEND_THRESHOLD: Duration = Duration::from_secs(1);

/// For a thread that wakes several times a second. It reads the wall clock, because on Linux and
/// macOS `Instant` does not advance while the machine is suspended.
pub struct SuspendDetector {
    last_check_time: SystemTime,
}

impl SuspendDetector {
    /// Creates a detector whose first check measures from the current time.
    pub fn from_now() -> Self {
        Self { last_check_time: SystemTime::now() }
    }

    /// Returns whether more than one second has elapsed since the previous call.
    pub fn detect_suspend(&mut self) -> bool {
        let previous_time = std::mem::replace(&mut self.last_check_time, SystemTime::now());
        self.last_check_time
            .duration_since(previous_time)
            .is_ok_and(|elapsed| elapsed > SUSPEND_THRESHOLD)
    }
}
