//! A full session on each renderer, thread stalls from the overlay, and the mute setting.

use std::fs;

use dino_run::internal::model::Command;
use rules::{AnimationFrame, InputAutomation, Mode, Rect};

use crate::common::{create_engine, wait_until};
use crate::fixture::DesktopFixture;
use crate::screenshot::{CREAM, GOLD, OVERLAY_BACKGROUND, Screenshot};

fn play_full_session(renderer: &str) {
    let desktop = DesktopFixture::new();
    let arguments = format!("--seed 1 --renderer {renderer}");
    let thread_names = desktop.list_game_threads();
    let game = desktop.start_game(&arguments);
    game.wait_for_screen("the menu", Screenshot::is_menu);
    for name in &thread_names[1..] {
        wait_until(name, || game.read_thread_names().iter().any(|actual| actual == name));
    }

    game.click_buttons(&[Command::Play(Mode::Easy)]);
    game.wait_for_screen("a run to start", |screenshot| {
        screenshot.find_dinosaur().is_some_and(|pose| matches!(pose.frame, AnimationFrame::Run(_)))
    });
    desktop.run_xdotool("keydown space");
    game.wait_for_screen("a jump", |screenshot| {
        screenshot.find_dinosaur().is_some_and(|pose| pose.height > 20)
    });
    desktop.run_xdotool("keyup space keydown Down");
    game.wait_for_screen("a duck", |screenshot| {
        screenshot.find_dinosaur().is_some_and(|pose| matches!(pose.frame, AnimationFrame::Duck(_)))
    });
    desktop.run_xdotool("keyup Down key Return");
    game.wait_for_screen("the pause screen", Screenshot::is_paused);

    game.press_keys("F3");
    game.wait_for_screen("the compact table", |screenshot| {
        screenshot.get_pixel(2, 302) == Some(OVERLAY_BACKGROUND) && screenshot.is_paused()
    });
    game.press_keys("t");
    game.wait_for_screen("the overlay panel below the playfield", |screenshot| {
        screenshot.get_pixel(2, 340) == Some(OVERLAY_BACKGROUND) && screenshot.is_paused()
    });
    game.press_keys("t");
    game.wait_for_screen("the overlay panel to close", |screenshot| {
        screenshot.bounds.h == 300 && screenshot.is_paused()
    });

    game.press_keys("Return");
    game.wait_for_screen("the game-over screen", Screenshot::is_game_over);
    let expected_points =
        create_engine(Mode::Easy, 1, InputAutomation::default()).run_to_end().score.points;
    wait_until("the score to be saved before exit", || desktop.read_scores() == [expected_points]);

    game.click_at(540, 84);
    game.wait_for_screen("the run's highlighted leaderboard row", |screenshot| {
        screenshot.is_leaderboard() && screenshot.get_pixel(300, 47) == Some(GOLD)
    });
    game.press_keys("Escape Return");
    game.wait_for_screen("a new run", |screenshot| screenshot.get_pixel(215, 60) != Some(CREAM));
    game.wait_for_points();
    let stderr = game.read_stderr();
    assert_eq!(
        stderr.lines().filter(|line| line.contains("sound") || line.contains("ALSA")).count(),
        1,
        "{stderr}"
    );
    game.close_window();
    assert_eq!(desktop.read_scores().len(), 2);

    let game = desktop.start_game(&arguments);
    game.click_buttons(&[Command::Leaderboard, Command::LeaderboardTab(Mode::Easy)]);
    let has_text_at = |screenshot: &Screenshot, y| {
        screenshot.get_region(Rect::new(200, y, 70, 12)).contains(&Some(0x3A_2038))
    };
    game.wait_for_screen("two leaderboard rows", |screenshot| {
        screenshot.is_leaderboard()
            && has_text_at(screenshot, 42)
            && has_text_at(screenshot, 60)
            && !has_text_at(screenshot, 78)
    });
    game.close_window();
}

#[test]
#[ignore = "needs Xvfb"]
fn full_session_works_with_software_renderer() {
    play_full_session("software");
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn full_session_works_with_pixels_renderer() {
    play_full_session("pixels");
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn both_renderers_show_the_same_frame() {
    let desktop = DesktopFixture::new();
    let reference = {
        let game = desktop.start_game("--mute --renderer software");
        game.wait_for_screen("the whole menu", |screenshot| {
            screenshot.is_menu() && screenshot.get_pixel(799, 299) != Some(0)
        });
        game.take_screenshot()
    };
    desktop
        .start_game("--mute --renderer pixels")
        .wait_for_screen("a frame equal to the reference", |screenshot| *screenshot == reference);
}

#[test]
#[ignore = "needs Xvfb"]
fn overlay_stalls_threads_and_affected_run_is_unranked() {
    let desktop = DesktopFixture::new();
    let mut game = desktop.start_game("--mode easy --seed 1 --overlay");
    let thread_names = desktop.list_game_threads();
    let row_index = thread_names.iter().position(|name| name == "background").unwrap();
    game.click_at(100, 370 + (row_index * (324 / thread_names.len())) as i32 + 6);
    game.press_keys("s");
    let get_mountain_pixels =
        |screenshot: &Screenshot| screenshot.get_region(Rect::new(200, 130, 400, 60));
    wait_until("a static background while the score increases", || {
        let before = game.take_screenshot();
        game.wait_for_points();
        get_mountain_pixels(&game.take_screenshot()) == get_mountain_pixels(&before)
    });
    game.press_keys(&format!("{}s q", "shift+Tab ".repeat(row_index - 2)));
    assert!(game.process.wait_for_exit().success(), "Q must work with the director stalled");
    assert_eq!(desktop.read_scores(), [0; 0]);
}

#[test]
#[ignore = "needs Xvfb"]
fn stalled_render_thread_draws_notice_on_its_last_frame() {
    let desktop = DesktopFixture::new();
    let game = desktop.start_game("--overlay");
    let row_index = desktop.list_game_threads().iter().position(|name| name == "render").unwrap();
    game.press_keys(&format!("{}s", "Tab ".repeat(row_index)));
    game.wait_for_screen("the stall notice", |screenshot| {
        screenshot.get_pixel(70, 80) == Some(0xFF_9070)
    });
    game.press_keys("s");
    game.wait_for_screen("the stall notice to disappear", |screenshot| {
        screenshot.get_pixel(70, 80) != Some(0xFF_9070)
    });
    game.close_window();
}

#[test]
#[ignore = "needs Xvfb"]
fn mute_is_saved_and_rest_of_settings_file_is_unchanged() {
    let desktop = DesktopFixture::new();
    let path = desktop.get_data_directory().join("settings.toml");
    let game = desktop.start_game("");
    fs::write(&path, "# mine\nmusic = 2\nfullscreen = true\n").unwrap();
    game.press_keys("m");
    game.close_window();
    let format_expected =
        |muted| format!("# mine\nmusic = 2\nfullscreen = true\nmuted = {muted}\n");
    assert_eq!(fs::read_to_string(&path).unwrap(), format_expected(true));

    let game = desktop.start_game("");
    game.wait_for_screen("the error notice", Screenshot::has_notice);
    assert!(game.read_stderr().contains("line 3: there is no setting called fullscreen"));
    game.press_keys("m");
    game.close_window();
    assert_eq!(fs::read_to_string(&path).unwrap(), format_expected(false));
}
