//! Tests of mouse, touch and gamepad input, and of key rebinding.

use std::assert_matches;

use dino_run::internal::gamepad::GamepadTranslator;
use dino_run::internal::messages::{Input, InputSource, MusicState, TimerInterval};
use dino_run::internal::model::{
    Bindings, Command, Control, ErrorNotice, KeyPress, Page, RoundPhase, Setting,
};
use dino_run::internal::state::StartupConfig;
use dino_run::internal::storage::parse_settings;
use gilrs::{Axis, Button, EventType};
use rules::Action::{Duck, Jump};
use rules::KeyChange::{Press, Release};
use rules::{Mode, Point, Ranking};

use crate::common::{TestKey, create_gamepad_tap};
use crate::fixture::UiFixture;

const SKY_POINT: Point = Point { x: 100, y: -40 };
const GROUND_POINT: Point = Point { x: 100, y: 280 };

#[test]
fn touch_input_jumps_ducks_pauses_and_restarts() {
    let mut fixture = UiFixture::with_running_round(Mode::Easy);
    let [first_touch, second_touch] = [1, 2].map(InputSource::Touch);
    fixture
        .send_input(Input::PressAt(first_touch, SKY_POINT))
        .send_input(Input::PressAt(second_touch, GROUND_POINT));
    fixture.send_input(Input::Release(first_touch)).send_input(Input::Release(second_touch));
    assert_eq!(fixture.get_key_changes(), [Press(Jump), Press(Duck), Release(Jump), Release(Duck)]);
    assert_eq!(fixture.click_button(Command::Pause).get_phase(), Some(RoundPhase::Paused));
    fixture.click_button(Command::Resume).advance_ms(1_200).simulate_crash().advance_ms(500);
    assert_eq!(
        fixture.send_input(Input::PressAt(first_touch, SKY_POINT)).count_started_rounds(),
        2
    );
}

fn send_gamepad_events(
    fixture: &mut UiFixture,
    translator: &mut GamepadTranslator,
    events: impl IntoIterator<Item = EventType>,
) {
    for input in events.into_iter().flat_map(|event| translator.translate_event(0, event)) {
        fixture.send_input(input);
    }
}

#[test]
fn gamepad_controls_menus_and_round_and_pauses_on_disconnect() {
    let (mut fixture, mut translator) =
        (UiFixture::from_config(StartupConfig::default()), GamepadTranslator::default());
    let hard_index = fixture
        .get_screen()
        .buttons
        .iter()
        .position(|button| button.command == Command::Play(Mode::Hard));
    let presses = [Button::DPadDown].repeat(hard_index.unwrap()).into_iter().chain([Button::South]);
    send_gamepad_events(&mut fixture, &mut translator, presses.flat_map(create_gamepad_tap));
    assert_eq!(fixture.get_screen().round.unwrap().spec.mode, Mode::Hard);

    send_gamepad_events(
        &mut fixture,
        &mut translator,
        [create_gamepad_tap(Button::South)[0], create_gamepad_tap(Button::Start)[0]],
    );
    assert_eq!(fixture.get_phase(), Some(RoundPhase::Paused));
    send_gamepad_events(&mut fixture, &mut translator, create_gamepad_tap(Button::Start));
    assert_eq!(fixture.advance_ms(1_200).get_phase(), Some(RoundPhase::Running));
    send_gamepad_events(&mut fixture, &mut translator, [EventType::Disconnected]);
    assert_eq!(fixture.get_phase(), Some(RoundPhase::Paused));
    fixture.tap_key(TestKey::Enter).advance_ms(1_200);
    assert_eq!(fixture.get_key_changes(), [Press(Jump), Release(Jump)]);
}

#[test]
fn stick_jitter_produces_single_press() {
    let (mut fixture, mut translator) =
        (UiFixture::with_running_round(Mode::Easy), GamepadTranslator::default());
    let code = Button::South.to_nec().unwrap();
    let stick_events = [-0.3, -0.7, -0.5, -0.7, 0.9, 0.1]
        .map(|value| EventType::AxisChanged(Axis::LeftStickY, value, code));
    send_gamepad_events(&mut fixture, &mut translator, stick_events);
    assert_eq!(fixture.get_key_changes(), [Press(Duck), Release(Duck), Press(Jump), Release(Jump)]);
}

#[test]
fn gamepad_is_ignored_while_window_is_unfocused() {
    let (mut fixture, mut translator) =
        (UiFixture::from_config(StartupConfig::default()), GamepadTranslator::default());
    send_gamepad_events(
        fixture.send_input(Input::FocusLost),
        &mut translator,
        create_gamepad_tap(Button::South),
    );
    assert_eq!(fixture.count_started_rounds(), 0);
    send_gamepad_events(
        fixture.send_input(Input::FocusGained),
        &mut translator,
        create_gamepad_tap(Button::South),
    );
    assert_eq!(fixture.count_started_rounds(), 1);
}

#[test]
fn w_and_s_match_arrow_keys_in_round_and_menus() {
    let mut fixture = UiFixture::from_config(StartupConfig::default());
    assert_eq!(
        fixture
            .tap_key(TestKey::S)
            .tap_key(TestKey::S)
            .tap_key(TestKey::W)
            .get_screen()
            .focus_index,
        1
    );
    fixture.tap_key(TestKey::Enter).tap_key(TestKey::W).tap_key(TestKey::S);
    assert_eq!(fixture.get_key_changes(), [Press(Jump), Release(Jump), Press(Duck), Release(Duck)]);
}

#[test]
fn w_and_s_move_menu_focus_after_jump_and_duck_are_rebound() {
    for bindings in ["jump_keys = 'J'\nduck_keys = 'X'", "jump_keys = 'S'\nduck_keys = 'W'"] {
        let settings = parse_settings(bindings.as_bytes()).0;
        let mut fixture =
            UiFixture::from_config(StartupConfig { settings, ..StartupConfig::default() });
        assert_eq!(
            fixture
                .tap_key(TestKey::S)
                .tap_key(TestKey::S)
                .tap_key(TestKey::W)
                .get_screen()
                .focus_index,
            1,
            "{bindings}"
        );
    }
}

#[test]
fn held_direction_repeats_in_menus_until_released() {
    let (mut fixture, mut translator) =
        (UiFixture::from_config(StartupConfig::default()), GamepadTranslator::default());
    assert_eq!(fixture.press_key(TestKey::Down).advance_ms(399).get_screen().focus_index, 1);
    assert_eq!(fixture.advance_ms(250).get_screen().focus_index, 4);
    assert_eq!(fixture.release_key(TestKey::Down).advance_ms(1_000).get_screen().focus_index, 4);

    send_gamepad_events(&mut fixture, &mut translator, [create_gamepad_tap(Button::DPadUp)[0]]);
    assert_eq!(fixture.advance_ms(400).get_screen().focus_index, 2);
    assert_eq!(fixture.send_input(Input::FocusLost).advance_ms(1_000).get_screen().focus_index, 2);
}

#[test]
fn rebinding_leaves_another_key_with_the_fallback_name_bound() {
    let settings = parse_settings(b"duck_keys = 'Minus'").0;
    let mut fixture =
        UiFixture::from_config(StartupConfig { settings, ..StartupConfig::default() });
    for command in [Command::Settings, Command::KeyBindings, Command::Rebind(Control::Jump)] {
        fixture.send_input(Input::ActivateButton(command));
    }
    // On a German layout.
    let key = KeyPress { label: "ß".parse().unwrap(), fallback: "Minus".parse().ok() };
    fixture.send_input(Input::Press(InputSource::Key(12), settings.bindings.map_key(key)));
    let expected = parse_settings("duck_keys = 'Minus'\njump_keys = 'ß'".as_bytes()).0;
    assert_eq!(fixture.ui.get_settings(), expected);
}

#[test]
fn held_direction_repeats_on_slider_but_not_on_toggle() {
    let mut fixture = UiFixture::from_config(StartupConfig::default());
    fixture
        .click_button(Command::Settings)
        .press_key(TestKey::Left)
        .advance_ms(2_000)
        .release_key(TestKey::Left);
    assert_eq!(fixture.ui.get_settings().music.get_level(), 0);
    fixture
        .send_input(Input::FocusButton(Command::ChangeSetting(Setting::Mute)))
        .press_key(TestKey::Right);
    assert!((0..20).all(|_| fixture.advance_ms(100).ui.get_settings().muted));

    // The focus wraps from Back to the music's slider, which must stay as it is.
    fixture.release_key(TestKey::Right).send_input(Input::FocusButton(Command::Back));
    fixture.press_key(TestKey::Right).advance_ms(2_000);
    assert_eq!(fixture.ui.get_settings().music.get_level(), 0);
}

#[test]
fn rebinding_unbinds_previous_control_and_rejects_reserved_keys() {
    let mut fixture = UiFixture::from_config(StartupConfig::default());
    let get_key_names = |fixture: &UiFixture, control| {
        fixture
            .ui
            .get_settings()
            .bindings
            .iter_keys(control)
            .map(|key| key.to_string())
            .collect::<Vec<_>>()
    };
    fixture.click_button(Command::Settings).click_button(Command::KeyBindings);
    fixture.click_button(Command::Rebind(Control::Jump)).tap_key(TestKey::S);
    assert_eq!(
        [get_key_names(&fixture, Control::Jump), get_key_names(&fixture, Control::Duck)],
        [["S"], ["Down"]]
    );

    for menu_key in [TestKey::Enter, TestKey::W] {
        fixture.click_button(Command::Rebind(Control::Mute)).tap_key(menu_key);
        assert_matches!(fixture.get_screen().notice, Some(ErrorNotice::KeyReserved(_)));
    }
    fixture.click_button(Command::Rebind(Control::Duck)).tap_key(TestKey::S);
    assert_matches!(
        fixture.get_screen().notice,
        Some(ErrorNotice::LastKeyOfControl(_, Control::Jump))
    );
    fixture.click_button(Command::Rebind(Control::Mute)).tap_key(TestKey::Escape);
    assert_eq!(
        (fixture.get_screen().page, get_key_names(&fixture, Control::Mute)),
        (Page::KeyBindings(None), vec!["M".into()])
    );
    fixture.click_button(Command::Rebind(Control::Pause)).tap_key(TestKey::Tab);

    fixture
        .tap_key(TestKey::Escape)
        .tap_key(TestKey::Escape)
        .click_button(Command::Play(Mode::Easy));
    fixture.tap_key(TestKey::Space).tap_key(TestKey::S).tap_key(TestKey::Enter);
    assert_eq!(fixture.get_key_changes(), [Press(Jump), Release(Jump)]);
    assert_eq!(fixture.tap_key(TestKey::Tab).get_phase(), Some(RoundPhase::Paused));
    fixture
        .click_button(Command::Settings)
        .click_button(Command::KeyBindings)
        .advance_ms(500)
        .click_button(Command::ResetKeys);
    assert_eq!(fixture.ui.get_settings().bindings, Bindings::default());
}

#[test]
fn slow_mode_enabled_while_paused_applies_to_next_round() {
    let mut fixture = UiFixture::with_running_round(Mode::Easy);
    let normal_interval = fixture.ui.get_timer_interval();
    fixture
        .tap_key(TestKey::Escape)
        .click_button(Command::Settings)
        .click_button(Command::ChangeSetting(Setting::SlowMode));
    assert_eq!(fixture.tap_key(TestKey::Escape).get_phase(), Some(RoundPhase::Paused));
    assert_eq!(
        fixture.tap_key(TestKey::Escape).advance_ms(1_200).ui.get_timer_interval(),
        normal_interval
    );
    fixture.simulate_crash().advance_ms(500).tap_key(TestKey::Up);
    assert!(![normal_interval, TimerInterval::Stopped].contains(&fixture.ui.get_timer_interval()));
    assert_eq!(fixture.get_screen().round.unwrap().spec.ranking, Ranking::SlowMode);
}

#[test]
fn music_stops_on_idle_timeout_or_focus_loss() {
    let mut fixture = UiFixture::from_config(StartupConfig::default());
    assert_eq!(
        fixture.tap_key(TestKey::Down).advance_ms(170_000).ui.get_audio_state().music_state,
        MusicState::Playing
    );
    assert_eq!(fixture.advance_ms(20_000).ui.get_audio_state().music_state, MusicState::Paused);
    assert_eq!(fixture.ui.get_next_deadline(), None);
    assert_eq!(
        fixture.tap_key(TestKey::Down).ui.get_audio_state().music_state,
        MusicState::Playing
    );
    assert_eq!(
        fixture.send_input(Input::FocusLost).ui.get_audio_state().music_state,
        MusicState::Suspended
    );
}
