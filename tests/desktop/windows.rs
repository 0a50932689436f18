//! Resizing, minimizing, scale factors, missing GPU drivers, X server exit and Wayland.

use dino_run::internal::model::Command;
use dino_run::internal::state::{StartupConfig, Ui};

use crate::common::wait_until;
use crate::fixture::{DesktopFixture, GameProcess};
use crate::screenshot::{SKY_BLUE, Screenshot};

const RENDERERS: [&str; 2] = ["software", "pixels"];

fn resize_window(game: &GameProcess, width: i32, height: i32) {
    game.desktop.run_xdotool(&format!("windowsize {} {width} {height}", game.window_id));
    wait_until("the window to be resized", || game.get_window_rect().w == width);
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn game_keeps_rendering_after_rapid_and_extreme_resizes() {
    for renderer in RENDERERS {
        let desktop = DesktopFixture::new();
        let game = desktop.start_game(&format!("--mode hard --autopilot --renderer {renderer}"));
        let resize_commands = (0..300).map(|step| {
            format!(
                "windowsize {} {} {} ",
                game.window_id,
                200 + step * 37 % 1_300,
                100 + step * 53 % 700
            )
        });
        desktop.run_xdotool(&resize_commands.collect::<String>());
        for (width, height) in [(1, 1), (7_000, 4_000), (30_000, 40), (1_200, 700)] {
            resize_window(&game, width, height);
        }
        let is_filled = |screenshot: &Screenshot| {
            screenshot.get_pixel(2, 2) == Some(SKY_BLUE)
                && screenshot.get_pixel(2, screenshot.bounds.h - 2) == Some(0x52_303E)
        };
        game.wait_for_screen("sky and ground to fill the window", is_filled);
        game.press_keys("F11");
        game.wait_for_screen("full screen", |screenshot| {
            screenshot.bounds.w == 1_920 && is_filled(screenshot)
        });
        game.press_keys("F11");
        wait_until("windowed mode", || game.get_window_rect().w == 1_200);
        resize_window(&game, 800, 300);
        game.wait_for_screen("the dinosaur", |screenshot| screenshot.find_dinosaur().is_some());
        game.wait_for_points();
        game.close_window();
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn stationary_pointer_under_new_window_selects_no_button() {
    let desktop = DesktopFixture::new();
    let first_game = desktop.start_game("");
    let quit_position = Ui::from_config(StartupConfig::default())
        .0
        .create_screen()
        .buttons
        .pop()
        .unwrap()
        .rect
        .get_center();
    desktop.run_xdotool(&format!(
        "mousemove --window {} {} {}",
        first_game.window_id, quit_position.x, quit_position.y
    ));
    first_game.close_window();
    let game = desktop.start_game("");
    game.press_keys("Return");
    game.wait_for_screen("the game-over screen", Screenshot::is_game_over);
    game.close_window();
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn minimizing_with_key_held_pauses_run() {
    for renderer in RENDERERS {
        let desktop = DesktopFixture::new();
        let game = desktop.start_game(&format!("--mode easy --renderer {renderer}"));
        desktop.run_xdotool(&format!(
            "keydown Down windowminimize --sync {0} keyup Down windowactivate --sync {0}",
            game.window_id
        ));
        game.wait_for_screen("the pause screen", Screenshot::is_paused);
        game.press_keys("Return");
        game.wait_for_screen("the duck to end", |screenshot| {
            !screenshot.is_paused()
                && screenshot
                    .find_dinosaur()
                    .is_some_and(|pose| pose.get_collider().get_bounds().h > 30)
        });
        game.close_window();
    }
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn fractional_scale_factor_keeps_pixels_and_mouse_position_exact() {
    for renderer in RENDERERS {
        let desktop = DesktopFixture::new();
        let game = desktop.spawn_and_wait_for_window(
            desktop
                .create_game_command(&[], &format!("--renderer {renderer}"))
                .env("WINIT_X11_SCALE_FACTOR", "1.5"),
        );
        game.wait_for_screen("a pixel-exact dinosaur sprite", |screenshot| {
            screenshot.find_dinosaur().is_some()
        });
        game.click_buttons(&[Command::Leaderboard]);
        game.wait_for_screen("the leaderboard", Screenshot::is_leaderboard);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn game_runs_without_vulkan_or_gl_unless_pixels_is_forced() {
    let desktop = DesktopFixture::new();
    let no_driver_env = ["VK_ICD_FILENAMES", "VK_DRIVER_FILES", "__EGL_VENDOR_LIBRARY_FILENAMES"]
        .map(|name| (name, "/nonexistent.json"));
    desktop
        .spawn_and_wait_for_window(
            desktop.create_game_command(&[], "--mode easy").envs(no_driver_env),
        )
        .wait_for_points();
    let mut pixels_game = desktop
        .spawn_game(desktop.create_game_command(&[], "--renderer pixels").envs(no_driver_env));
    assert_eq!(pixels_game.process.wait_for_exit().code(), Some(1));
    assert!(
        pixels_game.read_stderr().contains("--renderer software"),
        "{}",
        pixels_game.read_stderr()
    );
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn wgpu_panic_at_startup_is_reported_as_renderer_error() {
    let desktop = DesktopFixture::new();
    // wgpu panics when `WGPU_ADAPTER_NAME` matches no adapter.
    let mut game = desktop.spawn_game(
        desktop
            .create_game_command(&[], "--renderer pixels")
            .env("WGPU_ADAPTER_NAME", "none of these"),
    );
    assert_eq!(game.process.wait_for_exit().code(), Some(1));
    assert!(
        game.read_stderr().contains("pixels cannot start; try --renderer software"),
        "{}",
        game.read_stderr()
    );
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn game_saves_score_and_trace_and_exits_when_x_server_terminates() {
    for renderer in RENDERERS {
        let desktop = DesktopFixture::new();
        let mut game =
            desktop.start_game(&format!("--mode hard --renderer {renderer} --trace trace.json"));
        game.wait_for_points();
        desktop.x_server.send_signal("TERM");
        assert!(!game.process.wait_for_exit().success());
        assert_eq!(desktop.read_scores().len(), 1, "{renderer}: {}", game.read_stderr());
        let trace = std::fs::read(desktop.directory.path().join("trace.json")).unwrap();
        assert!(
            serde_json::from_slice::<serde_json::Value>(&trace).unwrap()["traceEvents"][0]
                .is_object()
        );
    }
}

#[test]
#[ignore = "needs Xvfb, weston and a Vulkan driver"]
fn game_runs_under_wayland() {
    for renderer in RENDERERS {
        let desktop = DesktopFixture::new();
        let (_weston, window_id) =
            desktop.start_weston("kiosk", "--use-pixman --width=800 --height=300");
        let mut game = desktop.spawn_game(
            desktop
                .create_game_command(&[], &format!("--renderer {renderer}"))
                .env("WAYLAND_DISPLAY", "wayland")
                .env_remove("DISPLAY"),
        );
        game.window_id = window_id;
        game.wait_for_screen("the menu", Screenshot::is_menu);
        desktop.run_xdotool("key Return keydown space");
        game.wait_for_screen("a jump", |screenshot| {
            screenshot.find_dinosaur().is_some_and(|pose| pose.height > 20)
        });
        game.wait_for_points();
        game.process.send_signal("TERM");
        assert_eq!(
            (game.process.wait_for_exit().code(), desktop.read_scores().len()),
            (Some(0), 1),
            "{}",
            game.read_stderr()
        );
    }
}
