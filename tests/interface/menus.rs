//! Tests of page navigation, the settings and the lab list.

use dino_run::internal::messages::LabCommand;
use dino_run::internal::model::{Command, LabInfo, LabPage, Language, Page, Setting, Settings};
use dino_run::internal::render::Scene;
use dino_run::internal::state::{StartupConfig, UiEffect};
use rules::Mode;

use crate::common::{TestKey, find_lab};
use crate::fixture::{UiFixture, wait_for_lab_view};

fn get_saved_settings(fixture: &UiFixture) -> Vec<Settings> {
    fixture
        .effects
        .iter()
        .filter_map(|effect| {
            if let UiEffect::SaveSettings(settings) = effect { Some(*settings) } else { None }
        })
        .collect()
}

#[test]
fn keyboard_and_mouse_navigate_to_same_page() {
    for (button_index, button) in UiFixture::from_config(StartupConfig::default())
        .get_screen()
        .buttons
        .into_iter()
        .enumerate()
    {
        let (mut keyboard_fixture, mut mouse_fixture) = (
            UiFixture::from_config(StartupConfig::default()),
            UiFixture::from_config(StartupConfig::default()),
        );
        (0..button_index).for_each(|_| _ = keyboard_fixture.tap_key(TestKey::Down));
        keyboard_fixture.tap_key(TestKey::Enter);
        mouse_fixture.click_button(button.command);
        assert_eq!(
            (keyboard_fixture.get_screen().page, keyboard_fixture.get_screen().round),
            (mouse_fixture.get_screen().page, mouse_fixture.get_screen().round)
        );
        assert_eq!(
            mouse_fixture.get_screen().page == Page::Menu,
            mouse_fixture.effects.contains(&UiEffect::Quit)
        );
    }
}

#[test]
fn leaderboard_reloads_scores_and_returns_to_result_screen() {
    let mut fixture = UiFixture::with_running_round(Mode::Easy);
    fixture.simulate_crash().advance_ms(500).effects.clear();
    fixture.click_button(Command::Leaderboard).tap_key(TestKey::Left);
    assert_eq!(
        (
            fixture.get_screen().page,
            fixture.count_effects(|effect| *effect == UiEffect::RequestLeaderboard)
        ),
        (Page::Leaderboard(Mode::Journey), 2)
    );
    let screen = fixture.tap_key(TestKey::Escape).get_screen();
    assert_eq!(screen.buttons[screen.focus_index].command, Command::Restart);
}

#[test]
fn setting_changes_are_saved_but_command_line_overrides_are_not() {
    let mut fixture = UiFixture::from_config(StartupConfig {
        mute_override: true,
        language_override: Some(Language::Chinese),
        ..StartupConfig::default()
    });
    fixture.click_button(Command::Settings).tap_key(TestKey::Left);
    let saved = get_saved_settings(&fixture)[0];
    assert_eq!((saved.music.get_level(), saved.muted, saved.language), (6, false, None));
    fixture
        .click_button(Command::ChangeSetting(Setting::Language))
        .tap_key(TestKey::M)
        .tap_key(TestKey::M);
    let saved = get_saved_settings(&fixture)[3];
    assert_eq!(
        (saved.muted, saved.language, fixture.get_screen().language),
        (true, Some(Language::English), Language::English)
    );
}

#[test]
fn language_defaults_to_locale_unless_configured() {
    let system_language = Language::from_locale("zh-CN");
    assert_eq!(
        UiFixture::from_config(StartupConfig { system_language, ..StartupConfig::default() })
            .get_screen()
            .language,
        Language::Chinese
    );
    let settings = Settings { language: Some(Language::English), ..Settings::default() };
    assert_eq!(
        UiFixture::from_config(StartupConfig {
            system_language,
            settings,
            ..StartupConfig::default()
        })
        .get_screen()
        .language,
        Language::English
    );
}

fn open_lab_list(labs: impl IntoIterator<Item = LabPage>) -> UiFixture {
    let mut fixture = UiFixture::from_config(StartupConfig {
        labs: labs.into_iter().collect(),
        ..StartupConfig::default()
    });
    fixture.click_button(Command::Labs).effects.clear();
    fixture
}

#[test]
fn space_key_cycles_lab_variants() {
    let page = find_lab("backpressure").get_first_page();
    let mut fixture = open_lab_list([page]);
    fixture
        .click_button(Command::Lab(page))
        .tap_key(TestKey::Space)
        .tap_key(TestKey::Right)
        .tap_key(TestKey::Space)
        .tap_key(TestKey::Space);
    fixture
        .tap_key(TestKey::Escape)
        .effects
        .retain(|effect| matches!(effect, UiEffect::SendLabCommand(_)));
    let open_commands =
        [0, 1, 2, 0].map(|variant_index| LabCommand::Open(LabPage { variant_index, ..page }));
    assert_eq!(
        fixture.effects,
        open_commands
            .into_iter()
            .chain([LabCommand::Close])
            .map(UiEffect::SendLabCommand)
            .collect::<Vec<_>>()
    );
}

#[test]
fn stale_lab_view_is_hidden_after_variant_change() {
    let page = find_lab("torn").get_first_page();
    let mut fixture = open_lab_list([page]);
    let mut scene = Scene::new(fixture.click_button(Command::Lab(page)).get_screen());
    scene.set_lab_view(wait_for_lab_view(page, &[], |_| true));
    assert!(scene.get_lab_view().is_some());
    scene.screen = fixture.tap_key(TestKey::Space).get_screen();
    assert!(scene.get_lab_view().is_none());
}

#[test]
fn lab_list_paginates_any_number_of_labs() {
    let create_lab_page = |number| {
        let LabInfo { description, goal, columns, variants, .. } = find_lab("torn").info;
        let info =
            LabInfo { name: format!("lab {number}").leak(), description, goal, columns, variants };
        LabPage { lab: Box::leak(Box::new(info)), ..find_lab("torn").get_first_page() }
    };
    let labs: Vec<_> = (0..40).map(create_lab_page).collect();
    let mut fixture = open_lab_list(labs.clone());
    assert_eq!(fixture.tap_key(TestKey::Down).tap_key(TestKey::Right).get_screen().focus_index, 5);
    for lab in labs {
        if !fixture.get_screen().buttons.iter().any(|button| button.command == Command::Lab(lab)) {
            fixture.click_button(Command::NextLabListPage);
        }
        assert_eq!(fixture.click_button(Command::Lab(lab)).get_screen().page, Page::Lab(lab));
        let list_screen = fixture.tap_key(TestKey::Escape).get_screen();
        assert_eq!(list_screen.buttons[list_screen.focus_index].command, Command::Lab(lab));
    }
    assert_eq!(fixture.click_button(Command::NextLabListPage).get_screen().page, Page::Labs(0));
}
