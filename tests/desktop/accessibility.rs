//! Screen reader support, through AT-SPI on a private D-Bus session bus.

use std::fs;

use crate::common::wait_until;
use crate::fixture::{ChildProcess, DesktopFixture};

const LISTENER_SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/desktop/listener.py");

/// Returns the daemon and its address, which is the default: `$XDG_RUNTIME_DIR/bus`.
fn start_session_bus(desktop: &DesktopFixture) -> (ChildProcess, String) {
    let socket = desktop.directory.path().join("bus");
    let address = format!("unix:path={}", socket.display());
    let bus = ChildProcess::spawn_without_output(
        desktop
            .create_command("dbus-daemon")
            .args(["--session", "--nofork", "--address", &address])
            .env("GSETTINGS_BACKEND", "memory"),
    );
    wait_until("the D-Bus socket", || socket.exists());
    (bus, address)
}

#[test]
#[ignore = "needs Xvfb, D-Bus and pyatspi"]
fn screen_reader_reads_menu_changes_settings_starts_run_and_receives_score() {
    let desktop = DesktopFixture::new();
    let (_bus, address) = start_session_bus(&desktop);
    let _game = desktop.start_game("--seed 1");

    // Only Debian's system Python has pyatspi.
    let listener = desktop
        .create_command("/usr/bin/python3")
        .arg(LISTENER_SCRIPT)
        .env("DBUS_SESSION_BUS_ADDRESS", &address)
        .output()
        .unwrap();
    let stdout = String::from_utf8_lossy(&listener.stdout);
    assert!(listener.status.success(), "{stdout}{}", String::from_utf8_lossy(&listener.stderr));
    let score = desktop.read_scores()[0];
    for expected in [
        "push button: Hard",
        "slider: Music",
        "check box: Warning tones",
        "push button: Jump: Up, Space, W",
        "focus: Try this course again",
        "announced: Game over",
        &format!("announced: Game over. Hold jump here. Score {score}. "),
        &format!("label: Rank 1: {score}, "),
    ] {
        assert!(stdout.contains(expected), "expected {expected:?} in the output: {stdout}");
    }
    let settings = fs::read_to_string(desktop.get_data_directory().join("settings.toml")).unwrap();
    assert!(settings.contains("music = 3") && settings.contains("warning_tones = true"));
}

#[test]
#[ignore = "needs Xvfb, D-Bus and Orca"]
fn orca_speaks_the_menu_the_result_and_the_leaderboard_in_order() {
    let desktop = DesktopFixture::new();
    let (_bus, address) = start_session_bus(&desktop);
    let scores = (1..10).map(|rank| format!("Score:{} | Mode:hard\n", 1_000 - rank));
    fs::write(desktop.get_data_directory().join("score.txt"), scores.collect::<String>()).unwrap();
    // Orca logs what it speaks. Unlike a log file, standard error is not buffered.
    // It refuses to start while the user has another Orca running.
    let config_directory = desktop.directory.path().join("orca");
    fs::create_dir(&config_directory).unwrap();
    let script = "import orca.debug\norca.debug.debugLevel = orca.debug.LEVEL_INFO\n";
    fs::write(config_directory.join("orca-customizations.py"), script).unwrap();
    let mut command = desktop.create_command("orca");
    command.arg("--user-prefs").arg(&config_directory);
    command.envs([("DBUS_SESSION_BUS_ADDRESS", &*address), ("GSETTINGS_BACKEND", "memory")]);
    let orca = desktop.spawn_game(&mut command);
    let wait_for_speech = |text: &str| {
        let is_spoken = |line: &str| line.contains("SPEECH OUTPUT") && line.contains(text);
        wait_until(text, || orca.read_stderr().lines().any(is_spoken))
    };
    wait_for_speech("Screen reader on");

    let game = desktop.start_game("--seed 1");
    let expected_rows: String =
        (1..10).map(|rank| format!(". Rank {}: {}", rank + 1, 1_000 - rank)).collect();
    wait_for_speech("Journey push button");
    for (key, expected) in [
        ("Down", "Easy push button"),
        ("Down", "Hard: Best 999 push button"),
        (
            "Return",
            "Game over. Hold jump here. Score 2400. Time 0:04.07. 1401 ahead of your best. New record!",
        ),
        ("Right", "New course push button"),
        ("Right", "Leaderboard push button"),
        ("Return", "Leaderboard. Hard. Rank 1: 2400, "),
    ] {
        game.press_keys(key);
        wait_for_speech(expected);
    }
    wait_for_speech(&expected_rows);
}
