//! `ghosts/`: the best run on each course. No file in it is ever deleted.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, ensure};
use rules::{CourseCode, Ghost};

use super::data_directory::lock_data_directory;
use super::{OutputFile, format_ghost, read_ghost};

pub(super) const DIRECTORY_NAME: &str = "ghosts";

/// An unreadable file is never replaced, so its course's ghosts are saved in the next file.
const MAX_FILES_PER_COURSE: usize = 9;

/// The `ghosts` subdirectory of a data directory.
pub struct GhostDirectory {
    data_directory: PathBuf,
}

/// The result of reading every file of one course.
#[derive(Debug, Default)]
pub struct CourseGhosts {
    /// The readable ghost with the most points.
    pub best_ghost: Option<Ghost>,
    /// The first file that exists and cannot be read, and the cause.
    pub read_error: Option<(PathBuf, Error)>,
    /// The first file that is readable or absent.
    writable_path: Option<PathBuf>,
}

impl GhostDirectory {
    /// Does no I/O. The first save creates the directory.
    pub fn from_data_directory(data_directory: &Path) -> Self {
        Self { data_directory: data_directory.to_owned() }
    }

    /// Returns the path of `ghosts` itself, which may not exist yet.
    pub fn get_path(&self) -> PathBuf {
        self.data_directory.join(DIRECTORY_NAME)
    }

    /// Reads `J1.ghost`, `J1.2.ghost` and so on, where `course` is `J1`.
    pub fn read_course(&self, course: CourseCode) -> CourseGhosts {
        let mut ghosts = CourseGhosts::default();
        for file_number in 1..=MAX_FILES_PER_COURSE {
            let path = self.get_path().join(match file_number {
                1 => format!("{course}.ghost"),
                _ => format!("{course}.{file_number}.ghost"),
            });
            match read_course_file(&path, course) {
                Ok(ghost) => {
                    ghosts.best_ghost =
                        ghosts.best_ghost.into_iter().chain(ghost).max_by_key(|ghost| ghost.points);
                    ghosts.writable_path.get_or_insert(path);
                }
                Err(error) => _ = ghosts.read_error.get_or_insert((path, error)),
            }
        }
        ghosts
    }

    /// Saves `ghost` if it has more points than its course's best. Blocks while another process
    /// holds the data directory's lock. Fails on an I/O error, or if every file of the course is
    /// unreadable.
    pub fn save_if_best(&self, ghost: &Ghost) -> Result<()> {
        let _lock = lock_data_directory(&self.data_directory)?;
        let CourseGhosts { best_ghost, writable_path, .. } = self.read_course(ghost.course);
        if best_ghost.is_some_and(|best_ghost| best_ghost.points >= ghost.points) {
            return Ok(());
        }
        let path = writable_path.with_context(|| {
            format!("all {MAX_FILES_PER_COURSE} files of course {} are unreadable", ghost.course)
        })?;
        fs::create_dir_all(self.get_path())?;
        Ok(OutputFile::prepare_path(&path)?
            .write_content(|writer| writer.write_all(format_ghost(ghost).as_bytes()))?)
    }
}

/// Returns `None` if `path` does not exist.
fn read_course_file(path: &Path, course: CourseCode) -> Result<Option<Ghost>> {
    let Some(ghost) = path.exists().then(|| read_ghost(path)).transpose()? else { return Ok(None) };
    ensure!(ghost.course == course, "ghost file has course {}, expected {course}", ghost.course);
    Ok(Some(ghost))
}
