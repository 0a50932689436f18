//! One score file, and the runs that are not in it yet.

use std::io::ErrorKind;
use std::path::Path;

use rules::GameSpeed;
use runtime::{PendingList, log_warning};

use super::leaderboard_builder::LeaderboardBuilder;
use super::progress_builder::ProgressBuilder;
use super::timestamp::convert_to_local_timestamp;
use super::{LockPolicy, ScoreFile, ScoreLine, format_cause};
use crate::messages::RunRecord;
use crate::model::{ErrorNotice, InvalidLines, LeaderboardState, RankedRun, StoredRun};

pub(super) struct ScoreLog {
    pub score_file: ScoreFile,
    /// Whether a save or a read has found the file locked. The caller resets it.
    pub is_locked: bool,
    /// Shared with the director. A record is removed once it is on the disk.
    unsaved_records: PendingList<RunRecord>,
    /// Not saved yet. The leaderboard includes them meanwhile.
    pending_runs: Vec<(RankedRun, StoredRun)>,
    /// How many of `pending_runs`, from the start, were in a failed and possibly partial write.
    failed_write_run_count: usize,
    latest_run: Option<(RankedRun, StoredRun)>,
    /// The invalid line count or the error of the last read, so that a warning is not repeated.
    last_reported_read: Result<usize, String>,
}

impl ScoreLog {
    /// Does no I/O.
    pub(super) fn new(
        data_directory: &Path,
        speed: GameSpeed,
        unsaved_records: PendingList<RunRecord>,
    ) -> Self {
        Self {
            // Blocking on the lock would delay settings saves, and keep a stale leaderboard shown.
            score_file: ScoreFile {
                lock_policy: LockPolicy::Fail,
                ..ScoreFile::from_speed(data_directory, speed)
            },
            is_locked: false,
            unsaved_records,
            pending_runs: Vec::new(),
            failed_write_run_count: 0,
            latest_run: None,
            last_reported_read: Ok(0),
        }
    }

    /// Queues `run` for [`Self::save_runs`].
    pub(super) fn add_run(&mut self, run: RankedRun) {
        self.pending_runs.push(*self.latest_run.insert((run, create_stored_run(run))));
    }

    /// Appends the pending runs to the score file. If it is locked, sets `is_locked` and
    /// returns `Ok`. On any other error, logs each run once and returns a notice. In both cases the
    /// runs stay pending.
    pub(super) fn save_runs(&mut self) -> Result<(), ErrorNotice> {
        let runs: Vec<_> = self.pending_runs.iter().map(|&(_, run)| run).collect();
        let result = match self.failed_write_run_count {
            _ if runs.is_empty() => Ok(()),
            0 => self.score_file.append_runs(&runs),
            _ => self.score_file.retry_append(&runs),
        };
        match result {
            Ok(()) => {
                for (run, _) in self.pending_runs.drain(..) {
                    self.unsaved_records.remove_entry(&RunRecord::Score(run));
                }
                self.failed_write_run_count = 0;
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => self.is_locked = true,
            Err(error) => {
                let path = self.score_file.path.display();
                for &run in &runs[self.failed_write_run_count..] {
                    log_warning(format!(
                        "cannot write {path}: {error}; not saved: {}",
                        ScoreLine::format_run(run)
                    ));
                }
                self.failed_write_run_count = runs.len();
                return Err(ErrorNotice::ScoreNotSaved(format_cause(
                    &error,
                    &self.score_file.path,
                )));
            }
        }
        Ok(())
    }

    /// Reads the file, and passes each run to `progress` too. `daily_seed` is that of today's course.
    pub(super) fn read_leaderboard(
        &mut self,
        daily_seed: u64,
        progress: &mut ProgressBuilder,
    ) -> (LeaderboardState, Option<ErrorNotice>) {
        let mut builder = LeaderboardBuilder::new(
            daily_seed,
            self.latest_run.map(|(run, stored_run)| (run.round_id, stored_run)),
        );
        let mut add_run = |run| {
            builder.add_run(run);
            progress.add_run(run);
        };
        match self.score_file.read_runs(&mut add_run) {
            Ok(line_errors) => {
                if std::mem::replace(&mut self.last_reported_read, Ok(line_errors.count))
                    != Ok(line_errors.count)
                {
                    self.score_file.report_line_errors(&line_errors);
                }
                self.pending_runs.iter().for_each(|&(_, run)| add_run(run));
                let mut leaderboard = builder.into_leaderboard();
                leaderboard.invalid_lines =
                    (line_errors.first_errors.first()).map(|first_error| InvalidLines {
                        count: line_errors.count,
                        first_line_number: first_error.line_number,
                    });
                (LeaderboardState::Loaded(Box::new(leaderboard)), None)
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                self.is_locked = true;
                (LeaderboardState::Locked, None)
            }
            Err(error) => {
                let cause = format_cause(&error, &self.score_file.path);
                if std::mem::replace(&mut self.last_reported_read, Err(cause.clone()))
                    != self.last_reported_read
                {
                    log_warning(format!("cannot read the score file: {cause}"));
                }
                (LeaderboardState::Unknown, Some(ErrorNotice::ScoresNotRead(cause)))
            }
        }
    }
}

pub(super) fn create_stored_run(RankedRun { run, end_time, .. }: RankedRun) -> StoredRun {
    StoredRun { end_timestamp: convert_to_local_timestamp(end_time), ..run }
}
