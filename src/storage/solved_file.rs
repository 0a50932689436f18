//! `solved-labs.txt`: the names of the solved labs, one per line.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use encoding_rs::UTF_8;

use super::text_file::{FileSizeLimit, encode_text, strip_comment};

pub(super) const FILE_NAME: &str = "solved-labs.txt";
const SIZE_LIMIT: FileSizeLimit = FileSizeLimit { mib: 1 };

/// The `solved-labs.txt` of a data directory.
pub struct SolvedLabsFile {
    /// The file need not exist yet.
    pub path: PathBuf,
}

impl SolvedLabsFile {
    /// Does no I/O. The first append creates the directory and the file.
    pub fn from_data_directory(data_directory: &Path) -> Self {
        Self { path: data_directory.join(FILE_NAME) }
    }

    /// Returns the names in file order and in lower case, or an empty vector if the file does not exist. Fails
    /// on an I/O error, or if the file exceeds 1 MiB.
    pub fn load_lab_names(&self) -> io::Result<Vec<String>> {
        let text = UTF_8.decode(&SIZE_LIMIT.read_if_present(&self.path)?).0.to_lowercase();
        let names = text.split(['\n', '\r']).map(|line| strip_comment(line).trim());
        Ok(names.filter(|name| !name.is_empty()).map(String::from).collect())
    }

    /// Appends `lab_name` in the file's encoding, which preserves the names that other processes or
    /// versions wrote. Fails on an I/O error, or if the file exceeds 1 MiB.
    pub fn append_lab_name(&self, lab_name: &str) -> io::Result<()> {
        let bytes = SIZE_LIMIT.read_if_present(&self.path)?;
        let (text, encoding, _) = UTF_8.decode(&bytes);
        let separator = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        fs::create_dir_all(self.path.parent().expect("path has a parent directory"))?;
        let mut file = File::options().append(true).create(true).open(&self.path)?;
        file.write_all(&encode_text(&format!("{separator}{lab_name}\n"), encoding))
    }
}
