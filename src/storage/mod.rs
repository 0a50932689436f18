//! File I/O for scores, settings, ghosts, solved labs, traces and screenshots.

mod atomic_file;
mod crash_marker;
mod data_directory;
mod ghost_directory;
mod ghost_file;
mod import;
mod leaderboard_builder;
mod line_reader;
mod output_file;
mod progress_builder;
mod score_file;
mod score_line;
mod score_log;
mod settings_file;
mod settings_parser;
mod settings_syntax;
mod solved_file;
mod store;
mod text_file;
mod timestamp;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

pub(crate) use crash_marker::CrashMarker;
pub(crate) use data_directory::{find_conflicting_path, get_default_data_directory};
pub use ghost_directory::GhostDirectory;
pub(crate) use ghost_file::read_ghost;
pub use ghost_file::{format_ghost, parse_ghost};
pub(crate) use import::{ImportSummary, import_score_file};
pub(crate) use line_reader::LineError;
pub use output_file::OutputFile;
pub(crate) use score_file::LockPolicy;
pub use score_file::{LineErrors, ScoreFile};
pub use score_line::ScoreLine;
pub use settings_file::SettingsFile;
pub use settings_parser::parse_settings;
pub use solved_file::SolvedLabsFile;
pub use store::Store;
pub(crate) use store::print_unsaved_records;
pub(crate) use timestamp::get_current_date;

/// Opens `path` for reading. Returns `None` if it, or one of its directories, does not exist.
fn open_if_present(path: &Path) -> io::Result<Option<File>> {
    match File::open(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        result => result.map(Some),
    }
}

/// Puts `path` last, because the screen may truncate the line.
fn format_cause(error: &dyn Display, path: &Path) -> String {
    format!("{error}: {}", path.display())
}
