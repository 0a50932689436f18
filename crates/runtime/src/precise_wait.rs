//! Timed waits that end within about a millisecond of their deadline on every system.

use std::time::{Duration, Instant};

/// Windows rounds a timeout up to its 15.6 ms timer period, but its `sleep` is precise. So this
/// long before a deadline, a wait becomes a series of short sleeps.
const TIMER_MARGIN: Duration =
    if cfg!(windows) { Duration::from_millis(20) } else { Duration::ZERO };
const POLL_INTERVAL: Duration = Duration::from_millis(1);

/// Calls `try_wait`, at least once, until it succeeds or `deadline` has passed, and returns whether
/// it succeeded. `try_wait` blocks for at most the timeout that it is given, and may fail early.
pub(crate) fn wait_precisely(deadline: Instant, try_wait: impl FnMut(Duration) -> bool) -> bool {
    wait_with_margin(deadline, TIMER_MARGIN, try_wait)
}

fn wait_with_margin(
    deadline: Instant,
    margin: Duration,
    mut try_wait: impl FnMut(Duration) -> bool,
) -> bool {
    let get_remaining_time = || deadline.duration_since(Instant::now());
    while !try_wait(get_remaining_time().saturating_sub(margin)) {
        match get_remaining_time() {
            Duration::ZERO => return false,
            time if time <= margin => std::thread::sleep(time.min(POLL_INTERVAL)),
            _ => {}
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    const MARGIN: Duration = Duration::from_hours(1);

    #[test]
    fn wait_within_margin_polls_with_zero_timeout_until_deadline() {
        let (deadline, mut timeouts) = (Instant::now() + 5 * POLL_INTERVAL, Vec::new());
        assert!(!wait_with_margin(deadline, MARGIN, |timeout| {
            timeouts.push(timeout);
            false
        }));
        assert!(Instant::now() >= deadline);
        assert!((1..=6).contains(&timeouts.len()) && timeouts.iter().all(Duration::is_zero));
    }

    #[test]
    fn wait_outside_margin_retries_with_timeout_that_ends_before_margin() {
        let mut timeouts = Vec::new();
        assert!(wait_with_margin(Instant::now() + 3 * MARGIN, MARGIN, |timeout| {
            timeouts.push(timeout);
            timeouts.len() == 2
        }));
        assert_eq!(timeouts.len(), 2);
        assert!(timeouts.iter().all(|timeout| (MARGIN..=2 * MARGIN).contains(timeout)));
    }
}
