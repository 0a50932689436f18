//! Signals and panics.

use std::time::Duration;

use dino_run::internal::storage::format_ghost;
use rules::{CourseCode, Ghost, GhostSample, Mode};

use crate::fixture::DesktopFixture;
use crate::screenshot::Screenshot;

#[test]
#[ignore = "needs Xvfb"]
fn sigint_sigterm_and_sighup_during_run_save_score() {
    let desktop = DesktopFixture::new();
    for (previous_run_count, signal) in ["INT", "TERM", "HUP"].into_iter().enumerate() {
        let mut game = desktop.start_game("--mode hard");
        game.wait_for_points();
        game.process.send_signal(signal);
        assert_eq!(
            (game.process.wait_for_exit().code(), desktop.read_scores().len()),
            (Some(0), previous_run_count + 1)
        );
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn ten_second_sigstop_pauses_run_without_ending_it() {
    let desktop = DesktopFixture::new();
    let game = desktop.start_game("--mode hard");
    game.wait_for_points();
    game.process.send_signal("STOP");
    // This sleep is the injected fault, not a wait for a condition.
    std::thread::sleep(Duration::from_secs(10));
    game.process.send_signal("CONT");
    game.wait_for_screen("the pause screen", Screenshot::is_paused);
    assert!(game.take_screenshot().find_dinosaur().is_some() && desktop.read_scores().is_empty());
}

/// A process observes a suspend as a jump of the wall clock but not of the monotonic clock.
#[test]
#[ignore = "needs Xvfb and faketime"]
fn system_suspend_pauses_run() {
    let desktop = DesktopFixture::new();
    let offset_path = desktop.directory.path().join("offset");
    std::fs::write(&offset_path, "+0").unwrap();
    let preload_output =
        desktop.create_command("faketime").args(["-m", "now", "printenv", "LD_PRELOAD"]).output();
    let mut command = desktop.create_game_command(&[], "--mode easy --mute");
    command
        .env("LD_PRELOAD", str::from_utf8(&preload_output.unwrap().stdout).unwrap().trim())
        .env("FAKETIME_TIMESTAMP_FILE", &offset_path)
        .envs([("FAKETIME_NO_CACHE", "1"), ("FAKETIME_DONT_FAKE_MONOTONIC", "1")]);
    let game = desktop.spawn_and_wait_for_window(&mut command);
    game.wait_for_points();
    assert!(!game.take_screenshot().is_paused());
    std::fs::write(&offset_path, "+8h").unwrap();
    game.wait_for_screen("the pause screen", Screenshot::is_paused);
}

#[test]
#[ignore = "needs Xvfb"]
fn panic_in_any_thread_exits_with_error_naming_thread() {
    let desktop = DesktopFixture::new();
    // Every thread takes a turn in Journey with a ghost, except `lane:cactus`, which does in Easy.
    let course = CourseCode { mode: Mode::Journey, seed: 1 };
    let ghost = format_ghost(&Ghost { course, points: 1, samples: vec![GhostSample::Running] });
    std::fs::write(desktop.directory.path().join("ghost"), ghost).unwrap();
    for thread_name in desktop.list_game_threads() {
        let arguments = if thread_name == "lane:cactus" { "--mode easy" } else { "--ghost ghost" };
        let mut game = desktop.spawn_game(
            &mut desktop.create_game_command(&[], &format!("{arguments} --panic-in {thread_name}")),
        );
        assert_eq!(game.process.wait_for_exit().code(), Some(1), "{thread_name}");
        assert!(
            game.read_stderr().contains(&format!("dino-run: thread `{thread_name}` panicked")),
            "{}",
            game.read_stderr()
        );
    }
}
