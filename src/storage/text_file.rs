//! Size limits, encodings and comments, which all the text files have in common.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

#[derive(Clone, Copy)]
pub(super) struct FileSizeLimit {
    /// The maximum size, inclusive, in MiB.
    pub mib: u64,
}

impl FileSizeLimit {
    /// Returns an error if `byte_count` exceeds the limit.
    pub(crate) fn check_size(self, byte_count: u64) -> io::Result<()> {
        if byte_count > self.mib << 20 {
            return Err(io::Error::other(format!("exceeds the size limit of {} MiB", self.mib)));
        }
        Ok(())
    }

    /// Like [`Self::read_file`], but returns no bytes if `path` does not exist.
    pub(crate) fn read_if_present(self, path: &Path) -> io::Result<Vec<u8>> {
        super::open_if_present(path)?.map_or(Ok(Vec::new()), |file| self.read_file(file))
    }

    /// Reads `file` to its end. Fails on an I/O error, or if its size exceeds the limit.
    pub(crate) fn read_file(self, file: File) -> io::Result<Vec<u8>> {
        self.check_size(file.metadata()?.len())?;
        // A pipe has no length in its metadata, so the read is bounded too.
        let mut bytes = Vec::new();
        file.take((self.mib << 20) + 1).read_to_end(&mut bytes)?;
        self.check_size(bytes.len() as u64)?;
        Ok(bytes)
    }
}

/// Encodes `text` with no byte order mark. encoding_rs decodes UTF-16, which Notepad can save, but
/// does not encode it.
pub(super) fn encode_text(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        encoding.encode(text).0.into_owned()
    }
}

/// Returns `line` up to its first `#`, which starts a comment in every file format.
pub(super) fn strip_comment(line: &str) -> &str {
    line.split_once('#').map_or(line, |(content, _comment)| content)
}
