//! A Rust file that a user has handed in.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

const MAX_SOURCE_BYTES: u64 = 1 << 20;

/// The text of a Rust file.
#[derive(Clone, PartialEq)]
pub struct SourceFile {
    /// The path that diagnostics and reports show. `None` shows only the name of its module.
    pub path: Option<PathBuf>,
    /// The file's contents, with line feeds and no byte order mark.
    pub text: String,
}

impl SourceFile {
    /// Reads the file at `path`, which may be UTF-16. Fails if it is larger than 1 MiB.
    pub fn read(path: &Path) -> Result<Self> {
        let read_bytes = || {
            let metadata = std::fs::metadata(path)?;
            ensure!(metadata.is_file(), "it is not a regular file");
            ensure!(
                metadata.len() <= MAX_SOURCE_BYTES,
                "it has {} bytes, expected at most {MAX_SOURCE_BYTES}",
                metadata.len()
            );
            Ok(std::fs::read(path)?)
        };
        let bytes = read_bytes().with_context(|| format!("cannot read {}", path.display()))?;
        let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n");
        Ok(Self { path: Some(path.into()), text })
    }

    /// Says why the file has state that would outlive an execution unnoticed, if it has any.
    pub(crate) fn find_unsupported_static(&self) -> Option<&'static str> {
        let is_separator =
            |character: char| !character.is_alphanumeric() && !"_'\"".contains(character);
        let code = self.text.lines().filter_map(|line| line.split("//").next());
        let tokens: Vec<_> = code
            .flat_map(|line| line.split(is_separator))
            .filter(|token| !token.is_empty())
            .collect();
        let has_tokens =
            |expected: &[&str]| tokens.windows(expected.len()).any(|window| window == expected);
        let has_shared_cell =
            has_tokens(&["Sync", "for"]) && (has_tokens(&["Cell"]) || has_tokens(&["RefCell"]));
        if has_tokens(&["static", "mut"]) {
            Some(
                "the checker cannot see or reset a `static mut`: use an atomic, a lock or an `UnsafeCell`",
            )
        } else {
            (has_shared_cell && has_tokens(&["static"]) && !has_tokens(&["thread_local"]))
                .then_some("the checker cannot see or reset a `Cell` that a static may share: use an `UnsafeCell`")
        }
    }
}
