//! Classifies stream errors as fatal or recoverable.

use std::time::{Duration, Instant};

use cpal::ErrorKind;

/// PulseAudio's ALSA plugin often reports a spurious I/O error as a stream starts. ALSA repeats a
/// real error indefinitely, so it is safe to ignore those within this period.
const STARTUP_PERIOD: Duration =
    Duration::from_millis(if cfg!(target_os = "linux") { 250 } else { 0 });

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StreamErrorKind {
    Underrun,
    Recoverable,
    Fatal,
}

pub(super) struct StreamErrorClassifier {
    /// When the stream last started or restarted.
    pub start_time: Instant,
}

impl StreamErrorClassifier {
    /// Classifies an `error` reported at `now`. An underrun restarts `STARTUP_PERIOD`.
    pub(crate) fn classify_error(&mut self, error: ErrorKind, now: Instant) -> StreamErrorKind {
        match error {
            ErrorKind::Xrun => {
                // cpal recovers by restarting the stream.
                self.start_time = now;
                StreamErrorKind::Underrun
            }
            ErrorKind::BackendError if now < self.start_time + STARTUP_PERIOD => {
                StreamErrorKind::Recoverable
            }
            ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => StreamErrorKind::Recoverable,
            _ => StreamErrorKind::Fatal,
        }
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn io_error_is_recoverable_only_during_stream_startup() {
        let start_time = Instant::now();
        let (mut classifier, startup_end) =
            (StreamErrorClassifier { start_time }, start_time + STARTUP_PERIOD);
        assert_eq!(
            classifier.classify_error(ErrorKind::BackendError, start_time),
            StreamErrorKind::Recoverable
        );
        assert_eq!(
            classifier.classify_error(ErrorKind::DeviceNotAvailable, start_time),
            StreamErrorKind::Fatal
        );
        assert_eq!(
            classifier.classify_error(ErrorKind::BackendError, startup_end),
            StreamErrorKind::Fatal
        );
        assert_eq!(
            classifier.classify_error(ErrorKind::Xrun, startup_end),
            StreamErrorKind::Underrun
        );
        assert_eq!(
            classifier.classify_error(ErrorKind::BackendError, startup_end),
            StreamErrorKind::Recoverable
        );
    }
}
