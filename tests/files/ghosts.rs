//! The ghost file format and the ghost directory.

use std::path::Path;
use std::sync::{Arc, Barrier};
use std::{assert_matches, fs, thread};

use dino_run::internal::messages::{GhostRequest, RunRecord};
use dino_run::internal::model::ErrorNotice;
use dino_run::internal::storage::{GhostDirectory, SettingsFile, Store, format_ghost, parse_ghost};
use proptest::prelude::*;
use rules::{CourseCode, Ghost, GhostSample, InputAutomation, Mode, RoundId};
use runtime::PendingList;
use tempfile::TempDir;

use crate::common::{create_proptest_config, iter_tick_reports, limit_ticks, run_expecting_error};
use crate::create_text_variants;

/// Format 1, which every later version must read.
const GHOST_FORMAT_V1: &str =
    "dino-run ghost 1\ncourse J482913\nscore 1230\nrun 2\nair 4 8 3\nduck 1\ncheck 76dc8cab\n";

fn create_ghost(seed: u64, points: u64) -> Ghost {
    use GhostSample::{Airborne, Ducking, Running};
    let samples = vec![Running, Running, Airborne(4), Airborne(8), Airborne(3), Ducking];
    Ghost { course: CourseCode { mode: Mode::Journey, seed }, points, samples }
}

#[test]
fn ghost_format_v1_parses_in_every_text_variant() {
    assert_eq!(format_ghost(&create_ghost(482_913, 1_230)), GHOST_FORMAT_V1);
    let wrapped_text = format!("# beat this!\n{}", GHOST_FORMAT_V1.replace("4 8", "4\n  8"));
    for bytes in create_text_variants(GHOST_FORMAT_V1).into_iter().chain([wrapped_text.into()]) {
        assert_eq!(parse_ghost(&bytes).unwrap(), create_ghost(482_913, 1_230));
    }
}

#[test]
fn ghost_replays_its_run_at_fixed_offset() {
    let results: Vec<_> =
        iter_tick_reports(Mode::Journey, 3, limit_ticks(5_000, InputAutomation::with_autopilot()))
            .map(|report| report.collision_result)
            .collect();
    let samples = results.iter().map(|result| result.dinosaur.into()).collect();
    let ghost =
        parse_ghost(format_ghost(&Ghost { samples, ..create_ghost(3, 1) }).as_bytes()).unwrap();
    // 40 pixels are 8 ticks in the desert.
    for (recorded, current) in results.iter().zip(&results[8..]) {
        let pose = ghost.compute_pose(current.tick_context).unwrap();
        assert_eq!(GhostSample::from(pose), GhostSample::from(recorded.dinosaur));
    }
    assert_eq!(
        ghost.compute_pose(rules::TickContext { tick: 5_009, ..results[0].tick_context }),
        None
    );
}

#[test]
fn invalid_ghost_is_rejected_with_cause_before_window_opens() {
    let directory = TempDir::new().unwrap();
    let append_checksum =
        |text: &str| format!("{text} check {:08x}", crc32fast::hash(text.as_bytes()));
    for (text, expected) in [
        ("Score:12 | Mode:easy".to_owned(), "not a ghost file"),
        (GHOST_FORMAT_V1.replace("ghost 1", "ghost 2"), "has format 2, expected 1"),
        (GHOST_FORMAT_V1.replace("1230", "9230"), "does not match its content"),
        (GHOST_FORMAT_V1[..50].to_owned(), "ghost file is incomplete"),
        (
            append_checksum("dino-run ghost 1 course j1 score 1 run 99999999999"),
            "exceeds the limit of 360000 ticks",
        ),
        (
            append_checksum("dino-run ghost 1 course j1 score 1 air \u{1b}[2j"),
            "\"\\u{1b}[2j\", expected run N",
        ),
        (
            append_checksum("dino-run ghost 1 course c1 score 1 run 1"),
            "expected a mode other than Classic",
        ),
        (" ".repeat(5 << 20), "exceeds the size limit of 4 MiB"),
    ] {
        fs::write(directory.path().join("friend.ghost"), text).unwrap();
        let stderr = run_expecting_error(directory.path(), "--ghost friend.ghost");
        assert!(stderr.contains("--ghost friend.ghost: ") && stderr.contains(expected), "{stderr}");
    }
    assert!(run_expecting_error(directory.path(), "--ghost nowhere").contains("--ghost nowhere: "));
}

fn read_best_points(data_directory: &Path, seed: u64) -> Option<u64> {
    let best_ghost = GhostDirectory::from_data_directory(data_directory)
        .read_course(create_ghost(seed, 0).course)
        .best_ghost;
    best_ghost.map(|ghost| ghost.points)
}

#[test]
fn ghost_is_replaced_only_by_higher_score() {
    let directory = TempDir::new().unwrap();
    let ghost_directory = GhostDirectory::from_data_directory(directory.path());
    for (points, expected_points) in [(20, 20), (10, 20), (30, 30)] {
        ghost_directory.save_if_best(&create_ghost(1, points)).unwrap();
        assert_eq!(
            ghost_directory.read_course(create_ghost(1, 0).course).best_ghost,
            Some(create_ghost(1, expected_points))
        );
    }
}

#[test]
fn unreadable_ghost_is_kept_and_later_records_are_saved_beside_it() {
    for invalid_text in ["dino-run ghost 2", &GHOST_FORMAT_V1[..50], GHOST_FORMAT_V1] {
        let directory = TempDir::new().unwrap();
        let ghost_directory = GhostDirectory::from_data_directory(directory.path());
        let paths = ["J1.ghost", "J1.2.ghost"].map(|name| ghost_directory.get_path().join(name));
        fs::create_dir(ghost_directory.get_path()).unwrap();
        for (path, points) in paths.iter().zip([20, 30]) {
            fs::write(path, invalid_text).unwrap();
            [points, 10].iter().for_each(|&points| {
                ghost_directory.save_if_best(&create_ghost(1, points)).unwrap()
            });
            assert_eq!(read_best_points(directory.path(), 1), Some(points));
            assert_eq!(fs::read_to_string(path).unwrap(), invalid_text);
        }
        assert_eq!(
            ghost_directory.read_course(create_ghost(1, 0).course).read_error.unwrap().0,
            paths[0]
        );

        paths.iter().for_each(|path| fs::remove_file(path).unwrap());
        ghost_directory.save_if_best(&create_ghost(1, 25)).unwrap();
        assert_eq!(read_best_points(directory.path(), 1), Some(30));
    }
}

#[test]
fn no_ghost_is_deleted_beyond_200_files() {
    let directory = TempDir::new().unwrap();
    let path = directory.path();
    let mut store =
        Store::new(path, SettingsFile::from_data_directory(path), PendingList::default());
    store.add_records(
        (0..250).map(|seed| RunRecord::Ghost(Arc::new(create_ghost(seed, 1)))).collect(),
    );
    store.sync_scores();
    store.flush_and_close();
    assert!((0..250).all(|seed| read_best_points(path, seed) == Some(1)));
}

#[test]
fn concurrent_saves_for_one_course_keep_the_highest_score() {
    let directory = TempDir::new().unwrap();
    let barrier = Barrier::new(4);
    thread::scope(|scope| {
        for points in 1..=4 {
            let (ghost_directory, barrier) =
                (GhostDirectory::from_data_directory(directory.path()), &barrier);
            scope.spawn(move || {
                let save_ghost = |seed| {
                    (barrier.wait(), ghost_directory.save_if_best(&create_ghost(seed, points))).1
                };
                (0..50).map(save_ghost).collect::<Vec<_>>().into_iter().for_each(Result::unwrap);
            });
        }
    });
    assert!((0..50).all(|seed| read_best_points(directory.path(), seed) == Some(4)));
}

#[test]
fn ghost_that_cannot_be_saved_is_raced_from_memory_and_saved_at_exit() {
    let directory = TempDir::new().unwrap();
    let (path, unsaved_records) = (directory.path(), PendingList::default());
    fs::write(path.join("ghosts"), "a file where the directory should be").unwrap();
    let mut store =
        Store::new(path, SettingsFile::from_data_directory(path), unsaved_records.clone());
    let record = RunRecord::Ghost(Arc::new(create_ghost(1, 70)));
    unsaved_records.add_entry(record.clone());
    store.add_records(vec![record.clone()]);
    assert_matches!(store.save_ghosts(), Err(ErrorNotice::GhostNotSaved(_)));
    store.ghost_request = Some(GhostRequest(RoundId(2), create_ghost(1, 0).course));
    assert_eq!(
        (store.find_ghost().0.unwrap().1.points, unsaved_records.get_entries()),
        (70, vec![record])
    );

    fs::remove_file(path.join("ghosts")).unwrap();
    store.flush_and_close();
    assert_eq!((read_best_points(path, 1), unsaved_records.get_entries()), (Some(70), vec![]));
}

proptest! {
    #![proptest_config(create_proptest_config(500))]

    #[test]
    fn corrupt_file_never_parses_as_different_ghost(index in 0..GHOST_FORMAT_V1.len(), replacement in prop::collection::vec(any::<u8>(), 0..3)) {
        let mut bytes = GHOST_FORMAT_V1.as_bytes().to_vec();
        bytes.splice(index..=index, replacement);
        prop_assert!(parse_ghost(&bytes).ok().is_none_or(|ghost| ghost == create_ghost(482_913, 1_230)));
    }
}
