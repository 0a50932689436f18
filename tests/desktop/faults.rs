//! Failing system calls, SIGKILL at specific system calls, and GPU crashes and device loss.

use std::fs;
use std::path::Path;

use dino_run::internal::storage::parse_ghost;

use crate::common::{wait_for_value, wait_until};
use crate::fixture::{DesktopFixture, GameProcess};
use crate::screenshot::Screenshot;

/// A `wrapper` for [`DesktopFixture::create_game_command`] that injects `fault`, which has the
/// syntax of `strace --inject`.
fn create_fault_wrapper(fault: &str) -> [&str; 7] {
    ["strace", "--daemonize", "--follow-forks", "--output", "/dev/null", "--inject", fault]
}

fn list_file_names(directory: &Path) -> Vec<String> {
    let entries = fs::read_dir(directory).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
#[ignore = "needs Xvfb and strace"]
fn score_ghost_and_settings_are_saved_on_a_file_system_without_locks() {
    let desktop = DesktopFixture::new();
    let wrapper = create_fault_wrapper("flock:error=ENOLCK");
    let game = desktop.spawn_and_wait_for_window(
        &mut desktop.create_game_command(&wrapper, "--mode hard --seed 5"),
    );
    game.wait_for_points();
    game.press_keys("m");
    game.close_window();
    assert_eq!(desktop.read_scores().len(), 1);
    assert!(
        ["ghosts/H5.ghost", "settings.toml"]
            .iter()
            .all(|path| desktop.get_data_directory().join(path).exists())
    );
    let output = desktop
        .create_command("strace")
        .args(&wrapper[1..])
        .arg(crate::common::GAME_BINARY)
        .arg("scores")
        .arg("--data-dir")
        .arg(desktop.get_data_directory())
        .output();
    assert!(String::from_utf8_lossy(&output.unwrap().stdout).contains("H5 chosen"));
}

#[test]
#[ignore = "needs Xvfb and strace"]
fn next_start_removes_the_temporary_file_of_a_killed_save() {
    let desktop = DesktopFixture::new();
    for (keys, directory) in [
        ("m", desktop.get_data_directory()),
        ("Escape Left Return", desktop.get_data_directory().join("ghosts")),
    ] {
        let has_temporary_file =
            || list_file_names(&directory).iter().any(|name| name.ends_with(".tmp"));
        let wrapper = create_fault_wrapper("/^rename:error=EIO:signal=KILL");
        let mut game = desktop
            .spawn_and_wait_for_window(&mut desktop.create_game_command(&wrapper, "--mode hard"));
        game.wait_for_points();
        game.press_keys(keys);
        assert!(game.process.wait_for_exit().code().is_none() && has_temporary_file());
        desktop.start_game("").close_window();
        assert!(!has_temporary_file());
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn ghost_that_cannot_be_saved_at_exit_is_printed_in_full() {
    let desktop = DesktopFixture::new();
    fs::write(desktop.get_data_directory().join("ghosts"), "a file where the directory should be")
        .unwrap();
    let mut game = desktop.start_game("--mode hard --seed 5");
    game.wait_for_points();
    game.process.send_signal("TERM");
    game.process.wait_for_exit();
    let stderr = game.read_stderr();
    let ghost_text = stderr.split_once("not saved to ghosts/H5.ghost: ").expect(&stderr).1;
    assert_eq!([parse_ghost(ghost_text.as_bytes()).unwrap().points], *desktop.read_scores());
}

#[test]
#[ignore = "needs Xvfb, strace and a Vulkan driver"]
fn crash_while_opening_the_gpu_selects_software_until_pixels_succeeds() {
    let desktop = DesktopFixture::new();
    let has_warning =
        |game: GameProcess| game.read_stderr().contains("crashed while it opened the GPU");
    // strace kills the process when the Vulkan loader accesses this path.
    let driver_path = "/nonexistent.json";
    let wrapper =
        [&create_fault_wrapper("all:signal=KILL")[..], &["--trace-path", driver_path]].concat();
    let mut command = desktop.create_game_command(&wrapper, "--renderer pixels");
    let mut crashed_game = desktop.spawn_game(command.env("VK_ICD_FILENAMES", driver_path));
    assert_eq!(crashed_game.process.wait_for_exit().code(), None, "{}", crashed_game.read_stderr());

    for _ in 0..2 {
        let game = desktop.start_game("");
        game.wait_for_screen("the error notice", Screenshot::has_notice);
        assert!(has_warning(game));
    }
    let _pixels_game = desktop.start_game("--renderer pixels");
    wait_until("the crash marker to be removed", || {
        !desktop.get_data_directory().join("gpu-crashed.txt").exists()
    });
    assert!(!has_warning(desktop.start_game("")));
}

/// wgpu treats a swap chain that it cannot allocate as a lost device.
#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn run_continues_in_a_new_window_after_a_lost_gpu_fails_to_reopen() {
    let desktop = DesktopFixture::new();
    let mut command = desktop.create_game_command(&[], "--mode easy --seed 1 --renderer pixels");
    let mut game = desktop.spawn_and_wait_for_window(
        command.env("__EGL_VENDOR_LIBRARY_FILENAMES", "/nonexistent.json"),
    );
    game.wait_for_points();
    let pid = game.process.0.id();
    let statm = fs::read_to_string(format!("/proc/{pid}/statm")).unwrap();
    let page_count: u64 = statm.split(' ').next().unwrap().parse().unwrap();
    let limit_option = format!("--as={}:", page_count * 4_096 + (600 << 20));
    assert!(
        desktop
            .create_command("prlimit")
            .arg(format!("--pid={pid}"))
            .arg(limit_option)
            .status()
            .unwrap()
            .success()
    );
    // Each image of this size takes 1 GB.
    desktop.run_xdotool(&format!("windowsize {} 16000 16000", game.window_id));

    let find_new_window =
        || desktop.try_run_xdotool("getactivewindow").filter(|id| *id != game.window_id);
    game.window_id = wait_for_value("a new window", find_new_window);
    desktop.run_xdotool(&format!("windowsize {} 800 300", game.window_id));
    game.wait_for_screen("the pause screen", Screenshot::is_paused);
    game.press_keys("Escape");
    game.wait_for_screen("the game-over screen of the resumed run", Screenshot::is_game_over);
    game.close_window();
    assert_eq!(desktop.read_scores().len(), 1);
}
