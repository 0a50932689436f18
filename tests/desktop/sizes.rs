//! The window's initial size, and its persistence across restarts.

use std::fs;

use crate::common::wait_until;
use crate::fixture::{DesktopFixture, GameProcess};
use crate::input::read_settings_file;
use crate::screenshot::{GOLD, SKY_BLUE};

#[test]
#[ignore = "needs Xvfb"]
fn user_window_size_and_full_screen_persist_but_automatic_size_does_not() {
    let desktop = DesktopFixture::new();
    let start_game =
        || desktop.spawn_and_wait_for_window(&mut desktop.create_default_scale_command(&[], ""));
    let game = start_game();
    assert_eq!((game.get_window_rect().w, game.get_window_rect().h), (1_600, 600));
    game.press_keys("F3 F3");
    wait_until("the window to grow for the overlay panel", || game.get_window_rect().h > 600);
    game.close_window();
    desktop.start_game("").close_window();
    assert!(!desktop.get_data_directory().join("settings.toml").exists());

    let game = start_game();
    desktop.run_xdotool(&format!("windowsize {} 1000 500", game.window_id));
    wait_until("the window to be resized", || game.get_window_rect().w == 1_000);
    game.press_keys("F11");
    wait_until("full screen", || game.get_window_rect().w == 1_920);
    game.close_window();

    let game = start_game();
    wait_until("full screen after the restart", || game.get_window_rect().w == 1_920);
    game.press_keys("F11");
    wait_until("the previous window size", || {
        (game.get_window_rect().w, game.get_window_rect().h) == (1_000, 500)
    });
    game.close_window();
    let settings = fs::read_to_string(desktop.get_data_directory().join("settings.toml")).unwrap();
    assert_eq!(settings, "full_screen = false\nwindow_size = \"1000x500\"\n");
}

#[test]
#[ignore = "needs Xvfb"]
fn maximized_window_reopens_maximized_and_restores_to_its_earlier_size() {
    let desktop = DesktopFixture::new();
    let start_game =
        || desktop.spawn_and_wait_for_window(&mut desktop.create_default_scale_command(&[], ""));
    let toggle_maximized = |game: &GameProcess| {
        // A double click on the title bar.
        let window_rect = game.get_window_rect();
        desktop.run_xdotool(&format!(
            "mousemove {} {} click --repeat 2 --delay 0 1",
            window_rect.x + 300,
            window_rect.y - 8
        ));
    };
    let game = start_game();
    toggle_maximized(&game);
    game.wait_for_screen("a maximized window", |screenshot| {
        screenshot.get_pixel(1_915, 2) == Some(SKY_BLUE)
    });
    game.close_window();
    assert_eq!(read_settings_file(&desktop), "maximized = true\n");

    let game = start_game();
    game.wait_for_screen("a maximized window after the restart", |screenshot| {
        screenshot.get_pixel(1_915, 2) == Some(SKY_BLUE)
    });
    toggle_maximized(&game);
    wait_until("the previous window size", || {
        (game.get_window_rect().w, game.get_window_rect().h) == (1_600, 600)
    });
    game.close_window();
    assert_eq!(read_settings_file(&desktop), "maximized = false\n");
}

#[test]
#[ignore = "needs Xvfb and weston"]
fn wayland_window_fits_desktop_at_scale_2_and_sets_app_id() {
    let desktop = DesktopFixture::new();
    // On OpenGL, since weston 10's pixman renderer can crash when a title bar is rescaled.
    let (_weston, window_id) =
        desktop.start_weston("desktop", "--width=940 --height=510 --scale=2");
    let mut command = desktop.create_default_scale_command(&[], "");
    let command = command.envs([("WAYLAND_DISPLAY", "wayland"), ("WAYLAND_DEBUG", "1")]);
    let mut game = desktop.spawn_game(command.env_remove("DISPLAY"));
    game.window_id = window_id;
    game.wait_for_screen("the whole menu at scale 2", |screenshot| {
        let (sky, button) =
            (screenshot.find_color_bounds(SKY_BLUE), screenshot.find_color_bounds(GOLD));
        sky.zip(button)
            .is_some_and(|(sky, button)| sky.w == 1_600 && button.get_right() > sky.x + 1_530)
    });
    assert!(game.read_stderr().contains("set_app_id(\"dino-run\")"));
}

#[test]
#[ignore = "needs Xvfb and weston"]
fn wayland_window_reopens_maximized() {
    let desktop = DesktopFixture::new();
    fs::write(desktop.get_data_directory().join("settings.toml"), "maximized = true\n").unwrap();
    let (_weston, window_id) = desktop.start_weston("desktop", "--width=1200 --height=700");
    let mut command = desktop.create_default_scale_command(&[], "");
    let mut game =
        desktop.spawn_game(command.env("WAYLAND_DISPLAY", "wayland").env_remove("DISPLAY"));
    game.window_id = window_id;
    game.wait_for_screen("sky across the whole desktop", |screenshot| {
        screenshot.find_color_bounds(SKY_BLUE).is_some_and(|sky| sky.w == 1_200)
    });
    game.process.send_signal("TERM");
    game.process.wait_for_exit();
    assert_eq!(read_settings_file(&desktop), "maximized = true\n");
}
