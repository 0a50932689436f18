//! What `cargo exercise` remembers between runs: the solutions that passed, and the hints shown.
//!
//! It is only a cache. Deleting it costs one more check of each exercise.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::{Exercise, SourceFile};

/// A directory with an empty file for each thing that is remembered.
pub struct Progress(PathBuf);

impl Progress {
    /// Opens the cache that is beside the running command, inside cargo's target directory.
    pub fn open() -> Result<Self> {
        let directory = std::env::current_exe()?.with_file_name("exercise-progress");
        std::fs::create_dir_all(&directory)
            .with_context(|| format!("cannot create {}", directory.display()))?;
        Ok(Self(directory))
    }

    fn compute_path(&self, key: impl Hash) -> PathBuf {
        let mut hasher = DefaultHasher::new();
        key.hash(&mut hasher);
        self.0.join(format!("{:016x}", hasher.finish()))
    }

    /// Returns whether exactly this text has passed exactly this check.
    pub fn has_passed(&self, exercise: &Exercise, solution: &SourceFile) -> bool {
        self.compute_path(exercise.list_texts(solution)).exists()
    }

    /// Records that `solution` has passed.
    pub fn record_pass(&self, exercise: &Exercise, solution: &SourceFile) -> Result<()> {
        Ok(std::fs::write(self.compute_path(exercise.list_texts(solution)), "")?)
    }

    /// Returns the hints shown so far for the file at `path`, and one more if there is any.
    pub fn reveal_hint<'a>(&self, exercise: &'a Exercise, path: &Path) -> Result<&'a [String]> {
        let shown_count = (0..exercise.hints.len())
            .take_while(|index| self.compute_path((path, index)).exists())
            .count();
        std::fs::write(self.compute_path((path, shown_count)), "")?;
        Ok(&exercise.hints[..exercise.hints.len().min(shown_count + 1)])
    }
}
