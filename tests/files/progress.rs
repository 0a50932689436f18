//! The progress that is computed from the score files, and slow mode's own file.

use std::cell::RefCell;
use std::fs;
use std::path::Path;
use std::time::{Instant, SystemTime};

use dino_run::internal::messages::FinishedRun;
use dino_run::internal::model::ScoreSummary;
use dino_run::internal::storage::{SettingsFile, Store};
use jiff::ZonedDateTime;
use jiff::tz::TimeZone;
use rules::{Assistance, Biome, Engine, GameSpeed, InputAutomation, Mode, RoundSpec};
use tempfile::TempDir;

use crate::common::{list_stored_scores, run_expecting_json};

/// POSIX rules, so that no time zone database is needed.
const NEW_YORK: &str = "EST5EDT,M3.2.0,M11.1.0";
const TOKYO: &str = "JST-9";
/// Its daylight saving starts at midnight, so that date has no 00:00.
const HAVANA: &str = "CST5CDT,M3.2.0/0,M11.1.0/1";

thread_local! {
    static NOW: RefCell<ZonedDateTime> = RefCell::new(ZonedDateTime::now());
}

fn convert_time(utc_time: &str, zone: &str) -> ZonedDateTime {
    utc_time.parse::<jiff::Timestamp>().unwrap().to_zoned_datetime(TimeZone::posix(zone).unwrap())
}

fn create_store(directory: &Path, now: ZonedDateTime) -> Store {
    let mut store =
        Store::new(directory, SettingsFile::from_data_directory(directory), Default::default());
    NOW.set(now);
    store.get_time = || NOW.with_borrow(Clone::clone);
    store
}

fn summarize_scores(text: &str, now: ZonedDateTime) -> ScoreSummary {
    let directory = TempDir::new().unwrap();
    fs::write(directory.path().join("score.txt"), text).unwrap();
    let (summary, notice) = create_store(directory.path(), now).sync_scores();
    assert_eq!(
        (summary.leaderboards[0].get_leaderboard().unwrap().invalid_lines, notice),
        (None, None)
    );
    summary
}

/// Each of `runs` lasts 3 minutes, and ends at a UTC time in a time zone.
fn compute_streak(runs: &[(&str, &str)], (utc_now, zone): (&str, &str)) -> (usize, bool) {
    let format_line = |&(utc_time, zone): &(&str, &str)| {
        format!(
            "Score:10 | Time:{} | Duration:3:00 | Mode:easy\n",
            convert_time(utc_time, zone).strftime("%Y.%m.%d %H:%M:%S")
        )
    };
    let progress = summarize_scores(
        &runs.iter().map(format_line).collect::<String>(),
        convert_time(utc_now, zone),
    )
    .progress;
    (progress.streak_day_count, progress.has_played_today)
}

#[test]
fn streak_changes_at_local_midnight() {
    let runs = [("2027-12-30T14:00Z", TOKYO), ("2027-12-31T14:59Z", TOKYO)];
    assert_eq!(compute_streak(&runs, ("2027-12-31T14:59:59Z", TOKYO)), (2, true));
    assert_eq!(compute_streak(&runs, ("2027-12-31T15:00:00Z", TOKYO)), (2, false));
    assert_eq!(compute_streak(&runs, ("2028-01-01T14:59:59Z", TOKYO)), (2, false));
    assert_eq!(compute_streak(&runs, ("2028-01-01T15:00:00Z", TOKYO)), (0, false));
}

#[test]
fn run_across_midnight_counts_for_both_dates() {
    let runs = [("2028-02-28T03:00Z", TOKYO), ("2028-02-29T15:01Z", TOKYO)];
    assert_eq!(compute_streak(&runs, ("2028-02-29T16:00Z", TOKYO)), (3, true));
}

#[test]
fn streak_counts_dates_across_daylight_saving() {
    // 23:30, and 00:30 two dates later, are 24 hours apart when the date between has 23.
    let spring_runs = [("2027-03-14T04:30Z", NEW_YORK), ("2027-03-15T04:30Z", NEW_YORK)];
    assert_eq!(compute_streak(&spring_runs, ("2027-03-15T05:00Z", NEW_YORK)), (1, true));
    // 00:10, and 23:50 on the next date, are over 48 hours apart when one of them has 25.
    let autumn_runs = [("2027-11-06T04:10Z", NEW_YORK), ("2027-11-08T04:50Z", NEW_YORK)];
    assert_eq!(compute_streak(&autumn_runs, ("2027-11-08T04:55Z", NEW_YORK)), (2, true));
}

#[test]
fn streak_survives_change_of_time_zone() {
    let runs = [("2027-06-01T00:00Z", TOKYO), ("2027-06-02T00:00Z", TOKYO)];
    // The last run is dated 2 June, and it is still 1 June in New York.
    assert_eq!(compute_streak(&runs, ("2027-06-02T01:00Z", NEW_YORK)), (2, true));
    let runs = [runs[0], runs[1], ("2027-06-02T02:00Z", NEW_YORK), ("2027-06-03T13:00Z", NEW_YORK)];
    assert_eq!(compute_streak(&runs, ("2027-06-03T14:00Z", NEW_YORK)), (3, true));
    assert_eq!(compute_streak(&runs, ("2027-06-04T03:00Z", TOKYO)), (3, false));
}

#[test]
fn scores_are_read_again_when_next_date_starts() {
    let directory = TempDir::new().unwrap();
    let cases = [
        ("2027-11-07T04:00Z", NEW_YORK, 25),
        ("2027-03-14T05:00Z", NEW_YORK, 23),
        ("2027-03-14T03:00Z", HAVANA, 2),
    ];
    for (utc_time, zone, expected_hours) in cases {
        let (mut store, start) =
            (create_store(directory.path(), convert_time(utc_time, zone)), Instant::now());
        store.sync_scores();
        assert_eq!((store.get_sync_deadline().unwrap() - start).as_secs() / 3_600, expected_hours);
    }
}

#[test]
fn furthest_biome_daily_high_score_and_recent_scores_come_from_score_file() {
    let text = "Score:900 | Time:10.19 21:05:33 | Mode:journey
        Score:500 | Time:2027.06.01 10:00 | Course:20270601 daily | Duration:2:59.99 | Mode:journey
        Score:70 | Time:2027.06.02 10:00 | Course:20270602 daily | Duration:0:05 | Mode:journey
        Score:60 | Time:2027.06.02 10:01 | Course:20270602 daily | Duration:0:04 | Mode:journey
        Score:80 | Time:2027.06.02 10:02 | Course:20270602 chosen | Duration:0:06 | Mode:journey
        Score:99 | Time:2027.06.02 10:09 | Course:20270602 daily | Duration:6:00 | Mode:easy";
    let summary = summarize_scores(text, convert_time("2027-06-02T03:00Z", TOKYO));
    let leaderboard = summary.leaderboards[0].get_leaderboard().unwrap();
    assert_eq!(
        (summary.progress.furthest_biome, leaderboard.daily_high_score),
        (Biome::Glacier, Some(70))
    );
    assert_eq!(*leaderboard.get_recent_scores(Mode::Journey), [900, 500, 70, 60, 80]);

    let summary = summarize_scores("Score:1 | Duration:5:10 | Mode:journey", ZonedDateTime::now());
    assert_eq!(
        (summary.progress.furthest_biome, summary.progress.streak_day_count),
        (Biome::Crystals, 0)
    );
}

#[test]
fn slow_mode_run_is_stored_apart_with_no_ghost_unless_it_is_assisted_otherwise() {
    let directory = TempDir::new().unwrap();
    let mut store = create_store(directory.path(), ZonedDateTime::now());
    for (practice_biome, has_injected_fault) in
        [(None, false), (None, true), (Some(Biome::Forest), false)]
    {
        let spec = RoundSpec { practice_biome, ..RoundSpec::from_mode_and_seed(Mode::Journey, 1) };
        let mut engine = Engine::new(spec, InputAutomation::default());
        engine.round.update_assistance(|assistance| {
            *assistance = Assistance { is_slow_mode: true, has_injected_fault }
        });
        let run = FinishedRun {
            last_report: engine.run_to_end(),
            round: engine.round,
            end_time: SystemTime::now(),
        };
        store.add_records(run.create_records());
    }
    let (summary, _) = store.sync_scores();
    let high_scores =
        GameSpeed::ALL.map(|speed| summary.compute_high_scores().get_score(Mode::Journey, speed));
    assert_eq!((high_scores, summary.progress.streak_day_count), ([0, 1_950], 1));
    store.flush_and_close();

    assert_eq!(
        crate::common::list_files(directory.path()),
        [directory.path().join("slow-score.txt")]
    );
    assert_eq!(list_stored_scores(directory.path()), [] as [u64; 0]);
    assert_eq!(
        run_expecting_json(directory.path(), "scores --slow --json").as_array().unwrap().len(),
        1
    );
}
