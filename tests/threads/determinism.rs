//! The result of a run does not depend on thread scheduling.

use dino_run::internal::cli::run_on_threads;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rules::{InputAutomation, Mode, Round, RoundSpec};
use runtime::Runtime;
use runtime::fault_injection::InjectedFault;
use runtime::telemetry::RuntimeConfig;

use crate::common::{
    TestKey, create_engine, limit_ticks, parse_automation, run_under_cpu_load, wait_until,
};
use crate::fixture::{FixtureConfig, RuntimeFixture, SEED};

fn generate_random_inputs(seed: u64) -> InputAutomation {
    let mut rng = Pcg32::seed_from_u64(seed);
    let generate_key_event = |_| {
        format!(
            "{}{},",
            rng.random_range(1..900),
            ["+jump", "-jump", "+duck", "-duck"][rng.random_range(0..4)]
        )
    };
    parse_automation(&(0..60).map(generate_key_event).collect::<String>())
}

fn assert_same_digest(mode: Mode, seed: u64, automation: InputAutomation) {
    let expected = create_engine(mode, seed, automation.clone()).run_to_end();
    for jitter_seed in [None, Some(seed)] {
        let runtime = Runtime::new(RuntimeConfig { jitter_seed, ..RuntimeConfig::default() });
        assert_eq!(
            run_on_threads(runtime, mode, seed, automation.clone()).unwrap().last_report,
            expected,
            "{mode:?} {seed} {jitter_seed:?}"
        );
    }
}

#[test]
fn threaded_jittered_and_single_threaded_digests_match() {
    for mode in Mode::ALL {
        (0..30).for_each(|seed| assert_same_digest(mode, seed, generate_random_inputs(seed)));
        (0..4).for_each(|seed| {
            assert_same_digest(mode, seed, limit_ticks(3_000, InputAutomation::with_autopilot()))
        });
    }
}

#[test]
fn ring_example_digest_matches_engine() {
    for (mode, seed) in Mode::ALL.into_iter().zip(1..) {
        for automation in
            [generate_random_inputs(seed), limit_ticks(3_000, InputAutomation::with_autopilot())]
        {
            let round = Round::new(RoundSpec::from_mode_and_seed(mode, seed), automation.clone());
            assert_eq!(
                crate::ring_example::play_round(round),
                create_engine(mode, seed, automation).run_to_end()
            );
        }
    }
}

#[test]
fn digest_is_unchanged_under_full_cpu_load() {
    run_under_cpu_load(|| {
        assert_same_digest(Mode::Hard, 1, limit_ticks(600, InputAutomation::with_autopilot()))
    });
}

#[test]
fn digest_is_unchanged_at_30_60_and_144_fps() {
    let automation = limit_ticks(150, parse_automation("20+jump,30-jump,90+duck"));
    let fixtures = [30, 60, 144].map(|frame_rate| {
        RuntimeFixture::spawn(FixtureConfig {
            frame_rate,
            automation: automation.clone(),
            ..FixtureConfig::default()
        })
    });
    for fixture in fixtures {
        assert_eq!(
            fixture.wait_for_finished_run().last_report.digest,
            create_engine(Mode::Hard, SEED, automation.clone()).run_to_end().digest
        );
        assert!(fixture.get_frame_count() > 0);
    }
}

#[test]
fn digest_is_unchanged_by_pause_during_jump() {
    // With the key held, the dinosaur is in the air on 59 ticks of 60.
    let automation = limit_ticks(200, parse_automation("1+jump"));
    let fixture = RuntimeFixture::spawn(FixtureConfig {
        automation: automation.clone(),
        ..FixtureConfig::default()
    });
    wait_until("5 ticks of the jump", || fixture.count_ticks() >= 5);
    fixture.tap_key(TestKey::Enter);
    fixture.tap_key(TestKey::Down);
    fixture.tap_key(TestKey::Enter);
    assert_eq!(
        fixture.wait_for_finished_run().last_report.digest,
        create_engine(Mode::Hard, SEED, automation).run_to_end().digest
    );
}

#[test]
fn restart_resets_all_round_state() {
    let fixture = RuntimeFixture::spawn(FixtureConfig {
        automation: limit_ticks(120, InputAutomation::default()),
        ..FixtureConfig::default()
    });
    // Exit the round during a jump, with keys held and a tick in flight.
    fixture.send_input(TestKey::Space.to_press());
    wait_until("15 ticks of the jump", || fixture.count_ticks() >= 15);
    fixture.stall_thread("lane:cactus");
    fixture.send_input(TestKey::Down.to_press());
    for key in TestKey::EXIT_TO_MENU.into_iter().chain([TestKey::Enter]) {
        fixture.send_input(key.to_press());
    }
    let first_run = fixture.wait_for_finished_run();
    fixture.inject_fault("lane:cactus", InjectedFault::None);

    let second_run = fixture.wait_for_finished_run();
    assert_eq!(second_run.round.spec.id, first_run.round.spec.id.get_next_id());
    assert_eq!(
        second_run.last_report.digest,
        create_engine(Mode::Hard, SEED, limit_ticks(120, InputAutomation::default()))
            .run_to_end()
            .digest
    );
}
