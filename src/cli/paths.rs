//! Resolves the data directory, and validates the output paths that options specify.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::storage::{OutputFile, find_conflicting_path, get_default_data_directory};

pub(crate) struct PathResolver {
    /// The value of `--data-dir`.
    pub data_directory_override: Option<PathBuf>,
}

impl PathResolver {
    /// Returns `--data-dir` or the platform's default, which need not exist yet. Fails if that path
    /// is a file, or if the default is needed and there is no home directory.
    pub(crate) fn resolve_data_directory(&self) -> Result<PathBuf> {
        let (label, directory) = match &self.data_directory_override {
            Some(directory) => ("--data-dir", directory.clone()),
            None => ("data directory", get_default_data_directory()?),
        };
        ensure!(
            !directory.is_file(),
            "{label} {}: is a file, expected a directory",
            directory.display()
        );
        Ok(directory)
    }

    /// Validates `path`, the value of `option`, such as `--trace`. Call it before the run starts,
    /// so that an invalid path fails early. Returns `None` if `path` is `None`.
    ///
    /// Fails if `path` is not writable, or if the game owns it in either the overridden or the
    /// default data directory.
    pub(crate) fn prepare_output_file(
        &self,
        option: &str,
        path: Option<&Path>,
    ) -> Result<Option<OutputFile>> {
        let Some(path) = path else { return Ok(None) };
        let argument = format!("{option} {}", path.display());
        let output_file = OutputFile::prepare_path(path)
            .with_context(|| format!("{argument}: expected a writable file path"))?;
        let mut directories =
            self.data_directory_override.iter().cloned().chain(get_default_data_directory());
        if let Some(owned_path) =
            directories.find_map(|directory| find_conflicting_path(&directory, &output_file))
        {
            bail!(
                "{argument}: {} is reserved for game data, expected another path",
                owned_path.display()
            );
        }
        Ok(Some(output_file))
    }
}
