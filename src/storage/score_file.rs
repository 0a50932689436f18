//! `score.txt`, and `slow-score.txt`, which has the same format. Each is append-only, so no failure
//! here can destroy a stored run.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};
use rules::GameSpeed;
use runtime::log_warning;
use same_file::Handle;

use super::atomic_file::sync_parent_directory;
use super::line_reader::for_each_line;
use super::text_file::{FileSizeLimit, encode_text};
use super::{LineError, ScoreLine, open_if_present};
use crate::model::{StoredRun, get_score_file_name};

/// About 1.4 million runs. A larger file is still appended to, but is not read.
const SIZE_LIMIT: FileSizeLimit = FileSizeLimit { mib: 128 };

/// A score file of a data directory. Reads take a shared lock, and appends an exclusive one.
#[derive(Clone, Debug)]
pub struct ScoreFile {
    /// The file need not exist yet.
    pub path: PathBuf,
    /// Applies to every read and append.
    pub lock_policy: LockPolicy,
}

/// What to do while another process holds the file's lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LockPolicy {
    /// Log a warning, and block until the lock is released.
    Wait,
    /// Fail with [`io::ErrorKind::WouldBlock`].
    Fail,
}

/// The invalid lines that one read found.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct LineErrors {
    /// Includes those that are not in `first_errors`.
    pub count: usize,
    /// At most 5, because a corrupt file could have millions.
    pub first_errors: Vec<LineError>,
}

impl ScoreFile {
    /// Returns the file for the runs of `speed`, with `LockPolicy::Wait`. Does no I/O.
    pub fn from_speed(data_directory: &Path, speed: GameSpeed) -> Self {
        Self {
            path: data_directory.join(get_score_file_name(speed)),
            lock_policy: LockPolicy::Wait,
        }
    }

    /// Calls `handle_run` on each run, oldest first, and returns the invalid lines. A missing file
    /// has no runs. Fails on an I/O error, or if the file exceeds 128 MiB.
    pub fn read_runs(&self, handle_run: impl FnMut(StoredRun)) -> io::Result<LineErrors> {
        let Some(file) = open_if_present(&self.path)? else { return Ok(LineErrors::default()) };
        // During another process's append, a read fails on Windows and may be partial elsewhere.
        self.acquire_lock(file.try_lock_shared(), || file.lock_shared())?;
        let line_errors = scan_runs(&file, handle_run);
        release_lock(&file);
        line_errors
    }

    /// Logs a warning for each of `first_errors`, and one with the count of the remaining lines.
    pub fn report_line_errors(&self, LineErrors { count, first_errors }: &LineErrors) {
        let path = self.path.display();
        for error in first_errors {
            log_warning(format!("{path}: {error}; the line is unchanged"));
        }
        if *count > first_errors.len() {
            log_warning(format!("{path}: {} more lines are invalid", count - first_errors.len()));
        }
    }

    /// Appends `runs`, creating the file if necessary, and blocks until they are synced to the
    /// disk. After an I/O error, some of them may have been written.
    pub fn append_runs(&self, runs: &[StoredRun]) -> io::Result<()> {
        let mut file = self.open_for_append()?;
        let bytes = encode_runs(&mut file, runs)?;
        self.write_and_sync(&mut file, &bytes)
    }

    /// Like [`Self::append_runs`], but skips those of `runs` that a failed, partial append already
    /// wrote. If the file is too large to read, it skips none.
    pub fn retry_append(&self, runs: &[StoredRun]) -> io::Result<()> {
        let mut file = self.open_for_append()?;
        let is_readable = SIZE_LIMIT.check_size(file.metadata()?.len()).is_ok();
        let missing_runs =
            if is_readable { find_missing_runs(&file, runs)? } else { runs.to_vec() };
        let bytes = encode_runs(&mut file, &missing_runs)?;
        self.write_and_sync(&mut file, &bytes)
    }

    /// Appends those of `runs` that the file lacks, and returns their count. Fails on an I/O error,
    /// or, without writing, if the file would exceed 128 MiB.
    pub fn merge_runs(&self, runs: &[StoredRun]) -> io::Result<usize> {
        let mut file = self.open_for_append()?;
        let missing_runs = find_missing_runs(&file, runs)?;
        if !missing_runs.is_empty() {
            let bytes = encode_runs(&mut file, &missing_runs)?;
            SIZE_LIMIT.check_size(file.metadata()?.len() + bytes.len() as u64)?;
            self.write_and_sync(&mut file, &bytes)?;
        }
        Ok(missing_runs.len())
    }

    fn open_for_append(&self) -> io::Result<File> {
        fs::create_dir_all(self.path.parent().expect("path has a parent directory"))?;
        loop {
            let file = File::options().read(true).append(true).create(true).open(&self.path)?;
            // Another process may be appending. The OS releases its lock even on `kill -9`.
            self.acquire_lock(file.try_lock(), || file.lock())?;
            // The previous lock holder may have renamed a new file over `path`, as editors do.
            if Handle::from_path(&self.path).ok() == Some(Handle::from_file(file.try_clone()?)?) {
                return Ok(file);
            }
        }
    }

    fn acquire_lock(
        &self,
        try_lock_result: Result<(), TryLockError>,
        wait_for_lock: impl FnOnce() -> io::Result<()>,
    ) -> io::Result<()> {
        match try_lock_result {
            Err(TryLockError::WouldBlock) if self.lock_policy == LockPolicy::Wait => {
                log_warning(format!(
                    "waiting for another program to unlock {}",
                    self.path.display()
                ));
                wait_for_lock()
            }
            Err(TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock.into()),
            // A network file system may have no locks (ENOLCK). An append is safe without one.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(()),
        }
    }

    fn write_and_sync(&self, file: &mut File, bytes: &[u8]) -> io::Result<()> {
        let is_new = file.metadata()?.len() == 0;
        file.write_all(bytes)?;
        file.sync_data()?;
        release_lock(file);
        if is_new {
            sync_parent_directory(&self.path);
        }
        Ok(())
    }
}

/// Closing the file releases its lock too, but late on Windows, and on Unix only once a process
/// that was forked meanwhile has called `exec`.
fn release_lock(file: &File) {
    let _ = file.unlock();
}

fn scan_runs(file: &File, mut handle_run: impl FnMut(StoredRun)) -> io::Result<LineErrors> {
    const MISSING_MODE: &str =
        "missing Mode, expected \"| Mode:easy\" or similar (`scores import` can add it)";
    let length = file.metadata()?.len();
    SIZE_LIMIT.check_size(length)?;
    let mut line_errors = LineErrors::default();
    for_each_line(file.take(length), |raw_line| {
        match ScoreLine::parse_text(raw_line.text)
            .and_then(|line| Ok(line.into_run(line.mode.ok_or(MISSING_MODE)?)))
        {
            Ok(run) => handle_run(run),
            Err(reason) => {
                line_errors.count += 1;
                if line_errors.first_errors.len() < 5 {
                    line_errors
                        .first_errors
                        .push(LineError { line_number: raw_line.line_number, reason });
                }
            }
        }
    })?;
    Ok(line_errors)
}

/// Returns the bytes that append `runs` to `file`, in the encoding that its byte order mark gives.
fn encode_runs(file: &mut File, runs: &[StoredRun]) -> io::Result<Vec<u8>> {
    let length = file.metadata()?.len();
    let mut read_two_bytes = |offset| {
        let mut bytes = Vec::new();
        file.seek(SeekFrom::Start(offset))?;
        Read::take(&mut *file, 2).read_to_end(&mut bytes).map(|_| bytes)
    };
    let (first_bytes, last_bytes) = (read_two_bytes(0)?, read_two_bytes(length.saturating_sub(2))?);
    let encoding = Encoding::for_bom(&first_bytes).map_or(UTF_8, |(encoding, _)| encoding);

    // Terminate a truncated last line, so that the new one is not joined to it. In UTF-16, even
    // its last code unit may be truncated.
    let newline = encode_text("\n", encoding);
    let mut bytes = vec![0; (length % newline.len() as u64) as usize];
    if length > 0 && !(bytes.is_empty() && last_bytes.ends_with(&newline)) {
        bytes.extend(newline);
    }
    for &run in runs {
        bytes.extend(encode_text(&(ScoreLine::format_run(run) + "\n"), encoding));
    }
    Ok(bytes)
}

/// Returns those of `runs` that `file` lacks, in their original order. Duplicates count: two equal
/// runs need two equal lines.
fn find_missing_runs(file: &File, runs: &[StoredRun]) -> io::Result<Vec<StoredRun>> {
    let earliest_time = runs.iter().map(|run| run.end_timestamp).min().flatten();
    let mut stored_runs = Vec::new();
    scan_runs(file, |run| stored_runs.extend((run.end_timestamp >= earliest_time).then_some(run)))?;

    // A sort-merge join: with a million runs, cache misses dominate a hash map's time.
    stored_runs.sort_unstable();
    let mut stored_runs = stored_runs.into_iter().peekable();
    let mut sorted_runs: Vec<(StoredRun, usize)> = runs.iter().copied().zip(0..).collect();
    sorted_runs.sort_unstable();
    let mut is_missing = vec![false; runs.len()];
    for (run, index) in sorted_runs {
        while stored_runs.next_if(|&other| other < run).is_some() {}
        is_missing[index] = stored_runs.next_if_eq(&run).is_none();
    }
    Ok(runs
        .iter()
        .zip(is_missing)
        .filter_map(|(&run, is_missing)| is_missing.then_some(run))
        .collect())
}
