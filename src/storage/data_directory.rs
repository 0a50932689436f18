//! The data directory: its default location, the paths in it that the game owns, and its lock.

use std::fs::{self, File};
use std::io;
use std::path::{self, Path, PathBuf};

use anyhow::Context;
use etcetera::BaseStrategy;
use rules::GameSpeed;

use super::{OutputFile, crash_marker, ghost_directory, settings_file, solved_file};
use crate::model::get_score_file_name;

const LOCK_FILE_NAME: &str = ".lock";

/// Returns this game's subdirectory of the platform's data directory, which may not exist yet.
/// Fails if there is no home directory.
pub(crate) fn get_default_data_directory() -> anyhow::Result<PathBuf> {
    let strategy = etcetera::base_strategy::choose_native_strategy();
    let strategy = strategy.context("no home directory found, expected --data-dir DIR")?;
    Ok(strategy.data_dir().join(env!("CARGO_PKG_NAME")))
}

/// Returns the path that `output_file` conflicts with, among those that a game using
/// `data_directory` owns, or `None` if there is no conflict. An owned path need not exist yet.
pub(crate) fn find_conflicting_path(
    data_directory: &Path,
    output_file: &OutputFile,
) -> Option<PathBuf> {
    let data_directory = path::absolute(data_directory).ok()?;
    let ghost_directory = data_directory.join(ghost_directory::DIRECTORY_NAME);
    if output_file.is_in_directory(&ghost_directory) {
        return Some(ghost_directory);
    }
    let file_names = [
        get_score_file_name(GameSpeed::Normal),
        get_score_file_name(GameSpeed::Slow),
        settings_file::FILE_NAME,
        solved_file::FILE_NAME,
        crash_marker::FILE_NAME,
        LOCK_FILE_NAME,
    ];
    // A ghost file can be a link to a file in another directory.
    let ghost_entries = fs::read_dir(&ghost_directory).into_iter().flatten().flatten();
    // A file at one of these paths would prevent the game from creating its directories.
    let directories = ghost_directory.ancestors().map(Path::to_owned);
    (file_names.iter().map(|name| data_directory.join(name)))
        .chain(directories)
        .chain(ghost_entries.map(|entry| entry.path()))
        .find(|path| output_file.is_at_path(path))
}

/// Creates `data_directory`, and blocks until no other process is in a read-modify-write of a file
/// in it. Dropping the result releases the lock.
///
/// Returns `None` if it cannot be locked, as on some network file systems. The caller then saves
/// without the lock.
pub(super) fn lock_data_directory(data_directory: &Path) -> io::Result<Option<File>> {
    fs::create_dir_all(data_directory)?;
    let file = File::create(data_directory.join(LOCK_FILE_NAME)).ok();
    Ok(file.filter(|file| file.lock().is_ok()))
}
