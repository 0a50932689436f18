//! Imports the score files of the two Java games that this one replicates: DinosaurRun, and a
//! textbook's game, which is the origin of Classic.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};
use rules::Mode;

use super::line_reader::{RawLine, for_each_line};
use super::score_line::parse_points;
use super::text_file::FileSizeLimit;
use super::{LineError, ScoreFile, ScoreLine};
use crate::model::StoredRun;

const SIZE_LIMIT: FileSizeLimit = FileSizeLimit { mib: 64 };

#[derive(Debug)]
pub(crate) struct ImportSummary {
    /// Every run in the source file, in file order.
    pub runs: Vec<StoredRun>,
    /// How many of `runs` were not stored already.
    pub added_count: usize,
}

/// Appends to `score_file` each run in `source_path` that it lacks. `default_mode` applies to
/// DinosaurRun's lines, which have no mode. Blocks on a lock as `score_file.lock_policy` specifies.
///
/// Fails without appending if the source is unreadable, exceeds 64 MiB or has an invalid line, or
/// as [`ScoreFile::merge_runs`] does.
pub(crate) fn import_score_file(
    source_path: &Path,
    default_mode: Mode,
    score_file: &ScoreFile,
) -> Result<ImportSummary> {
    let runs = read_legacy_runs(source_path, default_mode);
    let runs = runs.with_context(|| format!("cannot import {}", source_path.display()))?;
    let added_count = score_file
        .merge_runs(&runs)
        .with_context(|| format!("cannot append to {}", score_file.path.display()))?;
    Ok(ImportSummary { runs, added_count })
}

fn read_legacy_runs(source_path: &Path, default_mode: Mode) -> Result<Vec<StoredRun>> {
    let (mut runs, mut is_textbook, mut first_error) = (Vec::new(), None, None);
    for_each_line(&SIZE_LIMIT.read_file(File::open(source_path)?)?[..], |line| {
        let starts_with_digit = line.text.starts_with(|character: char| character.is_ascii_digit());
        let result = match is_textbook.get_or_insert(starts_with_digit) {
            true => parse_textbook_line(line.text).map(|line_runs| runs.extend(line_runs)),
            false => parse_dinosaur_run_line(&line, default_mode).map(|run| runs.push(run)),
        };
        first_error = first_error
            .or(result.err().map(|reason| LineError { line_number: line.line_number, reason }));
    })?;
    first_error.map_or(Ok(runs), |error| Err(error.into()))
}

fn parse_dinosaur_run_line(
    raw_line: &RawLine,
    default_mode: Mode,
) -> Result<StoredRun, &'static str> {
    let line = ScoreLine::parse_text(raw_line.text)?;
    let run = line.into_run(line.mode.unwrap_or(default_mode));
    // A hand-edited line may omit the seconds, but a line that a game wrote always has them.
    if !raw_line.is_terminated
        && ScoreLine::format_run(run).starts_with(&format!("{}:00", raw_line.text))
    {
        return Err("possibly truncated Time, expected seconds or a line terminator");
    }
    Ok(run)
}

/// Parses three scores in any order, such as `430,1240,2410`. A zero is an unused entry.
fn parse_textbook_line(line: &str) -> Result<Vec<StoredRun>, &'static str> {
    let scores: Vec<_> = line.split(',').map(str::trim).collect();
    if scores.len() != 3 {
        return Err("expected three scores separated by commas, such as 430,1240,2410");
    }
    let scores: Vec<u64> = scores.into_iter().map(parse_points).collect::<Result<_, _>>()?;
    let create_run = |points| StoredRun::from_points(Mode::Classic, points);
    Ok(scores.into_iter().filter(|&points| points > 0).map(create_run).collect())
}
