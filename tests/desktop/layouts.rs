//! Keyboard layouts and Shift. Keys are pressed by X keycode, so that xdotool does not change the
//! keymap.

use std::fs;

use dino_run::internal::model::{Command, Control};

use crate::common::wait_until;
use crate::fixture::{DesktopFixture, GameProcess};
use crate::input::{hold_input_until, is_airborne, is_ducking, read_settings_file};
use crate::screenshot::OVERLAY_BACKGROUND;

fn create_desktop(layout: &str) -> DesktopFixture {
    let desktop = DesktopFixture::new();
    assert!(desktop.create_command("setxkbmap").arg(layout).status().unwrap().success());
    desktop
}

fn assert_key_jumps(game: &GameProcess, keycode: &str) {
    hold_input_until(
        game,
        [&format!("keydown {keycode}"), &format!("keyup {keycode}")],
        is_airborne,
    );
}

#[test]
#[ignore = "needs Xvfb and setxkbmap"]
fn letter_keys_work_by_position_on_non_latin_layouts() {
    for layout in ["ru", "gr", "il", "ru,us"] {
        let desktop = create_desktop(layout);
        let mut game = desktop.start_game("--mode easy");
        let [w, m, t, p, q] = ["25", "58", "28", "33", "24"];
        assert_key_jumps(&game, w);
        game.press_keys(&format!("{m} {t} {t} {p}"));
        wait_until("`muted = true` in settings.toml", || {
            read_settings_file(&desktop).contains("muted = true")
        });
        game.wait_for_screen("the overlay panel's second page", |screenshot| {
            screenshot.get_pixel(2, 340) == Some(OVERLAY_BACKGROUND)
                && screenshot.get_pixel(225, 310) != screenshot.get_pixel(440, 310)
        });
        game.press_keys(q);
        assert!(game.process.wait_for_exit().success(), "{layout}");
    }
}

#[test]
#[ignore = "needs Xvfb and setxkbmap"]
fn rebound_key_is_saved_under_its_printed_name_and_jumps() {
    for (layout, keycode, expected_names) in [
        ("de", "47", "Ö"),
        ("de", "51", "#"),
        ("fr", "11", "É"),
        ("ru", "44", "О J"),
        ("us", "90", "Numpad0"),
        ("us", "86", "NumpadAdd"),
        ("us", "88", "Numpad2"),
    ] {
        let desktop = create_desktop(layout);
        let game = desktop.start_game("");
        game.click_buttons(&[
            Command::Settings,
            Command::KeyBindings,
            Command::Rebind(Control::Jump),
        ]);
        game.press_keys(keycode);
        let expected = format!("jump_keys = \"{expected_names}\"\n");
        wait_until(&expected, || read_settings_file(&desktop) == expected);
        game.close_window();
        assert_key_jumps(&desktop.start_game("--mode easy"), keycode);
    }
}

#[test]
#[ignore = "needs Xvfb and setxkbmap"]
fn us_name_in_the_settings_file_matches_by_position_on_another_layout() {
    let desktop = create_desktop("de");
    fs::write(desktop.get_data_directory().join("settings.toml"), "jump_keys = 'Semicolon'")
        .unwrap();
    assert_key_jumps(&desktop.start_game("--mode easy"), "47");
}

#[test]
#[ignore = "needs Xvfb"]
fn punctuation_key_jumps_while_shift_is_held_to_duck() {
    let desktop = DesktopFixture::new();
    fs::write(
        desktop.get_data_directory().join("settings.toml"),
        "duck_keys = 'Shift'\njump_keys = 'Slash'",
    )
    .unwrap();
    let game = desktop.start_game("--mode easy");
    desktop.run_xdotool("keydown Shift_L");
    game.wait_for_screen("a duck", is_ducking);
    // A held jump key takes effect as the duck ends.
    hold_input_until(&game, ["keydown 61 keyup Shift_L", "keyup 61"], is_airborne);
}
