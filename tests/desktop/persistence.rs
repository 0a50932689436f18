//! Score persistence under SIGKILL, concurrent writers, disk errors and file corruption.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::common::{read_score_file, wait_until};
use crate::fixture::{DesktopFixture, GameProcess};
use crate::screenshot::Screenshot;

fn finish_run(game: &GameProcess) {
    game.wait_for_points();
    game.press_keys("Escape Left Return");
}

#[test]
#[ignore = "needs Xvfb"]
fn sigkill_at_200_random_times_loses_no_finished_run() {
    let desktop = DesktopFixture::new();
    let mut rng = Pcg32::seed_from_u64(9);
    for _ in 0..200 {
        let previous_scores = desktop.read_scores();
        let mut game = desktop.start_game("--mode hard --mute");
        finish_run(&game);
        wait_until("the finished run to be saved", || {
            desktop.read_scores().len() > previous_scores.len()
        });
        let saved_scores = desktop.read_scores();

        // SIGKILL arrives before, during or after the save of a second run.
        game.press_keys("Return");
        game.wait_for_points();
        let mut xdotool = desktop
            .create_command("xdotool")
            .args(["key", "--delay", "0", "Escape", "Left", "Return"])
            .spawn()
            .unwrap();
        std::thread::sleep(Duration::from_micros(rng.random_range(0..20_000)));
        game.process.0.kill().unwrap();
        game.process.wait_for_exit();
        xdotool.wait().unwrap();

        assert!(
            desktop.read_scores().starts_with(&saved_scores)
                && saved_scores.starts_with(&previous_scores)
        );
        assert_eq!(read_score_file(&desktop.get_data_directory()).1.count, 0);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn two_concurrent_games_save_every_run() {
    let desktops = [DesktopFixture::new(), DesktopFixture::new()];
    fs::remove_dir(desktops[1].get_data_directory()).unwrap();
    std::os::unix::fs::symlink(desktops[0].get_data_directory(), desktops[1].get_data_directory())
        .unwrap();
    std::thread::scope(|scope| {
        for desktop in &desktops {
            scope.spawn(|| {
                let game = desktop.start_game("--mode hard --seed 1");
                for _ in 0..10 {
                    finish_run(&game);
                    game.wait_for_screen("the menu", Screenshot::is_menu);
                    game.press_keys("Return");
                }
                game.wait_for_points();
                game.close_window();
            });
        }
    });
    assert_eq!(desktops[0].read_scores().len(), 22);
}

/// A file size limit simulates a full disk: both allow a partial write of a line.
#[test]
#[ignore = "needs Xvfb"]
fn full_disk_is_reported_and_runs_are_saved_once_space_is_available() {
    let desktop = DesktopFixture::new();
    let initial_text = "Score:5 | Mode:easy\n".repeat(500);
    fs::write(desktop.get_data_directory().join("score.txt"), &initial_text).unwrap();
    let game = desktop.spawn_and_wait_for_window(
        &mut desktop.create_game_command(&["env", "--ignore-signal=XFSZ"], "--mode hard"),
    );
    let set_file_size_limit = |bytes: String| {
        let arguments = [format!("--pid={}", game.process.0.id()), format!("--fsize={bytes}:")];
        assert!(Command::new("prlimit").args(arguments).status().unwrap().success());
    };
    set_file_size_limit((initial_text.len() + 8).to_string());
    finish_run(&game);
    game.wait_for_screen("the error notice", Screenshot::has_notice);
    assert_eq!(desktop.read_scores().len(), 500);
    set_file_size_limit("unlimited".into());
    game.press_keys("Return");
    finish_run(&game);
    wait_until("both runs to be saved", || desktop.read_scores().len() == 502);
}

#[test]
#[ignore = "needs Xvfb"]
fn read_only_data_directory_is_reported_and_game_continues() {
    let desktop = DesktopFixture::new();
    fs::set_permissions(desktop.get_data_directory(), Permissions::from_mode(0o555)).unwrap();
    // Root bypasses file permissions unless it drops its capabilities.
    let is_root = tempfile::tempfile_in(desktop.get_data_directory()).is_ok();
    let wrapper: &[&str] =
        if is_root { &["setpriv", "--inh-caps=-all", "--bounding-set=-all"] } else { &[] };
    let game =
        desktop.spawn_and_wait_for_window(&mut desktop.create_game_command(wrapper, "--mode hard"));
    finish_run(&game);
    game.wait_for_screen("the error notice", Screenshot::has_notice);
    assert!(game.read_stderr().contains("Permission denied"), "{}", game.read_stderr());
    game.press_keys("Return");
    game.wait_for_points();
    game.close_window();
}

#[test]
#[ignore = "needs Xvfb"]
fn corrupt_score_file_is_reported_and_run_is_appended() {
    let desktop = DesktopFixture::new();
    let corrupt_bytes: Vec<u8> = (0..=255).cycle().take(10_000).collect();
    fs::write(desktop.get_data_directory().join("score.txt"), &corrupt_bytes).unwrap();
    let game = desktop.start_game("--mode easy");
    finish_run(&game);
    game.wait_for_screen("the menu", Screenshot::is_menu);
    game.click_buttons(&[dino_run::internal::model::Command::Leaderboard]);
    game.wait_for_screen("the leaderboard with an error notice", |screenshot| {
        screenshot.is_leaderboard() && screenshot.has_notice()
    });
    assert!(
        fs::read(desktop.get_data_directory().join("score.txt"))
            .unwrap()
            .starts_with(&corrupt_bytes)
    );
    assert_eq!(desktop.read_scores().len(), 1);
}
