//! `cargo exercise --step`, from the command to the real window.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::common::{GAME_BINARY, wait_for_value};
use crate::fixture::DesktopFixture;
use crate::screenshot::{GOLD, RED, Screenshot};

fn has_failed(screenshot: &Screenshot) -> bool {
    screenshot.get_pixel(20, 560) == Some(RED)
}

/// Whether line `number` of the starter is highlighted. Its first line takes two rows.
fn is_line_next(screenshot: &Screenshot, number: i32) -> bool {
    screenshot.get_pixel(880, 50 + 20 * number) == Some(GOLD)
}

#[test]
#[ignore = "needs Xvfb"]
fn failed_exercise_opens_at_its_failure_and_is_stepped_there_again() {
    let desktop = DesktopFixture::new();
    let game_path = desktop.directory.path().join("game");
    fs::write(&game_path, format!("#!/bin/sh\nexec '{GAME_BINARY}' \"$@\" --scale 1 --mute\n"))
        .unwrap();
    fs::set_permissions(&game_path, fs::Permissions::from_mode(0o755)).unwrap();
    let create_command = || {
        let mut cargo = desktop.create_command(env!("CARGO"));
        cargo.args(["exercise", "mutex"]).current_dir(env!("CARGO_MANIFEST_DIR"));
        cargo.env("HOME", std::env::var_os("HOME").unwrap()).env("DINO_RUN", &game_path);
        cargo.env("XDG_DATA_HOME", desktop.get_data_directory());
        cargo
    };
    // This also builds the checker, which can take longer than a wait's timeout.
    assert_eq!(create_command().output().unwrap().status.code(), Some(1));

    let mut game = desktop.spawn_game(create_command().arg("--step"));
    game.window_id = wait_for_value("the window", || desktop.try_run_xdotool("getactivewindow"));
    game.wait_for_screen("the failure", has_failed);

    // `main` reads the score and spawns the rest. A lock and its unlock are two steps.
    game.press_keys("r 0 0 1 1 2 2");
    game.wait_for_screen("the first caller at its write", |screenshot| {
        is_line_next(screenshot, 11)
    });
    game.press_keys("u u 3");
    game.wait_for_screen("the second caller in its read", |screenshot| is_line_next(screenshot, 9));
    game.press_keys("3 2 2 2 2 3 3 0 0 0 0 0");
    game.wait_for_screen("the failure again", has_failed);
    game.press_keys("Escape");
    assert_eq!(game.process.wait_for_exit().code(), Some(1), "{}", game.read_stderr());
}
