//! The result of a crash: its replay, rewinding from it, and practice.

use std::collections::BTreeSet;

use dino_run::internal::messages::Input;
use dino_run::internal::model::{
    Command, Language, OverlayMode, Page, Progress, RoundPhase, ScoreSummary, Settings,
};
use dino_run::internal::render::{AccessibleText, Compositor, Scene};
use dino_run::internal::state::{InitialPage, StartupConfig, UiEvent};
use rules::{Biome, CourseRequest, Mode, Ranking, RoundSpec};

use crate::common::TestKey;
use crate::fixture::UiFixture;

fn get_spec(fixture: &UiFixture) -> RoundSpec {
    fixture.get_screen().round.unwrap().spec
}

fn create_crashed_fixture(mode: Mode, settings: Settings, keys: &str) -> UiFixture {
    let initial_page = InitialPage::Round(mode, CourseRequest::Seed(2));
    let mut fixture =
        UiFixture::from_config(StartupConfig { initial_page, settings, ..Default::default() });
    fixture.play_to_crash(keys);
    fixture.advance_ms(500);
    fixture
}

#[test]
fn rewind_works_by_key_pointer_and_screen_reader_and_counts_down() {
    let methods: [fn(&mut UiFixture) -> &mut UiFixture; 4] = [
        |fixture| fixture.tap_key(TestKey::R),
        // A gamepad sends the same actions as these keys.
        |fixture| fixture.tap_key(TestKey::Left).tap_key(TestKey::Enter),
        |fixture| fixture.click_button(Command::Rewind),
        |fixture| fixture.send_input(Input::ActivateButton(Command::Rewind)),
    ];
    for (mode, rewind) in
        Mode::ALL.into_iter().flat_map(|mode| methods.map(|method| (mode, method)))
    {
        let mut fixture = create_crashed_fixture(mode, Settings::default(), "");
        std::assert_matches!(
            rewind(&mut fixture).get_phase(),
            Some(RoundPhase::Countdown { number: 3, .. })
        );
        assert_eq!((get_spec(&fixture).ranking, get_spec(&fixture).seed), (Ranking::Practice, 2));
        assert_eq!(
            (fixture.advance_ms(1_200).get_phase(), fixture.get_screen().replay),
            (Some(RoundPhase::Running), None)
        );
    }
}

#[test]
fn after_rewind_enter_rewinds_again_and_jump_key_starts_ranked_run() {
    let mut fixture = create_crashed_fixture(Mode::Easy, Settings::default(), "");
    fixture.tap_key(TestKey::R).advance_ms(1_200).simulate_crash().advance_ms(500);
    assert_eq!(fixture.get_screen().get_focused_command(), Some(Command::Rewind));
    let spec = get_spec(fixture.tap_key(TestKey::Up));
    assert_eq!(
        (spec.ranking, spec.get_first_tick(), fixture.get_phase()),
        (Ranking::Ranked, 1, Some(RoundPhase::Running))
    );
}

#[test]
fn practice_offers_only_reached_biomes_and_restarts_in_same_biome() {
    let mut fixture = UiFixture::from_config(StartupConfig::default());
    let progress = Progress { furthest_biome: Biome::Glacier, ..Default::default() };
    fixture
        .send_event(UiEvent::ScoresUpdated(ScoreSummary { progress, ..Default::default() }))
        .click_button(Command::Practice);
    fixture.send_input(Input::ActivateButton(Command::PlayBiome(Biome::Volcano)));
    assert_eq!(
        (fixture.get_screen().page, fixture.get_screen().buttons.len()),
        (Page::Practice, 4)
    );

    fixture.tap_key(TestKey::Enter).play_to_crash("");
    let spec = get_spec(fixture.advance_ms(500).tap_key(TestKey::Up));
    assert_eq!(
        (spec.id.0, spec.practice_biome, spec.ranking),
        (2, Some(Biome::Glacier), Ranking::Practice)
    );
    assert_eq!(fixture.get_screen().round.unwrap().biome, Biome::Glacier);
}

#[test]
fn replay_animates_and_then_goes_idle_or_with_reduce_motion_is_still() {
    for (mode, reduce_motion) in
        Mode::ALL.into_iter().flat_map(|mode| [(mode, false), (mode, true)])
    {
        let mut fixture =
            create_crashed_fixture(mode, Settings { reduce_motion, ..Default::default() }, "");
        let mut capture_frame = |ms| {
            let scene = Scene::new(fixture.advance_ms(ms).get_screen());
            let pixels = Compositor::default()
                .draw_frame(&scene, OverlayMode::Off, fixture.now)
                .get_pixels()
                .to_vec();
            (pixels, scene.is_animating(fixture.now))
        };
        let frames = [500, 1_000, 1_000, 5_000, 1_000].map(&mut capture_frame);
        let distinct_count = frames.iter().map(|(pixels, _)| pixels).collect::<BTreeSet<_>>().len();
        assert_eq!(distinct_count, if reduce_motion { 1 } else { 4 }, "{mode:?}");
        assert_eq!(
            frames.map(|(_, is_animating)| is_animating),
            [!reduce_motion, !reduce_motion, !reduce_motion, false, false]
        );
    }
}

#[test]
fn screen_reader_gets_advice_in_real_time_in_both_languages() {
    let cases = [
        (Language::English, false, "Jump 60 ms earlier"),
        (Language::English, true, "Jump 90 ms earlier"),
        (Language::Chinese, false, "早 60 毫秒起跳"),
    ];
    for (language, slow_mode, expected) in cases {
        let settings = Settings { language: Some(language), slow_mode, ..Default::default() };
        let screen =
            create_crashed_fixture(Mode::Classic, settings, "162+jump,163-jump").get_screen();
        assert_eq!(AccessibleText::from_screen(&screen).announcements[1], expected);
    }
}
