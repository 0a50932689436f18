//! Tests of course selection: the daily course, a retry, and course code entry.

use dino_run::internal::messages::{Input, InputSource};
use dino_run::internal::model::{Command, CourseCodeInput, InputMapping, Page};
use dino_run::internal::state::{StartupConfig, UiEvent};
use rules::{Biome, CourseOrigin, CourseRequest, Mode};

use crate::common::{TestKey, parse_key};
use crate::fixture::{TODAY, UiFixture};

fn get_course(fixture: &UiFixture) -> (Mode, u64, CourseOrigin) {
    let spec = fixture.get_screen().round.unwrap().spec;
    (spec.mode, spec.seed, spec.origin)
}

#[test]
fn journey_is_default_mode_and_its_course_can_be_retried() {
    let mut fixture = UiFixture::from_config(StartupConfig::default());
    let (mode, seed, origin) = get_course(fixture.tap_key(TestKey::Enter));
    assert_eq!((mode, origin), (Mode::Journey, CourseOrigin::Random));
    let (_, next_seed, _) =
        get_course(fixture.simulate_crash().advance_ms(500).tap_key(TestKey::Up));
    assert_ne!(next_seed, seed);
    assert_eq!(
        get_course(fixture.simulate_crash().advance_ms(500).click_button(Command::SameCourse)),
        (mode, next_seed, CourseOrigin::Chosen)
    );
    assert_eq!(
        get_course(fixture.simulate_crash().advance_ms(500).tap_key(TestKey::Up)),
        (mode, next_seed, CourseOrigin::Chosen)
    );
    assert_eq!(
        get_course(fixture.simulate_crash().advance_ms(500).click_button(Command::NewCourse)).2,
        CourseOrigin::Random
    );
}

#[test]
fn daily_course_is_seeded_by_date_and_persists_across_restart() {
    let mut fixture = UiFixture::from_config(StartupConfig::default());
    fixture.click_button(Command::PlayCourse(Mode::Journey, CourseRequest::Today));
    assert_eq!(
        get_course(fixture.simulate_crash().advance_ms(500).tap_key(TestKey::Up)),
        (Mode::Journey, TODAY, CourseOrigin::Daily)
    );
}

#[test]
fn daily_course_is_repeated_after_midnight() {
    for retry in [Input::ActivateButton(Command::SameCourse), TestKey::Up.to_press()] {
        let mut fixture = UiFixture::from_config(StartupConfig::default());
        fixture
            .click_button(Command::PlayCourse(Mode::Journey, CourseRequest::Today))
            .simulate_crash()
            .advance_ms(500);
        fixture.get_date = || TODAY + 1;
        assert_eq!(
            get_course(fixture.send_input(retry)),
            (Mode::Journey, TODAY, CourseOrigin::Daily)
        );
        fixture.simulate_crash().advance_ms(500).click_button(Command::Menu).advance_ms(500);
        fixture.click_button(Command::PlayCourse(Mode::Journey, CourseRequest::Today));
        assert_eq!(get_course(&fixture).1, TODAY + 1);
    }
}

#[test]
fn course_code_accepts_keys_and_clicks_without_overflow() {
    let mut fixture = UiFixture::from_config(StartupConfig::default());
    let type_keys = |fixture: &mut UiFixture, names: &str| {
        for name in names.split(' ') {
            let mapping = InputMapping { key: Some(parse_key(name)), ..InputMapping::default() };
            fixture.send_input(Input::Press(InputSource::Key(99), mapping));
        }
    };
    type_keys(fixture.click_button(Command::CodeInput), "h 4 Minus 8 1 Backspace 2");
    fixture.tap_key(TestKey::One).tap_key(TestKey::Enter);
    assert_eq!(get_course(&fixture), (Mode::Hard, 4_821, CourseOrigin::Chosen));

    fixture
        .simulate_crash()
        .advance_ms(500)
        .click_button(Command::Menu)
        .click_button(Command::CodeInput);
    (0..25).for_each(|_| _ = fixture.click_button(Command::AppendDigit(1)));
    fixture.click_button(Command::EraseDigit).click_button(Command::SetCodeMode(Mode::Easy));
    assert_eq!(
        fixture.get_screen().page,
        Page::CodeInput(CourseCodeInput {
            mode: Mode::Easy,
            seed: Some(1_111_111_111_111_111_111)
        })
    );
}

#[test]
fn music_follows_biome_and_resets_on_restart() {
    let mut fixture = UiFixture::with_running_round(Mode::Journey);
    assert_eq!(
        fixture.send_event(UiEvent::BiomeEntered(Biome::Forest)).ui.get_audio_state().biome,
        Biome::Forest
    );
    assert_eq!(
        fixture.simulate_crash().advance_ms(500).tap_key(TestKey::Up).ui.get_audio_state().biome,
        Biome::Desert
    );
}
