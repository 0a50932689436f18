//! The window grows for the overlay panel and shrinks back, even if the window manager delays the
//! resize requests.

use dino_run::internal::model::{Layout, OverlayMode};

use crate::common::wait_until;
use crate::fixture::{DesktopFixture, GameProcess};

const QUIT_BUTTON_POSITION: (i32, i32) = (700, 229);

#[track_caller]
fn wait_for_window_to_fit(game: &GameProcess, overlay_mode: OverlayMode) {
    let canvas_size = Layout::Playfield.get_canvas_size(overlay_mode);
    wait_until(&format!("a window that fits overlay {overlay_mode:?}"), || {
        let window_rect = game.get_window_rect();
        (window_rect.w as u32, window_rect.h as u32) == (canvas_size.width, canvas_size.height)
    });
}

/// The game handles all of `keys` before the window manager handles any resulting request.
fn press_keys_with_window_manager_stopped(game: &GameProcess, keys: &str) {
    game.desktop.window_manager.send_signal("STOP");
    // The saved mute setting shows that the preceding keys have been handled.
    game.press_keys(&format!("{keys} m"));
    wait_until("the mute key to be handled", || {
        game.desktop.get_data_directory().join("settings.toml").exists()
    });
    game.desktop.window_manager.send_signal("CONT");
}

fn enter_full_screen(game: &GameProcess) {
    game.press_keys("F11");
    wait_until("full screen", || game.get_window_rect().w == 1_920);
}

#[test]
#[ignore = "needs Xvfb"]
fn overlay_opened_in_full_screen_grows_window_afterwards() {
    let desktop = DesktopFixture::new();
    let game = desktop.start_game("");
    enter_full_screen(&game);
    game.press_keys("F3 F3 F11");
    wait_for_window_to_fit(&game, OverlayMode::Full);
    game.press_keys("F3");
    wait_for_window_to_fit(&game, OverlayMode::Off);
    game.close_window();
}

#[test]
#[ignore = "needs Xvfb"]
fn overlay_opened_while_leaving_full_screen_grows_window() {
    let desktop = DesktopFixture::new();
    let game = desktop.start_game("");
    enter_full_screen(&game);
    press_keys_with_window_manager_stopped(&game, "F11 F3 F3");
    wait_for_window_to_fit(&game, OverlayMode::Full);
    game.press_keys("F3");
    wait_for_window_to_fit(&game, OverlayMode::Off);
}

#[test]
#[ignore = "needs Xvfb"]
fn overlay_reopened_before_window_shrinks_restores_size_on_close() {
    let desktop = DesktopFixture::new();
    let game = desktop.start_game("--overlay");
    press_keys_with_window_manager_stopped(&game, "F3 F3 F3");
    wait_for_window_to_fit(&game, OverlayMode::Full);
    game.press_keys("F3");
    wait_for_window_to_fit(&game, OverlayMode::Off);
}

#[test]
#[ignore = "needs Xvfb"]
fn click_uses_current_pointer_position_after_window_moves() {
    let desktop = DesktopFixture::new();
    let game = desktop.start_game("");
    let original_rect = game.get_window_rect();
    desktop.run_xdotool(&format!(
        "mousemove {} {}",
        original_rect.x + QUIT_BUTTON_POSITION.0,
        original_rect.y + QUIT_BUTTON_POSITION.1
    ));
    game.press_keys("F3 F3");
    wait_for_window_to_fit(&game, OverlayMode::Full);
    wait_until("the window to move up", || game.get_window_rect().y + 100 < original_rect.y);
    desktop.run_xdotool("click 1 key F3");
    wait_until("the original window geometry", || game.get_window_rect() == original_rect);
    game.press_keys("m");
    wait_until("the mute key to be handled", || {
        desktop.get_data_directory().join("settings.toml").exists()
    });
    // The pointer has not moved, so it is over Quit again.
    desktop.run_xdotool("click 1");
    assert!({ game }.process.wait_for_exit().success());
}
