//! Finds a student's file for each exercise, in a directory as they handed it in.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::{Exercise, SourceFile};

/// What a copy of the repository or an archive has beside a student's own work.
const IGNORED_DIRECTORIES: [&str; 3] = ["checks", "target", "__MACOSX"];
const MAX_DEPTH: usize = 8;

/// Returns false if `entry` is hidden, as `.git` and macOS's `._mutex.rs` are, or is no one's work.
fn is_kept(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.depth() == 0 || !name.starts_with('.') && !IGNORED_DIRECTORIES.contains(&&*name)
}

/// Returns the solution to each of `exercises` under `directory`, if there is one. An error says
/// why a file cannot be graded.
pub(crate) fn find_solutions(
    directory: &Path,
    exercises: &[Exercise],
) -> Vec<Result<Option<SourceFile>, String>> {
    let entries = WalkDir::new(directory)
        .max_depth(MAX_DEPTH)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_kept);
    let is_rust_file =
        |path: &PathBuf| path.to_string_lossy().to_lowercase().trim_suffix(".txt").ends_with(".rs");
    let mut paths: Vec<_> =
        entries.flatten().map(DirEntry::into_path).filter(is_rust_file).collect();
    // In a copy of the repository, the answers and the game's own files have some of the same names.
    let homework_directory = paths
        .iter()
        .filter_map(|path| path.parent())
        .find(|parent| parent.join("checks/hints.txt").is_file())
        .map(PathBuf::from);
    paths.retain(|path| {
        homework_directory.as_ref().is_none_or(|homework| path.parent() == Some(homework))
    });

    let format_path =
        |path: &PathBuf| path.strip_prefix(directory).unwrap_or(path).display().to_string();
    let find_solution = |exercise: &Exercise| {
        let is_candidate = |path: &&PathBuf| {
            Exercise::find_by_path(exercises, path).is_some_and(|found| found.name == exercise.name)
        };
        let candidates: Vec<_> = paths.iter().filter(is_candidate).collect();
        let read_file = |path: &&PathBuf| {
            let describe_error = |error: anyhow::Error| {
                format!("cannot read {}: {}", format_path(path), error.root_cause())
            };
            let file = SourceFile::read(path).map_err(describe_error)?;
            Ok(SourceFile { path: None, ..file })
        };
        let mut files = candidates.iter().map(read_file).collect::<Result<Vec<_>, String>>()?;
        files.dedup();
        if files.len() > 1 {
            let names = candidates.into_iter().map(format_path).collect::<Vec<_>>().join(", ");
            return Err(format!("ambiguous: these files differ, so none was graded: {names}"));
        }
        Ok(files.pop())
    };
    exercises.iter().map(find_solution).collect()
}
