//! The labs, in the real window with real keys.

use std::fs;

use rules::Rect;

use crate::common::wait_until;
use crate::fixture::{DesktopFixture, GameProcess};
use crate::screenshot::{GOLD, OVERLAY_BACKGROUND, RED, Screenshot};

const TEAL: u32 = 0x14_8088;

/// The index, from the `fn` line, of the line of `column` that is highlighted as the next to run.
fn find_highlighted_line(screenshot: &Screenshot, column: i32) -> Option<i32> {
    (0..12).find(|line| screenshot.get_pixel(600 + 637 * column, 426 + 20 * line) == Some(GOLD))
}

#[track_caller]
fn wait_for_highlighted_lines(game: &GameProcess, lines: [Option<i32>; 2]) {
    game.wait_for_screen(&format!("highlights on lines {lines:?}"), |screenshot| {
        screenshot.bounds.h == 720
            && [0, 1].map(|column| find_highlighted_line(screenshot, column)) == lines
    });
}

fn get_banner_color(screenshot: &Screenshot) -> Option<u32> {
    screenshot.get_pixel(320, 20)
}

#[test]
#[ignore = "needs Xvfb"]
fn lab_solved_after_undo_stays_solved_across_restart() {
    let desktop = DesktopFixture::new();
    let game = desktop.start_game("");
    game.click_buttons(&[dino_run::internal::model::Command::Labs]);
    game.wait_for_screen("the lab list", |screenshot| {
        screenshot.get_pixel(190, 22) == Some(GOLD)
            && screenshot.get_pixel(675, 230) != screenshot.get_pixel(600, 230)
    });
    let original_rect = game.get_window_rect();
    let unsolved_pixels = game.take_screenshot().get_region(Rect::new(41, 16, 175, 34));
    game.press_keys("Return");
    wait_for_highlighted_lines(&game, [Some(1), Some(1)]);

    game.press_keys("1 1 2 2");
    game.wait_for_screen("the pass banner", |screenshot| {
        get_banner_color(screenshot) == Some(TEAL)
    });
    game.press_keys("u BackSpace u");
    wait_for_highlighted_lines(&game, [Some(3), Some(1)]);
    game.click_at(900, 600);
    wait_for_highlighted_lines(&game, [Some(3), Some(3)]);
    assert!(!desktop.get_data_directory().join("solved-labs.txt").exists());
    game.press_keys("1 2");
    game.wait_for_screen("the failure banner", |screenshot| {
        get_banner_color(screenshot) == Some(RED)
    });
    let read_solved_labs = || {
        fs::read_to_string(desktop.get_data_directory().join("solved-labs.txt")).unwrap_or_default()
    };
    wait_until("the lab in solved-labs.txt", || read_solved_labs() == "lost-update\n");

    // The same keys pass in the fixed variant, where a thread's whole addition is one step.
    game.press_keys("space 1 2 1 2");
    game.wait_for_screen("the fixed variant to pass", |screenshot| {
        get_banner_color(screenshot) == Some(TEAL)
    });
    game.press_keys("space h");
    game.wait_for_screen("the shortest failing schedule", |screenshot| {
        get_banner_color(screenshot) == Some(RED)
    });
    game.press_keys("Escape");
    wait_until("the original window geometry", || game.get_window_rect() == original_rect);
    game.close_window();

    let game = desktop.start_game("");
    game.click_buttons(&[dino_run::internal::model::Command::Labs]);
    game.wait_for_screen("the solved lab's medal", |screenshot| {
        screenshot.get_pixel(190, 22) == Some(GOLD)
            && screenshot.get_region(Rect::new(41, 16, 175, 34)) != unsolved_pixels
    });
    assert_eq!(read_solved_labs(), "lost-update\n");
}

#[test]
#[ignore = "needs Xvfb"]
fn deadlocked_live_lab_switches_to_fixed_variant_and_exits() {
    let desktop = DesktopFixture::new();
    let game = desktop.start_game("lab deadlock");
    game.press_keys("l");
    game.wait_for_screen("the deadlock banner", |screenshot| {
        get_banner_color(screenshot) == Some(RED)
    });
    game.press_keys("space");
    game.wait_for_screen("the fixed variant", |screenshot| {
        screenshot.get_pixel(1130, 20) == Some(TEAL) && get_banner_color(screenshot) != Some(RED)
    });
    game.press_keys("space l");
    game.wait_for_screen("the second deadlock banner", |screenshot| {
        get_banner_color(screenshot) == Some(RED)
    });
    game.close_window();
}

#[test]
#[ignore = "needs Xvfb"]
fn free_running_lab_opens_with_overlay_and_shows_code_when_it_closes() {
    let desktop = DesktopFixture::new();
    let game = desktop.start_game("lab backpressure");
    game.wait_for_screen("the overlay panel", |screenshot| {
        screenshot.bounds.h == 720 && screenshot.get_pixel(2, 340) == Some(OVERLAY_BACKGROUND)
    });
    game.press_keys("F3");
    game.wait_for_screen("the lab's goal text", |screenshot| {
        screenshot.get_pixel(2, 320) == Some(crate::screenshot::CREAM)
    });
    game.press_keys("l");
    game.close_window();
}
