//! The daily course, a typed course code, and a ghost file copied to another desktop.

use std::fs;

use dino_run::internal::model::Command;
use rules::{CourseOrigin, Mode, Rect};

use crate::common::{read_score_file, wait_until};
use crate::fixture::{DesktopFixture, GameProcess};
use crate::screenshot::Screenshot;

fn wait_for_saved_course(
    desktop: &DesktopFixture,
    game: &GameProcess,
) -> (Mode, u64, CourseOrigin) {
    game.wait_for_screen("the game-over screen", Screenshot::is_game_over);
    wait_until("the run to be saved", || !desktop.read_scores().is_empty());
    let run = read_score_file(&desktop.get_data_directory()).0.pop().unwrap();
    (run.mode, run.course.unwrap().0, run.course.unwrap().1)
}

#[test]
#[ignore = "needs Xvfb and faketime"]
fn daily_course_seed_is_local_date() {
    let desktop = DesktopFixture::new();
    let preload_output =
        desktop.create_command("faketime").args(["-m", "now", "printenv", "LD_PRELOAD"]).output();
    let mut command = desktop.create_game_command(&[], "--daily --mute");
    command.env("LD_PRELOAD", str::from_utf8(&preload_output.unwrap().stdout).unwrap().trim());
    command.envs([
        ("FAKETIME", "@2031-03-09 23:30:00"),
        ("FAKETIME_DONT_FAKE_MONOTONIC", "1"),
        ("TZ", "EST5"),
    ]);
    let game = desktop.spawn_and_wait_for_window(&mut command);
    assert_eq!(
        wait_for_saved_course(&desktop, &game),
        (Mode::Journey, 20_310_309, CourseOrigin::Daily)
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn typed_course_saves_ghost_that_replays_in_another_data_directory() {
    let (source, destination) = (DesktopFixture::new(), DesktopFixture::new());
    let game = source.start_game("");
    game.click_buttons(&[Command::CodeInput]);
    // The 8 is the keypad's, with NumLock on.
    game.press_keys("e 4 Num_Lock 80 2 Return");
    game.wait_for_points();
    // While the key is held, the dinosaur jumps repeatedly.
    source.run_xdotool("keydown Up");
    assert_eq!(wait_for_saved_course(&source, &game), (Mode::Easy, 482, CourseOrigin::Chosen));
    game.close_window();
    fs::copy(
        source.get_data_directory().join("ghosts/E482.ghost"),
        destination.directory.path().join("sent"),
    )
    .unwrap();

    // With no key pressed and static clouds, only the ghost can enter the sampled region of sky.
    fs::write(destination.get_data_directory().join("settings.toml"), "reduce_motion = true")
        .unwrap();
    let game = destination.start_game("--ghost sent");
    let get_sky_pixels =
        |screenshot: &Screenshot| screenshot.get_region(Rect::new(12, 125, 36, 20));
    let initial_pixels = get_sky_pixels(&game.take_screenshot());
    game.wait_for_screen("the ghost to jump", |screenshot| {
        get_sky_pixels(screenshot) != initial_pixels
    });
    assert_eq!(wait_for_saved_course(&destination, &game), (Mode::Easy, 482, CourseOrigin::Chosen));
}
