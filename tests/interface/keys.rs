//! Tests that no key press is lost, remains held after release, or skips the result screen.

use std::assert_matches;
use std::time::Duration;

use dino_run::internal::messages::{Input, TimerInterval};
use dino_run::internal::model::{Command, Page, RoundPhase, Settings};
use dino_run::internal::state::{InitialPage, StartupConfig, UiEffect};
use rules::Action::{Duck, Jump};
use rules::KeyChange::{Press, Release};
use rules::{CourseRequest, Cue, InputAutomation, Mode, Ranking};

use crate::common::TestKey;
use crate::fixture::UiFixture;

#[test]
fn jump_key_held_through_crash_does_not_restart() {
    let mut fixture = UiFixture::with_running_round(Mode::Easy);
    fixture.press_key(TestKey::Space).simulate_crash().advance_ms(2_000).press_key(TestKey::Space);
    assert_eq!(fixture.count_started_rounds(), 1);
    fixture.release_key(TestKey::Space).press_key(TestKey::Space);
    assert_eq!(fixture.count_started_rounds(), 2);
    assert_eq!(
        fixture.get_key_changes(),
        [Press(Jump)],
        "the key that restarts must not also jump"
    );
}

#[test]
fn cue_from_previous_round_is_not_played() {
    let mut fixture = UiFixture::with_running_round(Mode::Easy);
    let get_audio_state = |fixture: &UiFixture| {
        let last_state = fixture.effects.iter().rev().find_map(|effect| match effect {
            UiEffect::SetAudioState(state) => Some(*state),
            _ => None,
        });
        last_state.unwrap()
    };
    let first_id = fixture.get_screen().round.unwrap().spec.id;
    assert!(get_audio_state(fixture.simulate_crash()).is_cue_enabled(first_id, Cue::Hit));
    assert!(
        !get_audio_state(fixture.advance_ms(500).tap_key(TestKey::Enter))
            .is_cue_enabled(first_id, Cue::Hit)
    );
    assert!(get_audio_state(&fixture).is_cue_enabled(first_id.get_next_id(), Cue::Hit));

    let menu_state = get_audio_state(fixture.tap_key(TestKey::Escape).click_button(Command::Menu));
    assert!(!menu_state.is_cue_enabled(first_id.get_next_id(), Cue::Hit));
    assert!(menu_state.is_cue_enabled(menu_state.round, Cue::Click));
}

#[test]
fn result_screen_ignores_keys_for_500_ms_after_crash() {
    let mut fixture = UiFixture::with_running_round(Mode::Easy);
    fixture
        .simulate_crash()
        .advance_ms(499)
        .tap_key(TestKey::Up)
        .tap_key(TestKey::Enter)
        .tap_key(TestKey::Escape);
    assert_matches!(fixture.get_phase(), Some(RoundPhase::Crashed { .. }));
    fixture.advance_ms(1).tap_key(TestKey::Enter);
    assert_eq!(
        (fixture.get_phase(), fixture.count_started_rounds()),
        (Some(RoundPhase::Running), 2)
    );
}

#[test]
fn jump_stays_pressed_until_last_jump_key_is_released() {
    let mut fixture = UiFixture::with_running_round(Mode::Easy);
    fixture.press_key(TestKey::Up).press_key(TestKey::Space).release_key(TestKey::Up);
    assert_eq!(fixture.get_key_changes(), [Press(Jump), Press(Jump)]);
    fixture.release_key(TestKey::Space);
    assert_eq!(fixture.get_key_changes()[2..], [Release(Jump)]);
}

#[test]
fn focus_loss_pauses_and_releases_held_key() {
    let mut fixture = UiFixture::with_running_round(Mode::Easy);
    fixture.press_key(TestKey::Down).send_input(Input::FocusLost);
    assert_eq!(
        (fixture.get_phase(), fixture.ui.get_timer_interval()),
        (Some(RoundPhase::Paused), TimerInterval::Stopped)
    );
    fixture.tap_key(TestKey::Enter).advance_ms(2_000);
    assert_eq!(fixture.get_phase(), Some(RoundPhase::Running));
    assert_eq!(fixture.get_key_changes(), [Press(Duck), Release(Duck)]);
}

#[test]
fn autopilot_ignores_focus_loss_and_keys() {
    let mut fixture = UiFixture::with_automation(
        StartupConfig {
            initial_page: InitialPage::Round(Mode::Hard, CourseRequest::Random),
            ..StartupConfig::default()
        },
        InputAutomation::with_autopilot(),
    );
    fixture.tap_key(TestKey::Space).send_input(Input::FocusLost);
    assert_eq!(
        (fixture.get_phase(), fixture.get_key_changes()),
        (Some(RoundPhase::Running), vec![])
    );
}

#[test]
fn keys_tapped_while_paused_are_discarded() {
    let mut fixture = UiFixture::with_running_round(Mode::Easy);
    fixture
        .press_key(TestKey::Up)
        .tap_key(TestKey::Escape)
        .tap_key(TestKey::Down)
        .release_key(TestKey::Up)
        .press_key(TestKey::Up)
        .tap_key(TestKey::Enter)
        .advance_ms(500);
    assert_matches!(fixture.get_phase(), Some(RoundPhase::Countdown { number: 2, .. }));
    assert_eq!(fixture.ui.get_timer_interval(), TimerInterval::Stopped);
    fixture.tap_key(TestKey::Down).advance_ms(700);
    assert_eq!(
        (fixture.get_phase(), fixture.get_key_changes()),
        (Some(RoundPhase::Running), vec![Press(Jump)])
    );
}

#[test]
fn escape_toggles_pause_and_only_menu_button_exits_round() {
    let mut fixture = UiFixture::with_running_round(Mode::Easy);
    assert_eq!(
        fixture.tap_key(TestKey::Escape).tap_key(TestKey::Escape).advance_ms(1_200).get_phase(),
        Some(RoundPhase::Running)
    );
    TestKey::EXIT_TO_MENU.into_iter().for_each(|key| _ = fixture.tap_key(key));
    assert_eq!(
        (
            fixture.get_screen().page,
            fixture.count_effects(|effect| *effect == UiEffect::LeaveRound)
        ),
        (Page::Menu, 1)
    );
}

#[test]
fn slow_mode_changes_only_timer_interval_and_ranking() {
    let settings = Settings { slow_mode: true, ..Settings::default() };
    let fixture = UiFixture::from_config(StartupConfig {
        initial_page: InitialPage::Round(Mode::Classic, CourseRequest::Random),
        settings,
        ..StartupConfig::default()
    });
    assert_eq!(fixture.ui.get_timer_interval(), TimerInterval::Periodic(Duration::from_millis(30)));
    assert_eq!(fixture.get_screen().round.unwrap().spec.ranking, Ranking::SlowMode);
}

#[test]
fn step_input_is_ignored_unless_paused() {
    let mut fixture = UiFixture::with_running_round(Mode::Easy);
    fixture.send_input(Input::Step).tap_key(TestKey::Enter).send_input(Input::Step);
    assert_eq!(fixture.count_effects(|effect| *effect == UiEffect::Step), 1);
}
