//! Helpers shared by the integration test binaries.
#![allow(dead_code, reason = "each test binary uses a subset")]

use std::assert_matches;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use dino_run::internal::messages::{Input, InputSource};
use dino_run::internal::model::{Bindings, KeyName, KeyPress, StoredRun};
use dino_run::internal::storage::{LineErrors, ScoreFile};
use dino_run::lab::LABS;
use dino_run::lab::harness::Lab;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use rules::{
    Engine, GameSpeed, InputAutomation, Mode, Point, Rgb, RoundSpec, RoundStatus, Sprite,
    TickReport,
};
use serde_json::Value;

pub(crate) const GAME_BINARY: &str = env!("CARGO_BIN_EXE_dino-run");

/// Calls `poll` every 2 ms until it returns a value. Panics with `description` after 60 s: the
/// timeout only turns a hang into a failure.
#[track_caller]
pub(crate) fn wait_for_value<T>(description: &str, mut poll: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_mins(1);
    loop {
        if let Some(value) = poll() {
            return value;
        }
        assert!(Instant::now() < deadline, "timed out after 60 s waiting for {description}");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// Blocks until `condition` is true, with the polling and the timeout of [`wait_for_value`].
#[track_caller]
pub(crate) fn wait_until(description: &str, mut condition: impl FnMut() -> bool) {
    wait_for_value(description, || condition().then_some(()));
}

/// Runs `work` while one thread per core spins. Panics if `work` does.
pub(crate) fn run_under_cpu_load(work: impl FnOnce() + Send) {
    let is_done = AtomicBool::new(false);
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while !is_done.load(Relaxed) {
                    std::hint::spin_loop()
                }
            });
        }
        let result = scope.spawn(work).join();
        is_done.store(true, Relaxed);
        result.unwrap();
    });
}

/// Returns every file under `directory`, recursively.
pub(crate) fn list_files(directory: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { list_files(&path) } else { vec![path] }).collect()
}

/// Panics if no lab has `name`.
pub(crate) fn find_lab(name: &str) -> &'static Lab {
    LABS.iter().find(|lab| lab.info.name == name).unwrap()
}

/// Uses a fixed seed, so that every run tests the same `case_count` cases, and writes no failure
/// file.
pub(crate) fn create_proptest_config(case_count: u32) -> Config {
    Config {
        cases: case_count,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Panics unless `script` has the syntax of `--keys`, such as `150+jump,151-jump`.
pub(crate) fn parse_automation(script: &str) -> InputAutomation {
    InputAutomation { script: script.parse().unwrap(), ..InputAutomation::default() }
}

/// Returns `automation`, changed to finish the round after `last_tick`.
pub(crate) fn limit_ticks(last_tick: u64, automation: InputAutomation) -> InputAutomation {
    InputAutomation { last_tick: Some(last_tick), ..automation }
}

/// Creates a single-threaded engine for round 1, before its first tick.
pub(crate) fn create_engine(mode: Mode, seed: u64, automation: InputAutomation) -> Engine {
    Engine::new(RoundSpec::from_mode_and_seed(mode, seed), automation)
}

/// Simulates a round lazily, and yields the report of every tick including the last.
pub(crate) fn iter_tick_reports(
    mode: Mode,
    seed: u64,
    automation: InputAutomation,
) -> impl Iterator<Item = TickReport> {
    let mut engine = create_engine(mode, seed, automation);
    std::iter::from_fn(move || {
        (engine.status == RoundStatus::Running).then(|| engine.advance_tick())
    })
}

/// Returns whether `get_pixel` matches every opaque pixel of `sprite`, with its top-left corner at
/// `position`.
pub(crate) fn is_sprite_drawn(
    get_pixel: impl Fn(Point) -> Option<Rgb>,
    sprite: &Sprite,
    position: Point,
) -> bool {
    sprite.spans.iter().all(|span| {
        span.get_rect()
            .translate_by(position)
            .iter_points()
            .zip(&span.colors)
            .all(|(point, &color)| get_pixel(point) == Some(color))
    })
}

/// Creates a command for the game's binary with no display, and with `data_directory` as both its
/// data and its working directory. `arguments` is split at whitespace.
pub(crate) fn create_command(data_directory: &Path, arguments: &str) -> Command {
    let mut command = Command::new(GAME_BINARY);
    command
        .arg("--data-dir")
        .arg(data_directory)
        .args(arguments.split_whitespace())
        .current_dir(data_directory);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// Runs the command of [`create_command`], and blocks until it exits.
pub(crate) fn run_game(data_directory: &Path, arguments: &str) -> Output {
    create_command(data_directory, arguments).output().unwrap()
}

/// Runs the game, asserts that it succeeds, and parses its stdout.
#[track_caller]
pub(crate) fn run_expecting_json(data_directory: &Path, arguments: &str) -> Value {
    let output = run_game(data_directory, arguments);
    assert!(output.status.success(), "{arguments}: {output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Runs the game, asserts that its exit code is 1 or 2, and returns its stderr.
#[track_caller]
pub(crate) fn run_expecting_error(data_directory: &Path, arguments: &str) -> String {
    let output = run_game(data_directory, arguments);
    assert_matches!(output.status.code(), Some(1 | 2), "{arguments}: {output:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// Returns the score file's runs, oldest first, and the errors of its invalid lines.
pub(crate) fn read_score_file(data_directory: &Path) -> (Vec<StoredRun>, LineErrors) {
    let mut runs = Vec::new();
    let line_errors = ScoreFile::from_speed(data_directory, GameSpeed::Normal)
        .read_runs(|run| runs.push(run))
        .unwrap();
    (runs, line_errors)
}

/// Returns the scores that `scores --json` prints, highest first.
pub(crate) fn list_stored_scores(data_directory: &Path) -> Vec<u64> {
    let runs = run_expecting_json(data_directory, "scores --json");
    runs.as_array().unwrap().iter().map(|run| run["score"].as_u64().unwrap()).collect()
}

/// Generates points on the playfield and up to 50 pixels outside it.
pub(crate) fn generate_point() -> impl Strategy<Value = Point> {
    (-50..850, -50..350).prop_map(|(x, y)| Point { x, y })
}

/// The keyboard keys that tests press.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TestKey {
    Up,
    Down,
    Left,
    Right,
    Space,
    Enter,
    Escape,
    Tab,
    A,
    M,
    R,
    S,
    U,
    W,
    One,
    Two,
}

impl TestKey {
    /// The key sequence that leaves a running round for the menu.
    pub(crate) const EXIT_TO_MENU: [Self; 3] = [Self::Escape, Self::Left, Self::Enter];

    /// Returns the press event under the default bindings.
    pub(crate) fn to_press(self) -> Input {
        self.to_press_with(Bindings::default())
    }

    /// Returns the press event, with the key mapped by `bindings`.
    pub(crate) fn to_press_with(self, bindings: Bindings) -> Input {
        let name = format!("{self:?}").replace("One", "1").replace("Two", "2");
        Input::Press(InputSource::Key(self as u32), bindings.map_key(parse_key(&name)))
    }

    /// Returns the release event, which does not depend on the bindings.
    pub(crate) fn to_release(self) -> Input {
        Input::Release(InputSource::Key(self as u32))
    }
}

/// Returns the press of the key `name`, with no fallback. Panics if `name` is not a key name.
pub(crate) fn parse_key(name: &str) -> KeyPress {
    name.parse::<KeyName>().unwrap().into()
}

/// Generates key, mouse button, focus, interruption and single-step events.
pub(crate) fn generate_input() -> impl Strategy<Value = Input> {
    use Input::{FocusGained, FocusLost, Interrupted, Step};
    use TestKey::*;
    let key = || select(&[Up, Down, Left, Right, Space, Enter, Enter, Escape, M, U][..]);
    prop_oneof![
        6 => key().prop_map(TestKey::to_press),
        4 => key().prop_map(TestKey::to_release),
        3 => generate_point().prop_map(|point| Input::PressAt(InputSource::LeftButton, point)),
        1 => Just(Input::Release(InputSource::LeftButton)),
        1 => generate_point().prop_map(|point| Input::ReleaseAt(InputSource::LeftButton, point)),
        1 => select(&[FocusLost, FocusGained, Interrupted, Step][..]),
    ]
}

/// Returns the gilrs events for a press and a release of `button`.
pub(crate) fn create_gamepad_tap(button: gilrs::Button) -> [gilrs::EventType; 2] {
    let code = button.to_nec().unwrap();
    [gilrs::EventType::ButtonPressed(button, code), gilrs::EventType::ButtonReleased(button, code)]
}

/// The modes whose behavior is frozen.
pub(crate) const REPLICA_MODES: [Mode; 3] = [Mode::Easy, Mode::Hard, Mode::Classic];

/// Returns the first `FAIRNESS_SEEDS` seeds, or 20 if it is unset. The documented results use 1000.
pub(crate) fn get_fairness_seeds() -> std::ops::Range<u64> {
    0..std::env::var("FAIRNESS_SEEDS").map_or(20, |seed_count| seed_count.parse().unwrap())
}
