//! Mouse-only play, rebound keys, NumLock, modifier combinations and focus clicks.

use std::fs;

use dino_run::internal::model::{Command, Control};
use rules::{AnimationFrame, Mode};

use crate::common::wait_until;
use crate::fixture::{DesktopFixture, GameProcess};
use crate::screenshot::{GOLD, Screenshot};

/// Whether the dinosaur is more than 60 pixels above the ground.
pub(crate) fn is_airborne(screenshot: &Screenshot) -> bool {
    screenshot.find_dinosaur().is_some_and(|pose| pose.height > 60)
}

pub(crate) fn is_ducking(screenshot: &Screenshot) -> bool {
    screenshot.find_dinosaur().is_some_and(|pose| matches!(pose.frame, AnimationFrame::Duck(_)))
}

pub(crate) fn is_running(screenshot: &Screenshot) -> bool {
    screenshot.find_dinosaur().is_some_and(|pose| matches!(pose.frame, AnimationFrame::Run(_)))
}

/// Runs the xdotool command `press`, blocks until a screenshot satisfies `condition`, and then runs
/// `release`.
pub(crate) fn hold_input_until(
    game: &GameProcess,
    [press, release]: [&str; 2],
    condition: fn(&Screenshot) -> bool,
) {
    game.desktop.run_xdotool(press);
    game.wait_for_screen(press, condition);
    game.desktop.run_xdotool(release);
}

/// Returns an empty string if `settings.toml` cannot be read.
pub(crate) fn read_settings_file(desktop: &DesktopFixture) -> String {
    fs::read_to_string(desktop.get_data_directory().join("settings.toml")).unwrap_or_default()
}

#[test]
#[ignore = "needs Xvfb"]
fn game_is_playable_with_mouse_only() {
    let desktop = DesktopFixture::new();
    let mut game = desktop.start_game("--seed 1");
    game.click_buttons(&[Command::Play(Mode::Easy)]);
    game.wait_for_screen("a run to start", is_running);
    hold_input_until(&game, ["mousedown 1", "mouseup 1"], is_airborne);
    hold_input_until(&game, ["mousedown 3", "mouseup 3"], is_ducking);
    game.wait_for_screen("the duck to end", is_running);
    let press_on_ground = format!("mousemove --window {} 300 275 mousedown 1", game.window_id);
    hold_input_until(&game, [&press_on_ground, "mouseup 1"], is_ducking);

    game.click_at(750, 282);
    game.wait_for_screen("the pause screen", Screenshot::is_paused);
    game.click_at(290, 108);
    game.wait_for_screen("the game-over screen", Screenshot::is_game_over);
    game.click_at(100, 100);
    game.wait_for_screen("a new run", is_running);
    game.wait_for_points();
    game.click_at(750, 282);
    game.click_at(500, 108);
    game.wait_for_screen("the menu", Screenshot::is_menu);
    game.click_buttons(&[Command::Quit]);
    assert!(game.process.wait_for_exit().success());
    assert_eq!(desktop.read_scores().len(), 2);
}

#[test]
#[ignore = "needs Xvfb"]
fn rebound_key_persists_across_restart_and_appears_in_hint() {
    let desktop = DesktopFixture::new();
    let capture_hint =
        |game: &GameProcess| game.take_screenshot().get_region(rules::Rect::new(0, 280, 800, 18));
    let default_hint = capture_hint(&desktop.start_game("--mode easy"));
    let game = desktop.start_game("");
    game.click_buttons(&[Command::Settings, Command::KeyBindings, Command::Rebind(Control::Jump)]);
    game.press_keys("j");
    wait_until("the key binding to be saved", || {
        read_settings_file(&desktop) == "jump_keys = \"J\"\n"
    });
    game.close_window();

    let game = desktop.start_game("--mode easy");
    assert!(capture_hint(&game) != default_hint);
    hold_input_until(&game, ["keydown j", "keyup j"], is_airborne);
}

#[test]
#[ignore = "needs Xvfb"]
fn keypad_release_matches_its_press_when_numlock_toggles() {
    let desktop = DesktopFixture::new();
    let game = desktop.start_game("--mode easy");
    let [up_keycode, down_keycode] = ["80", "88"];
    // Pressed with NumLock off and released with it on, and then the reverse.
    for _ in 0..2 {
        hold_input_until(
            &game,
            [&format!("keydown {down_keycode}"), &format!("key Num_Lock keyup {down_keycode}")],
            is_ducking,
        );
        game.wait_for_screen("the duck to end", is_running);
    }
    hold_input_until(
        &game,
        [&format!("key Num_Lock keydown {up_keycode}"), &format!("keyup {up_keycode}")],
        is_airborne,
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn modifier_combinations_are_ignored_and_alt_enter_toggles_full_screen() {
    let desktop = DesktopFixture::new();
    let game = desktop.start_game("--overlay");
    // Selects the director in the overlay and Quit in the menu, before the key combinations.
    game.press_keys("Tab Tab Up super+q ctrl+q alt+s alt+Return");
    wait_until("full screen", || game.get_window_rect().w == 1_920);
    // The mute setting is saved only if the game has not quit and the director is not stalled.
    game.press_keys("m");
    wait_until("`muted = true` in settings.toml", || {
        read_settings_file(&desktop).contains("muted = true")
    });
    game.press_keys("alt+Return");
    wait_until("windowed mode", || game.get_window_rect().w < 1_920);
    game.close_window();
}

#[test]
#[ignore = "needs Xvfb"]
fn escape_resumes_and_space_activates_selected_button_after_crash() {
    let desktop = DesktopFixture::new();
    let game = desktop.start_game("--mode easy --seed 1");
    game.press_keys("Escape");
    game.wait_for_screen("the pause screen", Screenshot::is_paused);
    game.press_keys("Escape");
    game.wait_for_screen("the game-over screen of the resumed run", Screenshot::is_game_over);
    game.press_keys("Right Right");
    game.wait_for_screen("the selection to leave Restart", |screenshot| {
        !screenshot.is_game_over() && screenshot.has_color(GOLD)
    });
    game.press_keys("space");
    game.wait_for_screen("the leaderboard", Screenshot::is_leaderboard);
    assert_eq!(desktop.read_scores().len(), 1);
}

#[test]
#[ignore = "needs Xvfb"]
fn click_that_focuses_the_window_does_not_end_the_paused_run() {
    let desktop = DesktopFixture::new();
    let game = desktop.start_game("--mode easy --seed 1");
    desktop.run_xdotool(&format!("windowmove --sync {} 0 0", game.window_id));
    let _other_window = desktop.start_game("");
    game.wait_for_screen("the pause screen", Screenshot::is_paused);
    // Clicks the Menu button. The saved mute setting then shows that the click has been handled.
    game.click_at(500, 108);
    wait_until("the game window to get focus", || {
        desktop.try_run_xdotool("getactivewindow").as_ref() == Some(&game.window_id)
    });
    game.press_keys("m");
    wait_until("`muted = true` in settings.toml", || {
        read_settings_file(&desktop).contains("muted = true")
    });
    game.press_keys("Escape");
    game.wait_for_screen("the game-over screen of the resumed run", Screenshot::is_game_over);
}

#[test]
#[ignore = "needs Xvfb"]
fn volume_follows_a_dragged_mouse_and_a_held_arrow() {
    let desktop = DesktopFixture::new();
    let game = desktop.start_game("");
    game.click_buttons(&[Command::Settings]);
    let format_mouse_move = |x| format!("mousemove --window {} {x} 60", game.window_id);
    desktop.run_xdotool(&format!(
        "{} mousedown 1 {} mouseup 1",
        format_mouse_move(232),
        format_mouse_move(296)
    ));
    wait_until("`music = 5` in settings.toml", || read_settings_file(&desktop) == "music = 5\n");
    desktop.run_xdotool("keydown Right");
    wait_until("`music = 10` in settings.toml", || read_settings_file(&desktop) == "music = 10\n");
}
