//! The time to read, append to and import a score file, by size. It uses a temporary directory,
//! never the data directory.

use std::fmt::Write;
use std::fs;
use std::time::SystemTime;

use anyhow::{Result, anyhow};
use rules::{GameSpeed, Mode, RoundId};
use runtime::PendingList;

use super::{Metric, compute_median, format_millis, measure_time};
use crate::messages::RunRecord;
use crate::model::{RankedRun, StoredRun};
use crate::storage::{ScoreFile, SettingsFile, Store, import_score_file};

/// Measures the median of three repetitions at each file size. Fails on an I/O error.
pub(crate) fn measure_storage() -> Result<Vec<Metric>> {
    let mut metrics = Vec::new();
    for run_count in [100_u64, 100_000, 1_000_000] {
        let mut text = String::new();
        for run_index in 0..run_count {
            let (points, minute, second) =
                (run_index * 7_919 % 1_000_003, run_index / 60 % 60, run_index % 60);
            writeln!(text, "Score:{points} | Time:10.19 21:{minute:02}:{second:02}")?;
        }
        let mut times: [Vec<_>; 4] = Default::default();
        for _ in 0..3 {
            let directory = tempfile::tempdir()?;
            let (source_path, score_file) = (
                directory.path().join("original.txt"),
                ScoreFile::from_speed(directory.path(), GameSpeed::Normal),
            );
            fs::write(&source_path, &text)?;
            let mut store = Store::new(
                directory.path(),
                SettingsFile::from_data_directory(directory.path()),
                PendingList::default(),
            );
            let ((first_result, first_duration), (second_result, second_duration)) = (
                measure_time(|| import_score_file(&source_path, Mode::Easy, &score_file)),
                measure_time(|| import_score_file(&source_path, Mode::Easy, &score_file)),
            );
            let end_time = SystemTime::now();
            store.add_records(vec![RunRecord::Score(RankedRun {
                speed: GameSpeed::Normal,
                round_id: RoundId(1),
                run: StoredRun::from_points(Mode::Easy, 1),
                end_time,
            })]);
            let ((save_result, save_duration), (read_notice, read_duration)) =
                (measure_time(|| store.save_runs()), measure_time(|| store.sync_scores().1));
            first_result.and(second_result)?;
            if let Some(notice) = save_result.err().or(read_notice) {
                return Err(anyhow!("{notice:?}"));
            }
            let durations = [read_duration, save_duration, first_duration, second_duration];
            for (samples, duration) in times.iter_mut().zip(durations) {
                Vec::push(samples, duration);
            }
        }
        let names =
            ["read for startup or the leaderboard", "append one run", "import", "import again"];
        metrics.extend(names.into_iter().zip(times).map(|(name, times)| {
            (format!("{run_count} runs: {name}"), format_millis(compute_median(times)))
        }));
    }
    Ok(metrics)
}
