//! An output path that is validated early and written atomically.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{self, Path, PathBuf};

use anyhow::Context;
use runtime::telemetry::{Registry, write_trace};
use same_file::{Handle, is_same_file};

use super::atomic_file::{create_temporary_file, replace_file};

/// A destination that [`OutputFile::prepare_path`] has found to be writable.
pub enum OutputFile {
    /// An absolute path with symbolic links resolved, so that a write keeps a link intact and
    /// preserves its target's mode.
    File(PathBuf),
    /// A pipe, a device such as `/dev/null`, or redirected stdout or stderr. It is written
    /// directly, since it cannot be replaced.
    Stream(File),
}

impl OutputFile {
    /// Checks that `path` can be written, without creating or modifying it. Fails if it is a
    /// directory or read-only, or if its directory is missing or read-only. If `path` is a FIFO,
    /// blocks until it has a reader.
    pub fn prepare_path(path: &Path) -> io::Result<Self> {
        match File::options().write(true).open(path) {
            Ok(stream) if !stream.metadata()?.is_file() => return Ok(Self::Stream(stream)),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            Err(error) if path.to_string_lossy().ends_with(path::is_separator) => {
                return Err(error);
            }
            Err(_) => {}
            Ok(file) => {
                // With stdout redirected, `/dev/stdout` resolves to a regular file, which must be
                // written in place.
                let handle = Handle::from_file(file)?;
                let mut standard_streams =
                    [Handle::stdout(), Handle::stderr()].into_iter().flatten();
                if let Some(stream) = standard_streams.find(|stream| *stream == handle) {
                    return Ok(Self::Stream(stream.as_file().try_clone()?));
                }
            }
        }
        let path = resolve_path(path)?;
        create_temporary_file(&path)?;
        Ok(Self::File(path))
    }

    /// Whether this is the file at `other_path`, which need not exist yet. False for a stream.
    pub fn is_at_path(&self, other_path: &Path) -> bool {
        let (Self::File(path), Ok(other_path)) = (self, resolve_path(other_path)) else {
            return false;
        };
        let is_same = |left: &Path, right: &Path| is_same_file(left, right).unwrap_or(false);
        // File names are case-insensitive on Windows and macOS.
        let fold_name = |path: &Path| path.file_name().map(|name| name.to_ascii_lowercase());
        (other_path.is_file() && is_same(path, &other_path))
            || (fold_name(path) == fold_name(&other_path)
                && is_same(&path.with_file_name(""), &other_path.with_file_name("")))
    }

    /// Whether this file is directly inside `directory`.
    pub fn is_in_directory(&self, directory: &Path) -> bool {
        let Self::File(path) = self else { return false };
        path.file_name().is_some_and(|name| self.is_at_path(&directory.join(name)))
    }

    /// Writes the events in `registry` as Trace Event JSON. Fails on an I/O error.
    pub fn write_trace(self, registry: &Registry) -> anyhow::Result<()> {
        self.write_content(|writer| write_trace(registry, writer)).context("cannot write the trace")
    }

    /// Calls `serialize` with a buffered writer, and returns its error or any I/O error. A file is
    /// replaced atomically, so after a failure it has either its old or its new content.
    pub fn write_content(
        self,
        serialize: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let write_buffered = |file: &File| {
            let mut writer = BufWriter::new(file);
            serialize(&mut writer).and_then(|()| writer.flush())
        };
        match self {
            Self::Stream(stream) => write_buffered(&stream),
            Self::File(path) => replace_file(&path, write_buffered),
        }
    }
}

/// Like `fs::canonicalize`, but the last component of `path`, or its link target, need not exist.
fn resolve_path(path: &Path) -> io::Result<PathBuf> {
    match fs::canonicalize(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let path = path::absolute(path)?;
            let (Some(directory), Some(name)) = (path.parent(), path.file_name()) else {
                return Err(error);
            };
            match fs::read_link(&path) {
                Ok(target) => resolve_path(&directory.join(target)),
                Err(_) => Ok(fs::canonicalize(directory)?.join(name)),
            }
        }
        result => result,
    }
}
