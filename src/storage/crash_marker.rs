//! `gpu-crashed.txt`: exists while the GPU is being opened, so it outlives a crash in the driver.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

pub(super) const FILE_NAME: &str = "gpu-crashed.txt";
const FILE_CONTENT: &str = "dino-run crashed while it opened the GPU, so it draws in software.\n\
    Delete this file to try the GPU again.\n";

/// Dropping it deletes the file. A signal such as SIGSEGV runs no destructor, so the file remains.
pub(crate) struct CrashMarker {
    path: PathBuf,
    /// The lock lets a process that starts concurrently detect that this one is still running.
    _locked_file: File,
}

impl CrashMarker {
    /// Creates and locks the file. Returns `None` if `data_directory` is not writable, which is not
    /// a fatal error.
    pub(crate) fn try_create(data_directory: &Path) -> Option<Self> {
        let path = data_directory.join(FILE_NAME);
        fs::create_dir_all(data_directory).ok()?;
        let mut file = File::create(&path).ok()?;
        let _ = file.write_all(FILE_CONTENT.as_bytes());
        let _ = file.try_lock();
        Some(Self { path, _locked_file: file })
    }

    /// Returns the path of the marker in `data_directory`, if an exited process left one.
    pub(crate) fn find_stale(data_directory: &Path) -> Option<PathBuf> {
        let path = data_directory.join(FILE_NAME);
        let lock_result = File::open(&path).ok()?.try_lock_shared();
        (!matches!(lock_result, Err(TryLockError::WouldBlock))).then_some(path)
    }
}

impl Drop for CrashMarker {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
