//! Fixtures: a private X server with a window manager, and game processes that run on it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Instant;

use dino_run::internal::messages::Input;
use dino_run::internal::model;
use dino_run::internal::state::{StartupConfig, Ui, UiEvent};
use rules::Rect;
use tempfile::{NamedTempFile, TempDir};

use crate::common::{GAME_BINARY, read_score_file, wait_for_value, wait_until};
use crate::screenshot::Screenshot;

/// A child process that is terminated and reaped on drop.
pub(crate) struct ChildProcess(pub Child);

impl ChildProcess {
    /// Panics if `command` cannot be started.
    pub(crate) fn spawn(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}")))
    }

    /// Like [`Self::spawn`], but discards the child's stdout and stderr.
    pub(crate) fn spawn_without_output(command: &mut Command) -> Self {
        Self::spawn(command.stdout(Stdio::null()).stderr(Stdio::null()))
    }

    /// `signal` is a name without the `SIG` prefix, such as `TERM`. Panics if `kill` fails.
    pub(crate) fn send_signal(&self, signal: &str) {
        assert!(
            Command::new("kill")
                .args(["-s", signal, &self.0.id().to_string()])
                .status()
                .unwrap()
                .success()
        );
    }

    /// Blocks until the process exits. Panics on timeout.
    pub(crate) fn wait_for_exit(&mut self) -> ExitStatus {
        wait_for_value("the process to exit", || self.0.try_wait().unwrap())
    }
}

impl Drop for ChildProcess {
    fn drop(&mut self) {
        // SIGTERM lets a server remove its sockets, and SIGCONT lets a stopped process handle it.
        if self.0.try_wait().unwrap().is_none() {
            self.send_signal("CONT");
            self.send_signal("TERM");
            if std::thread::panicking() {
                let _ = self.0.kill();
            }
            let _ = self.0.wait();
        }
    }
}

/// A 1920x1080 Xvfb server with openbox. Both are terminated on drop.
pub(crate) struct DesktopFixture {
    pub window_manager: ChildProcess,
    pub x_server: ChildProcess,
    display: String,
    /// The `HOME`, `XDG_RUNTIME_DIR` and working directory of [`Self::create_command`].
    pub directory: TempDir,
}

impl DesktopFixture {
    /// Blocks until the window manager has started. The data directory is empty.
    pub(crate) fn new() -> Self {
        let directory = TempDir::new().unwrap();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(
            "-displayfd 1 -screen 0 1920x1080x24 -nolisten tcp -noreset -nocursor -fbdir"
                .split(' '),
        )
        .arg(directory.path());
        let mut x_server = ChildProcess::spawn(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()));
        let display = format!(
            ":{}",
            BufReader::new(x_server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap()
        );
        // The first key from xdotool changes the keymap, and openbox can lose a shortcut while it
        // grabs its keys again. So that key is pressed before openbox starts.
        let xdotool_status =
            Command::new("xdotool").env("DISPLAY", &display).args(["key", "Shift_L"]).status();
        assert!(xdotool_status.unwrap().success());
        let ready_marker = directory.path().join("ready");
        let mut openbox = Command::new("openbox");
        openbox
            .env("DISPLAY", &display)
            .env("HOME", directory.path())
            .arg("--startup")
            .arg(format!("touch {}", ready_marker.display()));
        let window_manager = ChildProcess::spawn_without_output(&mut openbox);
        wait_until("the window manager to start", || ready_marker.exists());
        fs::create_dir(directory.path().join("data")).unwrap();
        Self { window_manager, x_server, display, directory }
    }

    /// The `--data-dir` of every game on this desktop.
    pub(crate) fn get_data_directory(&self) -> PathBuf {
        self.directory.path().join("data")
    }

    /// The points of each run in the score file, oldest first.
    pub(crate) fn read_scores(&self) -> Vec<u64> {
        read_score_file(&self.get_data_directory()).0.iter().map(|run| run.points).collect()
    }

    /// A command for `program`, isolated from the user's display, session bus, sound device, locale
    /// and home directory.
    pub(crate) fn create_command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("DBUS_SESSION_BUS_ADDRESS")
            .env("LC_ALL", "C")
            .env_remove("LANGUAGE");
        command.env("HOME", self.directory.path()).env("XDG_RUNTIME_DIR", self.directory.path());
        command
            .env("ALSA_CONFIG_PATH", self.directory.path().join("alsa.conf"))
            .current_dir(self.directory.path());
        command
    }

    /// Like [`Self::create_default_scale_command`], with `--scale 1`, so that window coordinates
    /// equal canvas coordinates.
    pub(crate) fn create_game_command(&self, wrapper: &[&str], arguments: &str) -> Command {
        self.create_default_scale_command(wrapper, &format!("{arguments} --scale 1"))
    }

    /// The game's command line. `arguments` is split at whitespace. `wrapper` is a program and its
    /// arguments that run the game, or empty to run the game directly.
    pub(crate) fn create_default_scale_command(
        &self,
        wrapper: &[&str],
        arguments: &str,
    ) -> Command {
        let mut argv = wrapper.iter().copied().chain([GAME_BINARY]);
        let mut command = self.create_command(argv.next().unwrap());
        command
            .args(argv)
            .args(arguments.split_whitespace())
            .arg("--data-dir")
            .arg(self.get_data_directory());
        command
    }

    /// Starts a Wayland compositor in an X window, and blocks until its socket, `wayland`, exists.
    /// `shell` is `desktop` or `kiosk`, and `options` is split at spaces. Returns the process and
    /// the ID of its window.
    pub(crate) fn start_weston(&self, shell: &str, options: &str) -> (ChildProcess, String) {
        fs::write(
            self.directory.path().join("weston.ini"),
            format!("[core]\nshell={shell}-shell.so\n"),
        )
        .unwrap();
        let options = format!("--backend=x11-backend.so --socket=wayland {options}");
        let mut weston = self.create_command("weston");
        let weston = ChildProcess::spawn_without_output(
            weston.args(options.split(' ')).env("XDG_CONFIG_HOME", self.directory.path()),
        );
        let window = wait_for_value("weston's window", || self.try_run_xdotool("getactivewindow"));
        wait_until("weston's socket", || self.directory.path().join("wayland").exists());
        (weston, window)
    }

    /// The game's thread names, parsed from its error message for an unknown `--panic-in` value.
    pub(crate) fn list_game_threads(&self) -> Vec<String> {
        let output = self.create_game_command(&[], "--mute --panic-in unknown").output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        let names: Vec<_> =
            stderr.split("one of: ").nth(1).unwrap().trim().split(", ").map(String::from).collect();
        assert!(output.status.code() == Some(1) && names.len() >= 19, "{stderr}");
        names
    }

    /// Starts the game at scale 1, and blocks as [`Self::spawn_and_wait_for_window`] does.
    pub(crate) fn start_game(&self, arguments: &str) -> GameProcess<'_> {
        self.spawn_and_wait_for_window(&mut self.create_game_command(&[], arguments))
    }

    /// Blocks until the game's window has focus and shows a frame. Panics if the game exits first,
    /// or on timeout.
    pub(crate) fn spawn_and_wait_for_window(&self, command: &mut Command) -> GameProcess<'_> {
        let mut game = self.spawn_game(command);
        let pid = game.process.0.id().to_string();
        game.window_id = wait_for_value("the game window to get focus", || {
            assert!(
                game.process.0.try_wait().unwrap().is_none(),
                "the game exited before its window got focus; stderr: {}",
                game.read_stderr()
            );
            let window = self.try_run_xdotool("getactivewindow")?;
            (self.try_run_xdotool(&format!("getwindowpid {window}"))? == pid).then_some(window)
        });
        game.wait_for_screen("the first frame", Screenshot::is_drawn);
        game
    }

    /// Spawns `command` with stderr captured. Does not wait for a window, so `window_id` is empty.
    pub(crate) fn spawn_game(&self, command: &mut Command) -> GameProcess<'_> {
        let stderr_file = NamedTempFile::new().unwrap();
        let process =
            ChildProcess::spawn(command.stderr(File::create(stderr_file.path()).unwrap()));
        GameProcess { desktop: self, process, window_id: String::new(), stderr_file }
    }

    /// Like [`Self::try_run_xdotool`], but panics if xdotool fails.
    pub(crate) fn run_xdotool(&self, arguments: &str) {
        self.try_run_xdotool(arguments).unwrap_or_else(|| panic!("xdotool {arguments} failed"));
    }

    /// `arguments` is split at whitespace. Returns the trimmed stdout, or `None` if xdotool fails.
    pub(crate) fn try_run_xdotool(&self, arguments: &str) -> Option<String> {
        let output =
            self.create_command("xdotool").args(arguments.split_whitespace()).output().unwrap();
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }
}

pub(crate) struct GameProcess<'a> {
    pub desktop: &'a DesktopFixture,
    pub process: ChildProcess,
    /// The X window ID, in decimal. Empty if the window is not known yet.
    pub window_id: String,
    stderr_file: NamedTempFile,
}

impl GameProcess<'_> {
    /// Everything that the process has written to stderr so far.
    pub(crate) fn read_stderr(&self) -> String {
        fs::read_to_string(self.stderr_file.path()).unwrap()
    }

    /// The window's client area, in screen pixels. Panics if the window does not exist.
    pub(crate) fn get_window_rect(&self) -> Rect {
        let window_info = self
            .desktop
            .create_command("xwininfo")
            .args(["-id", &self.window_id])
            .output()
            .unwrap();
        let window_info = String::from_utf8_lossy(&window_info.stdout).into_owned();
        let parse_field = |name| {
            let value = window_info.lines().find_map(|line| line.trim().strip_prefix(name));
            value
                .unwrap_or_else(|| {
                    panic!("xwininfo has no {name:?}; stderr: {}", self.read_stderr())
                })
                .trim()
                .parse()
                .unwrap()
        };
        Rect::new(
            parse_field("Absolute upper-left X:"),
            parse_field("Absolute upper-left Y:"),
            parse_field("Width:"),
            parse_field("Height:"),
        )
    }

    /// Captures the part of the window's client area that is on the screen.
    pub(crate) fn take_screenshot(&self) -> Screenshot {
        Screenshot::from_xwd_file(
            &self.desktop.directory.path().join("Xvfb_screen0"),
            self.get_window_rect(),
        )
    }

    /// Blocks until a screenshot satisfies `condition`. Panics with `description` on timeout.
    #[track_caller]
    pub(crate) fn wait_for_screen(
        &self,
        description: &str,
        condition: impl Fn(&Screenshot) -> bool,
    ) {
        wait_until(description, || condition(&self.take_screenshot()));
    }

    /// Blocks until the displayed score has changed, and so is above zero.
    pub(crate) fn wait_for_points(&self) {
        self.wait_for_screen("a run to start", |screenshot| {
            screenshot.get_score_pixels().is_some()
        });
        let initial_pixels = self.take_screenshot().get_score_pixels();
        self.wait_for_screen("the score to change", |screenshot| {
            screenshot.get_score_pixels() != initial_pixels
        });
    }

    /// Presses and releases each of `keys`: xdotool key names or keycodes, separated by spaces.
    pub(crate) fn press_keys(&self, keys: &str) {
        self.desktop.run_xdotool(&format!("key {keys}"));
    }

    /// Left-clicks at (`x`, `y`), in pixels from the top left of the client area.
    pub(crate) fn click_at(&self, x: i32, y: i32) {
        let window_rect = self.get_window_rect();
        self.desktop.run_xdotool(&format!(
            "mousemove {} {} click 1",
            window_rect.x + x,
            window_rect.y + y
        ));
    }

    /// Clicks the button of each of `commands` in order. The game must be on the main menu at scale
    /// 1. Panics if a page has no such button.
    pub(crate) fn click_buttons(&self, commands: &[model::Command]) {
        let (mut ui, _) = Ui::from_config(StartupConfig::default());
        for &command in commands {
            let button = ui
                .create_screen()
                .buttons
                .into_iter()
                .find(|button| button.command == command)
                .unwrap();
            self.click_at(button.rect.get_center().x, button.rect.get_center().y);
            ui.handle_event(UiEvent::Input(Input::ActivateButton(command)), Instant::now());
        }
    }

    /// Closes the window through the window manager, and asserts that the exit code is 0.
    pub(crate) fn close_window(mut self) {
        self.press_keys("alt+F4");
        assert_eq!(self.process.wait_for_exit().code(), Some(0), "{}", self.read_stderr());
    }

    /// The OS's names for the process's threads, from `/proc`.
    pub(crate) fn read_thread_names(&self) -> Vec<String> {
        let tasks =
            fs::read_dir(Path::new("/proc").join(self.process.0.id().to_string()).join("task"))
                .unwrap();
        tasks
            .map(|task| {
                fs::read_to_string(task.unwrap().path().join("comm")).unwrap().trim().to_owned()
            })
            .collect()
    }
}
