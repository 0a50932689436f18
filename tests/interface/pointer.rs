//! Tests of double clicks, the click that focuses the window, the result screen and slider drags.

use std::assert_matches;

use dino_run::internal::messages::{Input, InputSource};
use dino_run::internal::model::{Command, Page, RoundPhase, Setting};
use dino_run::internal::state::{StartupConfig, UiEffect, UiEvent};
use rules::{Mode, Point};

use crate::common::TestKey;
use crate::fixture::UiFixture;

/// Returns a fixture for the menu, each page that it opens, the key bindings page, a paused round
/// and both result screens.
fn open_each_page() -> Vec<UiFixture> {
    let open_page = |commands: &[Command]| {
        let mut fixture = UiFixture::from_config(StartupConfig::default());
        commands.iter().for_each(|&command| _ = fixture.send_input(Input::ActivateButton(command)));
        fixture
    };
    use Command::{CodeInput, KeyBindings, Labs, Leaderboard, Settings};
    let paths: [&[Command]; 6] =
        [&[], &[CodeInput], &[Leaderboard], &[Labs], &[Settings], &[Settings, KeyBindings]];
    let [mut paused, mut result_card, mut classic_dialog] =
        [Mode::Easy, Mode::Easy, Mode::Classic].map(UiFixture::with_running_round);
    paused.tap_key(TestKey::Escape);
    result_card.simulate_crash().advance_ms(500);
    classic_dialog.simulate_crash().advance_ms(500);
    paths.map(open_page).into_iter().chain([paused, result_card, classic_dialog]).collect()
}

#[test]
fn second_click_of_double_click_never_presses_another_button() {
    let mut covered_count = 0;
    for (page_index, page_fixture) in open_each_page().iter().enumerate() {
        for button in page_fixture.get_screen().buttons {
            let (mut fixture, point) =
                (open_each_page().remove(page_index), button.rect.get_center());
            let expected = fixture.click_point(point).advance_ms(150).get_screen();
            let is_covered = (expected.buttons.iter())
                .any(|other| other.rect.contains(point) && other.command != button.command);
            if is_covered {
                covered_count += 1;
                fixture.effects.clear();
                fixture
                    .click_point(Point { x: point.x + 2, ..point })
                    .advance_ms(150)
                    .click_point(point);
                assert_eq!(
                    (fixture.get_screen(), &fixture.effects),
                    (expected, &vec![]),
                    "{button:?}"
                );
            }
        }
    }
    assert!(covered_count > 0, "covered_count is 0: no click changed the button under the pointer");
}

#[test]
fn double_click_back_to_result_does_not_restart() {
    let mut fixture = UiFixture::with_running_round(Mode::Easy);
    fixture.simulate_crash().advance_ms(500).click_button(Command::Leaderboard);
    let point = fixture.find_button(Command::Back).rect.get_center();
    fixture.click_point(point).advance_ms(150).click_point(point);
    assert_matches!(fixture.get_phase(), Some(RoundPhase::Over { .. }));
}

#[test]
fn separate_click_at_same_point_presses_new_button() {
    let mut fixture = UiFixture::from_config(StartupConfig::default());
    let quit_rect = fixture.find_button(Command::Quit).rect;
    let back_rect = fixture.click_button(Command::Leaderboard).find_button(Command::Back).rect;
    let point = back_rect.compute_intersection(quit_rect).unwrap().get_center();
    assert!(!fixture.click_point(point).click_point(point).effects.contains(&UiEffect::Quit));
    assert!(fixture.advance_ms(500).click_point(point).effects.contains(&UiEffect::Quit));
}

#[test]
fn click_that_focuses_window_presses_no_button() {
    for is_focus_reported_first in [true, false] {
        let mut fixture = UiFixture::with_running_round(Mode::Easy);
        fixture.send_input(Input::FocusLost).advance_ms(5_000);
        match is_focus_reported_first {
            true => {
                fixture.send_input(Input::FocusGained).advance_ms(20).click_button(Command::Menu)
            }
            false => {
                fixture.click_button(Command::Menu).advance_ms(20).send_input(Input::FocusGained)
            }
        };
        assert_eq!(fixture.get_phase(), Some(RoundPhase::Paused));
        assert_eq!(fixture.click_button(Command::Settings).get_screen().page, Page::Settings);
    }
}

#[test]
fn first_click_after_keyboard_refocus_presses_button() {
    let mut fixture = UiFixture::with_running_round(Mode::Easy);
    fixture.send_input(Input::FocusLost).send_input(Input::FocusGained).advance_ms(300);
    assert_eq!(fixture.click_button(Command::Menu).get_screen().page, Page::Menu);
}

#[test]
fn click_on_result_screen_restarts_unless_near_button() {
    for mode in Mode::ALL {
        let mut fixture = UiFixture::with_running_round(mode);
        let button = fixture.simulate_crash().advance_ms(500).find_button(Command::Menu).rect;
        fixture.click_point(Point { x: button.get_center().x, y: button.y - 4 });
        assert_eq!(fixture.count_started_rounds(), 1, "{mode:?}");
        assert_eq!(
            fixture.click_point(Point { x: 400, y: 160 }).count_started_rounds(),
            2,
            "{mode:?}"
        );
    }
}

#[test]
fn volume_slider_tracks_drag_until_release() {
    for source in [InputSource::LeftButton, InputSource::Touch(1)] {
        let mut fixture = UiFixture::from_config(StartupConfig::default());
        let button = fixture
            .click_button(Command::Settings)
            .find_button(Command::ChangeSetting(Setting::Music));
        let slider = button.compute_value_area();
        let locate_level = |level: i32, y| Point { x: slider.x + 16 * level - 8, y };
        let get_levels = |fixture: &mut UiFixture| {
            let settings = fixture.ui.get_settings();
            [settings.music.get_level(), settings.effects.get_level()]
        };
        assert_eq!(
            get_levels(fixture.send_input(Input::PressAt(source, locate_level(2, slider.y)))),
            [2, 9]
        );
        // The pointer moves over the row below, and beyond both ends of the slider.
        for (level, expected) in [(5, 5), (-3, 0), (14, 10)] {
            fixture.send_event(UiEvent::PointerMoved(locate_level(level, slider.y + 34)));
            assert_eq!(get_levels(&mut fixture), [expected, 9]);
        }
        fixture.send_input(Input::ReleaseAt(source, locate_level(4, slider.y)));
        assert_eq!(
            get_levels(fixture.send_event(UiEvent::PointerMoved(locate_level(8, slider.y)))),
            [4, 9]
        );
    }
}
