//! Replaces a file atomically, and removes the temporary files of interrupted replacements.
//!
//! A writer holds a lock on its temporary file. The OS releases the lock even on `kill -9`, so a
//! temporary file that is not locked is stale.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

use tempfile::{Builder, NamedTempFile};

const TEMPORARY_PREFIX: &str = ".dino-run-";
const TEMPORARY_SUFFIX: &str = ".tmp";

/// Calls `write_content` on a temporary file, and renames that over `path`, which must be absolute
/// and not a symbolic link. After any failure, `path` has either its old or its new content.
pub(super) fn replace_file(
    path: &Path,
    write_content: impl FnOnce(&File) -> io::Result<()>,
) -> io::Result<()> {
    let temporary_file = create_temporary_file(path)?;
    if let Ok(metadata) = path.metadata() {
        // Best effort: only root can change an owner, and some file systems have no modes.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(temporary_file.as_file(), Some(metadata.uid()), Some(metadata.gid()));
        }
        let _ = temporary_file.as_file().set_permissions(metadata.permissions());
    }
    write_content(temporary_file.as_file())?;
    temporary_file.as_file().sync_all()?;
    // Unlike `persist`, this succeeds on Windows while another process has `path` open.
    fs::rename(temporary_file.path(), path)?;
    sync_parent_directory(path);
    Ok(())
}

/// Creates a locked file in the directory of `path`. Dropping it deletes it.
pub(super) fn create_temporary_file(path: &Path) -> io::Result<NamedTempFile> {
    let directory = path.parent().ok_or(ErrorKind::IsADirectory)?;
    remove_stale_files(directory);
    Builder::new().prefix(TEMPORARY_PREFIX).suffix(TEMPORARY_SUFFIX).make_in(directory, |path| {
        let file = File::create_new(path)?;
        let _ = file.lock();
        // Another process may have removed it before it was locked. On `AlreadyExists`, tempfile
        // retries with a new name.
        if path.exists() { Ok(file) } else { Err(ErrorKind::AlreadyExists.into()) }
    })
}

/// Removes each temporary file in `directory` whose writer has exited.
pub(super) fn remove_stale_files(directory: &Path) {
    for entry in fs::read_dir(directory).into_iter().flatten().flatten() {
        if let Some(name) = entry.file_name().to_str()
            && name.starts_with(TEMPORARY_PREFIX)
            && name.ends_with(TEMPORARY_SUFFIX)
            && let Ok(file) = File::options().write(true).open(entry.path())
            && is_stale(&file)
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Locks `file` if it can. On a file system with no locks, only its age shows that it is stale.
fn is_stale(file: &File) -> bool {
    match file.try_lock() {
        Err(TryLockError::Error(_)) => {
            let age =
                file.metadata().and_then(|metadata| metadata.modified()).map(|time| time.elapsed());
            matches!(age, Ok(Ok(age)) if age > Duration::from_hours(1))
        }
        result => result.is_ok(),
    }
}

/// Syncs the directory entry of `path`, without which a new or renamed file may not survive a power
/// failure. It ignores errors, and does nothing except on Unix.
pub(super) fn sync_parent_directory(path: &Path) {
    if cfg!(unix)
        && let Some(directory) = path.parent()
    {
        let _ = File::open(directory).and_then(|directory| directory.sync_all());
    }
}
