//! `settings.toml`. The player may edit it, so a save rewrites only the values that changed.

use std::io;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, WINDOWS_1252};
use toml::Table;

use super::data_directory::lock_data_directory;
use super::settings_syntax::replace_value;
use super::text_file::{FileSizeLimit, encode_text};
use super::{OutputFile, parse_settings};
use crate::model::Settings;

pub(super) const FILE_NAME: &str = "settings.toml";
const SIZE_LIMIT: FileSizeLimit = FileSizeLimit { mib: 1 };

/// The `settings.toml` of a data directory.
#[derive(Clone, Debug)]
pub struct SettingsFile {
    /// The file need not exist yet.
    pub path: PathBuf,
    /// The game's settings at the last load or save. The file may have been edited since.
    baseline: Settings,
}

impl SettingsFile {
    /// Does no I/O. The baseline is the default settings until the first load or save.
    pub fn from_data_directory(data_directory: &Path) -> Self {
        Self { path: data_directory.join(FILE_NAME), baseline: Settings::default() }
    }

    /// Returns the settings and error messages of [`parse_settings`]. Each message fits one line of
    /// the screen. A missing file gives the defaults, and an unreadable one also gives an error.
    pub fn load_settings(&mut self) -> (Settings, Vec<String>) {
        let (settings, errors) = match SIZE_LIMIT.read_if_present(&self.path) {
            Ok(bytes) => parse_settings(&bytes),
            Err(error) => (Settings::default(), vec![format!("{FILE_NAME}: {error}")]),
        };
        self.baseline = settings;
        (settings, errors)
    }

    /// Rewrites each value of `settings` that differs from the last load or save, and replaces the
    /// file atomically. Blocks while another process holds the data directory's lock. Fails on an
    /// I/O error, or if the file exceeds 1 MiB.
    pub fn save_settings(&mut self, settings: Settings) -> io::Result<()> {
        if settings == self.baseline {
            return Ok(());
        }
        let _lock = lock_data_directory(self.path.parent().expect("path has a parent directory"))?;
        let bytes = SIZE_LIMIT.read_if_present(&self.path)?;
        // Every byte round-trips through Windows-1252, so a comment in any encoding is preserved.
        let encoding = Encoding::for_bom(&bytes).map_or(WINDOWS_1252, |(encoding, _)| encoding);
        let mut text = encoding.decode_without_bom_handling(&bytes).0.into_owned();
        let baseline_table = convert_to_table(self.baseline);
        for (key, value) in convert_to_table(settings) {
            if baseline_table.get(&key) != Some(&value) {
                let mut value = value.to_string();
                if encoding == WINDOWS_1252 {
                    // So that `encode_text` writes the name of a key such as Ö in UTF-8.
                    value = encoding.decode_without_bom_handling(value.as_bytes()).0.into_owned();
                }
                text = replace_value(&text, &key, &value);
            }
        }
        OutputFile::prepare_path(&self.path)?
            .write_content(|writer| writer.write_all(&encode_text(&text, encoding)))?;
        self.baseline = settings;
        Ok(())
    }
}

fn convert_to_table(settings: Settings) -> Table {
    Table::try_from(settings).expect("every setting serializes to TOML")
}
