//! The leaderboard has ranks only if the score file was read, and a run is pending until saved.

use std::assert_matches;
use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use dino_run::internal::messages::RunRecord;
use dino_run::internal::model::{
    ErrorNotice, LeaderboardState, RankedRun, RunRank, ScoreSummary, StoredRun,
};
use dino_run::internal::storage::{ScoreFile, ScoreLine, SettingsFile, Store};
use rules::{GameSpeed, Mode, RoundId};
use runtime::PendingList;
use tempfile::TempDir;

use crate::common::{list_stored_scores, read_score_file, run_expecting_error};

struct StoreFixture {
    store: Store,
    unsaved_records: PendingList<RunRecord>,
}

impl StoreFixture {
    fn new(data_directory: &Path) -> Self {
        let unsaved_records = PendingList::default();
        Self {
            store: Store::new(
                data_directory,
                SettingsFile::from_data_directory(data_directory),
                unsaved_records.clone(),
            ),
            unsaved_records,
        }
    }

    fn submit_score(&mut self, points: u64) -> (LeaderboardState, Option<ErrorNotice>) {
        let run = RankedRun {
            round_id: RoundId(1),
            speed: GameSpeed::Normal,
            run: StoredRun::from_points(Mode::Easy, points),
            end_time: SystemTime::now(),
        };
        self.unsaved_records.add_entry(RunRecord::Score(run));
        self.store.add_records(vec![RunRecord::Score(run)]);
        self.sync_leaderboard()
    }

    fn sync_leaderboard(&mut self) -> (LeaderboardState, Option<ErrorNotice>) {
        let (ScoreSummary { leaderboards: [state, _], .. }, notice) = self.store.sync_scores();
        (state, notice)
    }

    fn submit_and_get_rank(&mut self, points: u64) -> RunRank {
        self.submit_score(points).0.get_leaderboard().unwrap().latest_rank.unwrap()
    }
}

#[test]
fn unsaved_run_stays_on_leaderboard_and_is_saved_on_retry() {
    let parent_directory = TempDir::new().unwrap();
    let data_directory = parent_directory.path().join("data");
    fs::write(&data_directory, "a file where the directory should be").unwrap();
    let mut fixture = StoreFixture::new(&data_directory);
    let (state, notice) = fixture.submit_score(300);
    assert_matches!(notice, Some(ErrorNotice::ScoreNotSaved(_)));
    assert_eq!(
        (state.find_high_score(Mode::Easy).unwrap(), fixture.unsaved_records.get_entries().len()),
        (300, 1)
    );
    fs::remove_file(&data_directory).unwrap();
    assert_eq!(fixture.submit_score(100).1, None);
    assert_eq!(
        (list_stored_scores(&data_directory), fixture.unsaved_records.get_entries()),
        (vec![300, 100], vec![])
    );
}

#[test]
fn earlier_run_ranks_higher_in_tie_and_modes_rank_separately() {
    let directory = TempDir::new().unwrap();
    let text = "Score:500 | Mode:easy\n".repeat(12) + "Score:900 | Mode:hard\n";
    fs::write(directory.path().join("score.txt"), text).unwrap();
    let (state, _) = StoreFixture::new(directory.path()).submit_score(500);
    let leaderboard = state.get_leaderboard().unwrap();
    let latest_rank = leaderboard.latest_rank.unwrap();
    assert_eq!(
        (
            latest_rank.rank,
            latest_rank.run_count,
            leaderboard.get_top_runs(Mode::Easy).len(),
            leaderboard.get_top_runs(Mode::Hard).len()
        ),
        (13, 13, 10, 1)
    );
}

#[test]
fn run_is_record_only_if_it_exceeds_previous_best() {
    let directory = TempDir::new().unwrap();
    let mut fixture = StoreFixture::new(directory.path());
    let record_flags = [1_200, 1_200, 1_210, 50]
        .map(|points| fixture.submit_and_get_rank(points).is_new_high_score());
    assert_eq!(record_flags, [false, false, true, false]);
}

#[test]
fn unreadable_score_file_gives_no_rank_and_no_high_score() {
    let directory = TempDir::new().unwrap();
    fs::create_dir(directory.path().join("score.txt")).unwrap();
    let mut fixture = StoreFixture::new(directory.path());
    for points in [1_200, 1_300] {
        let (state, notice) = fixture.submit_score(points);
        assert_eq!(
            (state.find_high_score(Mode::Easy), state, notice.is_some()),
            (None, LeaderboardState::Unknown, true)
        );
    }
}

#[test]
fn score_file_over_128_mib_is_not_read_but_accepts_appends() {
    let directory = TempDir::new().unwrap();
    let (path, size) = (directory.path().join("score.txt"), (128 << 20) + 1);
    File::create(&path).unwrap().set_len(size).unwrap();
    assert!(run_expecting_error(directory.path(), "scores").contains("128 MiB"));
    let mut fixture = StoreFixture::new(directory.path());
    let (state, notice) = fixture.submit_score(70);
    assert_matches!(notice, Some(ErrorNotice::ScoresNotRead(cause)) if cause.contains("128 MiB"));
    assert_eq!((state, fixture.unsaved_records.get_entries()), (LeaderboardState::Unknown, vec![]));
    assert!(fs::read(&path).unwrap()[size as usize..].starts_with(b"\nScore:70 | "));
}

#[test]
fn manual_states_how_many_runs_fit_in_128_mib() {
    let directory = TempDir::new().unwrap();
    let run = "Score:1234 | Time:2027.10.19 21:05:33 | Course:482913 dealt | Duration:0:04.15 | Mode:easy";
    fs::write(directory.path().join("score.txt"), run).unwrap();
    let line = ScoreLine::format_run(read_score_file(directory.path()).0[0]) + "\n";
    let tenths_of_a_million = (128 << 20) / line.len() / 100_000;
    let expected =
        format!("about {}.{} million runs", tenths_of_a_million / 10, tenths_of_a_million % 10);
    assert!(
        include_str!("../../docs/files.md").contains(&expected),
        "docs/files.md lacks {expected:?}"
    );
}

#[test]
fn import_is_rejected_if_score_file_would_exceed_size_limit() {
    let directory = TempDir::new().unwrap();
    let (path, size) = (directory.path().join("score.txt"), (128 << 20) - 10);
    File::create(&path).unwrap().set_len(size).unwrap();
    fs::write(directory.path().join("old"), "1,2,3").unwrap();
    assert!(run_expecting_error(directory.path(), "scores import old").contains("128 MiB"));
    assert_eq!(fs::metadata(&path).unwrap().len(), size);
}

#[test]
fn read_takes_shared_lock_and_save_waits_for_exclusive_lock() {
    let directory = TempDir::new().unwrap();
    let open_score_file =
        || File::create(ScoreFile::from_speed(directory.path(), GameSpeed::Normal).path).unwrap();
    let mut fixture = StoreFixture::new(directory.path());
    // Far from midnight, which is the other reason for a deadline.
    fixture.store.get_time = || jiff::ZonedDateTime::now().start_of_day().unwrap();
    let writer = open_score_file();
    writer.lock().unwrap();
    assert_eq!(fixture.sync_leaderboard(), (LeaderboardState::Locked, None));
    // Wine reports an error even when it unlocks. The next assertions show that it did.
    let _ = writer.unlock();

    let reader = open_score_file();
    reader.lock_shared().unwrap();
    assert_eq!(fixture.submit_and_get_rank(80).rank, 1);
    let is_retry_pending = |store: &Store| {
        store.get_sync_deadline().unwrap() < Instant::now() + Duration::from_mins(1)
    };
    assert!(is_retry_pending(&fixture.store) && fixture.unsaved_records.get_entries().len() == 1);
    let _ = reader.unlock();

    fixture.store.sync_scores();
    assert_eq!(
        (is_retry_pending(&fixture.store), list_stored_scores(directory.path())),
        (false, vec![80])
    );
}
