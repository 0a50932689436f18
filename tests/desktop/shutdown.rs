//! On every exit path, each run is either saved or printed to stderr.

use std::fs::File;

use crate::common::wait_until;
use crate::fixture::{DesktopFixture, GameProcess};
use crate::screenshot::Screenshot;

fn lock_score_file(desktop: &DesktopFixture) -> File {
    let file = File::create(desktop.get_data_directory().join("score.txt")).unwrap();
    file.lock().unwrap();
    file
}

fn play_two_runs_and_quit(desktop: &DesktopFixture) -> GameProcess<'_> {
    let game = desktop.start_game("--mode hard --mute");
    game.wait_for_points();
    game.press_keys("Escape Left Return");
    game.wait_for_screen("the file lock notice", Screenshot::has_notice);
    game.press_keys("Return");
    game.wait_for_points();
    game.press_keys("alt+F4");
    wait_until("the Ctrl-C hint on stderr", || game.read_stderr().contains("Ctrl-C"));
    game
}

#[test]
#[ignore = "needs Xvfb"]
fn shutdown_waits_for_score_file_lock_and_reports_it() {
    let desktop = DesktopFixture::new();
    let lock = lock_score_file(&desktop);
    let mut game = play_two_runs_and_quit(&desktop);
    assert!(
        game.read_stderr().contains("waiting for another program to unlock"),
        "{}",
        game.read_stderr()
    );
    drop(lock);
    assert_eq!((game.process.wait_for_exit().code(), desktop.read_scores().len()), (Some(0), 2));
    assert!(!game.read_stderr().contains("not saved"), "{}", game.read_stderr());
}

#[test]
#[ignore = "needs Xvfb"]
fn signal_during_lock_wait_prints_unsaved_runs_and_exits() {
    for signal in ["INT", "TERM"] {
        let desktop = DesktopFixture::new();
        let _lock = lock_score_file(&desktop);
        let mut game = play_two_runs_and_quit(&desktop);
        game.process.send_signal(signal);
        assert_eq!(game.process.wait_for_exit().code(), Some(1));
        assert_eq!(
            game.read_stderr().matches("not saved: Score:").count(),
            2,
            "{}",
            game.read_stderr()
        );
    }
}

/// Opening a FIFO that has no writer blocks, which simulates a hung disk.
#[test]
#[ignore = "needs Xvfb"]
fn second_signal_prints_unsaved_run_when_disk_io_blocks() {
    let desktop = DesktopFixture::new();
    assert!(
        desktop
            .create_command("mkfifo")
            .arg(desktop.get_data_directory().join("score.txt"))
            .status()
            .unwrap()
            .success()
    );
    let mut game = desktop.start_game("--mode hard --mute");
    game.wait_for_points();
    game.process.send_signal("TERM");
    wait_until("the Ctrl-C hint on stderr", || game.read_stderr().contains("Ctrl-C"));
    game.process.send_signal("TERM");
    assert_eq!(game.process.wait_for_exit().code(), Some(1));
    assert_eq!(
        game.read_stderr().matches("not saved: Score:").count(),
        1,
        "{}",
        game.read_stderr()
    );
}
