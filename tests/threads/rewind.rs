//! Rewinding and practice, on the game's threads.

use dino_run::internal::messages::Input;
use dino_run::internal::model::{Command, RoundPhase};
use dino_run::internal::state::TickMode;
use rules::{Autopilot, Biome, InputAutomation, Mode, Ranking};
use runtime::telemetry::RuntimeConfig;

use crate::common::{TestKey, create_engine, list_files, read_score_file, wait_until};
use crate::fixture::{FixtureConfig, RuntimeFixture, SEED};

fn rewind_after_crash(fixture: &RuntimeFixture, round_id: u64) {
    fixture.wait_for_screen("the result and its replay", |screen| {
        matches!(screen.get_phase(), Some(RoundPhase::Over { .. }))
            && screen.replay.is_some()
            && screen.round.unwrap().spec.id.0 == round_id
    });
    fixture.send_input(Input::ActivateButton(Command::Rewind));
}

/// Returns the keys of an autopilot that stops after `tick_count` ticks, and then holds duck.
fn record_keys(mode: Mode, tick_count: u64) -> InputAutomation {
    let autopilot = Some(Autopilot::create_perfect());
    let mut engine = create_engine(mode, SEED, InputAutomation { autopilot, ..Default::default() });
    engine.advance_to(tick_count);
    crate::common::parse_automation(&format!(
        "{},{tick_count}+duck",
        engine.round.create_recording().unwrap().keys
    ))
}

#[test]
fn rewind_with_same_keys_gives_same_digest_with_and_without_jitter() {
    let cases = Mode::ALL.into_iter().flat_map(|mode| [(mode, None), (mode, Some(5))]);
    std::thread::scope(|scope| {
        for (mode, jitter_seed) in cases {
            scope.spawn(move || {
                let automation = record_keys(mode, 2_100);
                let expected = create_engine(mode, SEED, automation.clone()).run_to_end();
                let runtime_config = RuntimeConfig { jitter_seed, ..Default::default() };
                let config = FixtureConfig {
                    mode,
                    automation,
                    runtime_config,
                    tick_mode: TickMode::Unthrottled,
                    ..Default::default()
                };
                let fixture = RuntimeFixture::spawn(config);
                for round_id in 1..=3 {
                    let run = fixture.wait_for_finished_run();
                    assert_eq!(
                        (run.last_report.digest, run.last_report.score.points),
                        (expected.digest, expected.score.points)
                    );
                    assert_eq!(
                        run.round.spec.rewind_tick.is_some_and(|tick| tick > 1_000),
                        round_id > 1
                    );
                    assert_eq!(run.create_records().is_empty(), round_id > 1);
                    rewind_after_crash(&fixture, round_id);
                }
            });
        }
    });
}

#[test]
fn stalled_review_does_not_delay_restart() {
    let config = FixtureConfig {
        automation: InputAutomation::default(),
        tick_mode: TickMode::Unthrottled,
        ..Default::default()
    };
    let fixture = RuntimeFixture::spawn(config);
    fixture.wait_for_finished_run();
    fixture.inject_fault("ghost", runtime::fault_injection::InjectedFault::Stall);
    for _ in 0..2 {
        fixture.wait_for_screen("the result", |screen| {
            matches!(screen.get_phase(), Some(RoundPhase::Over { .. }))
        });
        fixture.tap_key(TestKey::Up);
        assert_eq!(fixture.wait_for_finished_run().round.spec.ranking, Ranking::Ranked);
    }
}

/// A rewound round ends in a crash, by leaving it for the menu, or at shutdown. Each time it has
/// the score of the ranked run, or part of it.
#[test]
fn rewound_round_stores_no_score_or_ghost_however_it_ends() {
    let config = FixtureConfig {
        automation: record_keys(Mode::Hard, 900),
        tick_mode: TickMode::Unthrottled,
        has_io_actors: true,
        ..Default::default()
    };
    let fixture = RuntimeFixture::spawn(config);
    let wait_for_countdown = || {
        fixture.wait_for_screen("the countdown", |screen| {
            matches!(screen.get_phase(), Some(RoundPhase::Countdown { .. }))
        })
    };
    rewind_after_crash(&fixture, 1);
    rewind_after_crash(&fixture, 2);
    wait_for_countdown();
    fixture.wait_until_idle();
    TestKey::EXIT_TO_MENU.into_iter().for_each(|key| fixture.tap_key(key));
    wait_until("three runs to reach storage", || fixture.count_received("storage", "runs") == 3);
    fixture.send_input(Input::ActivateButton(Command::Play(Mode::Hard)));
    rewind_after_crash(&fixture, 4);
    wait_for_countdown();
    fixture.wait_until_idle();

    assert_eq!(shut_down_and_count_records(fixture), (2, 1));
}

/// The three rounds end in the same three ways, each with points.
#[test]
fn practice_round_stores_no_score_or_ghost_however_it_ends() {
    let config = FixtureConfig {
        practice_biome: Some(Biome::Forest),
        automation: InputAutomation::default(),
        has_io_actors: true,
        ..Default::default()
    };
    let fixture = RuntimeFixture::spawn(config);
    let wait_for_points = || {
        let report_count = fixture.count_received("director", "reports") + 20;
        wait_until("20 more ticks", || {
            fixture.count_received("director", "reports") >= report_count
        });
    };
    fixture.wait_for_screen("the result", |screen| {
        matches!(screen.get_phase(), Some(RoundPhase::Over { .. }))
    });
    fixture.tap_key(TestKey::Up);
    wait_for_points();
    TestKey::EXIT_TO_MENU.into_iter().for_each(|key| fixture.tap_key(key));
    wait_until("two runs to reach storage", || fixture.count_received("storage", "runs") == 2);
    for command in [Command::Practice, Command::PlayBiome(Biome::Desert)] {
        fixture.send_input(Input::ActivateButton(command));
    }
    wait_for_points();

    let runs_channel = fixture.get_channel_stats("runs");
    assert_eq!(shut_down_and_count_records(fixture), (0, 0));
    assert_eq!((runs_channel.get_send_count(), runs_channel.get_queue_length()), (3, 0));
}

/// Returns the number of stored scores and of stored ghosts. Asserts that none is left unsaved.
fn shut_down_and_count_records(fixture: RuntimeFixture) -> (usize, usize) {
    let RuntimeFixture { runtime, data_directory, window, unsaved_runs, .. } = fixture;
    drop(window);
    runtime.shutdown_and_join().unwrap();
    assert!(unsaved_runs.get_entries().is_empty());
    let (path, ghost_directory) = (data_directory.path(), data_directory.path().join("ghosts"));
    let ghost_files =
        list_files(path).into_iter().filter(|file| file.starts_with(&ghost_directory));
    (read_score_file(path).0.len(), ghost_files.count())
}
