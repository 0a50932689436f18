//! A saved run replays as a ghost, which does not affect the current run.

use std::fs;

use dino_run::internal::messages::Input;
use dino_run::internal::model::Command;
use rules::{InputAutomation, Mode};
use runtime::fault_injection::InjectedFault;

use crate::common::{create_engine, limit_ticks, parse_automation, read_score_file, wait_until};
use crate::fixture::{FixtureConfig, RuntimeFixture, SEED};

#[test]
fn ghost_does_not_affect_run_even_when_stalled() {
    let automation = limit_ticks(200, parse_automation("20+jump,60-jump,90+duck"));
    let expected = create_engine(Mode::Journey, SEED, automation.clone()).run_to_end();
    for fault in [InjectedFault::None, InjectedFault::Stall] {
        let fixture = RuntimeFixture::spawn(FixtureConfig {
            mode: Mode::Journey,
            automation: automation.clone(),
            ..FixtureConfig::default()
        });
        fixture.inject_fault("ghost", fault);
        fixture.send_ghost();
        let run = fixture.wait_for_finished_run();
        assert_eq!(
            (run.last_report, fixture.count_received("ghost", "ticks") > 0),
            (expected.clone(), true)
        );
    }
}

#[test]
fn saved_run_replays_as_ghost_and_only_lanes_of_current_mode_tick() {
    let automation = limit_ticks(30, InputAutomation::default());
    let fixture = RuntimeFixture::spawn(FixtureConfig {
        mode: Mode::Journey,
        automation,
        has_io_actors: true,
        ..FixtureConfig::default()
    });
    wait_until("the ghost file", || {
        fs::exists(fixture.data_directory.path().join(format!("ghosts/J{SEED}.ghost"))).unwrap()
    });
    assert_eq!(fixture.count_received("ghost", "ticks"), 0);
    wait_until("render to receive a ghost view", || {
        fixture.send_input(Input::ActivateButton(Command::SameCourse));
        fixture.count_received("render", "ghost") > 0
    });
    assert!(
        fixture.count_received("lane:egg", "ticks") > 0
            && fixture.count_received("lane:cactus", "ticks") == 0
    );
    let stored_run = read_score_file(fixture.data_directory.path()).0[0];
    assert_eq!((stored_run.course.unwrap().0, stored_run.duration.unwrap().ms), (SEED, 300));
}
