//! The storage thread's state: the files, and the runs that are not on the disk yet.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::ZonedDateTime;
use rules::{GameSpeed, Ghost};
use runtime::{PendingList, log_warning};

use super::atomic_file::remove_stale_files;
use super::ghost_directory::CourseGhosts;
use super::progress_builder::ProgressBuilder;
use super::score_log::{ScoreLog, create_stored_run};
use super::timestamp::{compute_time_to_midnight, encode_date};
use super::{
    GhostDirectory, LockPolicy, ScoreLine, SettingsFile, SolvedLabsFile, format_cause, format_ghost,
};
use crate::messages::{GhostRequest, GhostResponse, LabSolved, RunRecord};
use crate::model::{ErrorNotice, ScoreSummary, Settings, get_score_file_name};

/// The delay before retrying a score file that another process has locked.
const LOCK_RETRY_INTERVAL: Duration = Duration::from_millis(50);

/// Every file of one data directory. Any method that reads or saves blocks on the disk.
pub struct Store {
    data_directory: PathBuf,
    /// Indexed by [`GameSpeed`].
    score_logs: [ScoreLog; GameSpeed::ALL.len()],
    settings_file: SettingsFile,
    solved_labs_file: SolvedLabsFile,
    ghost_directory: GhostDirectory,
    /// The ghost from `--ghost`, which takes precedence over the saved one on its course.
    pub ghost_override: Option<Arc<Ghost>>,
    /// The most recent request, which [`Self::find_ghost`] responds to.
    pub ghost_request: Option<GhostRequest>,
    /// Shared with the director. A record is removed once it is on the disk.
    unsaved_records: PendingList<RunRecord>,
    /// Not saved yet. `find_ghost` returns them from memory meanwhile.
    pending_ghosts: Vec<Arc<Ghost>>,
    /// Returns the local time, which selects today's daily course and streak.
    pub get_time: fn() -> ZonedDateTime,
    sync_deadline: Option<Instant>,
}

impl Store {
    /// Does no I/O. `settings_file` is the instance that loaded the settings, since a save writes
    /// only what differs from them. Each record is removed from `unsaved_records` once saved.
    pub fn new(
        data_directory: &Path,
        settings_file: SettingsFile,
        unsaved_records: PendingList<RunRecord>,
    ) -> Self {
        Self {
            data_directory: data_directory.to_owned(),
            score_logs: GameSpeed::ALL
                .map(|speed| ScoreLog::new(data_directory, speed, unsaved_records.clone())),
            settings_file,
            solved_labs_file: SolvedLabsFile::from_data_directory(data_directory),
            ghost_directory: GhostDirectory::from_data_directory(data_directory),
            ghost_override: None,
            ghost_request: None,
            unsaved_records,
            pending_ghosts: Vec::new(),
            get_time: ZonedDateTime::now,
            sync_deadline: None,
        }
    }

    /// Removes the temporary files of any process that was killed during a save.
    pub fn remove_stale_files(&self) {
        remove_stale_files(&self.data_directory);
        remove_stale_files(&self.ghost_directory.get_path());
    }

    /// Queues `records` for [`Self::save_runs`] and [`Self::save_ghosts`]. Does no I/O.
    pub fn add_records(&mut self, records: Vec<RunRecord>) {
        for record in records {
            match record {
                RunRecord::Score(run) => self.score_logs[run.speed as usize].add_run(run),
                RunRecord::Ghost(ghost) => self.pending_ghosts.push(ghost),
            }
        }
    }

    /// Saves the pending runs and rereads the score files, since another process may have appended
    /// to them. Returns their summary, and a notice for a write error or else a read error.
    pub fn sync_scores(&mut self) -> (ScoreSummary, Option<ErrorNotice>) {
        self.score_logs.iter_mut().for_each(|log| log.is_locked = false);
        let (mut notice, now) = (self.save_runs().err(), (self.get_time)());
        let mut progress = ProgressBuilder::new(now.date());
        let leaderboards = self.score_logs.each_mut().map(|log| {
            let (state, read_notice) = log.read_leaderboard(encode_date(now.date()), &mut progress);
            notice = notice.take().or(read_notice);
            state
        });
        let delay = match self.score_logs.iter().any(|log| log.is_locked) {
            true => Some(LOCK_RETRY_INTERVAL),
            false => compute_time_to_midnight(&now),
        };
        self.sync_deadline = delay.map(|delay| Instant::now() + delay);
        (ScoreSummary { leaderboards, progress: progress.into_progress() }, notice)
    }

    /// When to call [`Self::sync_scores`] again: soon if a score file was locked, and otherwise at
    /// midnight, when the daily course and the streak change.
    pub fn get_sync_deadline(&self) -> Option<Instant> {
        self.sync_deadline
    }

    /// Appends the pending runs to their score files. A run stays pending if its file is locked, or
    /// if the write fails, which is logged once and returned as a notice.
    pub fn save_runs(&mut self) -> Result<(), ErrorNotice> {
        self.score_logs.iter_mut().map(ScoreLog::save_runs).fold(Ok(()), Result::and)
    }

    /// Writes the changed settings. Blocks while another process holds the data directory's lock.
    /// An error is both logged and returned as a notice.
    pub fn save_settings(&mut self, settings: Settings) -> Result<(), ErrorNotice> {
        let result = self.settings_file.save_settings(settings);
        result.map_err(|error| {
            ErrorNotice::SettingsNotSaved(report_write_error(&error, &self.settings_file.path))
        })
    }

    /// Appends the lab's name to `solved-labs.txt`. An error is both logged and returned as a
    /// notice.
    pub fn save_solved_lab(&self, LabSolved(lab_name): LabSolved) -> Result<(), ErrorNotice> {
        let result = self.solved_labs_file.append_lab_name(lab_name);
        result.map_err(|error| {
            ErrorNotice::LabNotSaved(report_write_error(&error, &self.solved_labs_file.path))
        })
    }

    /// Saves each pending ghost that is its course's best. Blocks while another process holds the
    /// data directory's lock. A ghost that fails stays pending, and the last error is returned.
    pub fn save_ghosts(&mut self) -> Result<(), ErrorNotice> {
        let mut last_error = None;
        for ghost in std::mem::take(&mut self.pending_ghosts) {
            match self.ghost_directory.save_if_best(&ghost) {
                Ok(()) => self.unsaved_records.remove_entry(&RunRecord::Ghost(ghost)),
                Err(error) => {
                    self.pending_ghosts.push(ghost);
                    last_error = Some(error);
                }
            }
        }
        let Some(error) = last_error else { return Ok(()) };
        Err(ErrorNotice::GhostNotSaved(report_write_error(
            &error,
            &self.ghost_directory.get_path(),
        )))
    }

    /// Returns the ghost for `ghost_request`, or `None` if there is no request or its course has no
    /// ghost. Also returns a notice if a file of that course is unreadable.
    pub fn find_ghost(&self) -> (Option<GhostResponse>, Option<ErrorNotice>) {
        let Some(GhostRequest(round, course)) = self.ghost_request else { return (None, None) };
        if let Some(ghost) = self.ghost_override.clone().filter(|ghost| ghost.course == course) {
            return (Some(GhostResponse(round, ghost)), None);
        }
        let CourseGhosts { best_ghost, read_error, .. } = self.ghost_directory.read_course(course);
        let pending_ghosts =
            self.pending_ghosts.iter().filter(|ghost| ghost.course == course).cloned();
        let best_ghost =
            pending_ghosts.chain(best_ghost.map(Arc::new)).max_by_key(|ghost| ghost.points);
        let notice =
            read_error.map(|(path, error)| ErrorNotice::GhostNotRead(format_cause(&error, &path)));
        (best_ghost.map(|ghost| GhostResponse(round, ghost)), notice)
    }

    /// Makes a final attempt to save everything pending, and blocks while the score file is locked.
    /// A record that still fails stays in `unsaved_records`.
    pub fn flush_and_close(mut self) {
        // The player may interrupt the wait for the score file's lock, so that wait comes last.
        let _ = self.save_runs();
        let _ = self.save_ghosts();
        self.score_logs.iter_mut().for_each(|log| log.score_file.lock_policy = LockPolicy::Wait);
        let _ = self.save_runs();
    }
}

/// Prints each record as one line in its file's format, so that it can be pasted into that file.
pub(crate) fn print_unsaved_records(unsaved_records: &PendingList<RunRecord>) {
    let mut records = unsaved_records.get_entries();
    // Scores go last, where a long ghost cannot scroll them out of view.
    records.sort_by_key(|record| matches!(record, RunRecord::Score(_)));
    for record in records {
        log_warning(match record {
            RunRecord::Score(run) => {
                let line = ScoreLine::format_run(create_stored_run(run));
                match run.speed {
                    GameSpeed::Normal => format!("not saved: {line}"),
                    GameSpeed::Slow => {
                        format!("not saved to {}: {line}", get_score_file_name(run.speed))
                    }
                }
            }
            RunRecord::Ghost(ghost) => {
                let text = format_ghost(&ghost).replace('\n', " ");
                format!("not saved to ghosts/{}.ghost: {text}", ghost.course)
            }
        });
    }
}

/// Logs `error`, since at exit there is no window to show it in, and returns the text for a notice.
fn report_write_error(error: &dyn Display, path: &Path) -> String {
    log_warning(format!("cannot write {}: {error}", path.display()));
    format_cause(error, path)
}
