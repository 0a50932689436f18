//! `--trace` and `--screenshot` never overwrite game data or leave a partial file.

use std::fs;
use std::process::Command;

use dino_run::internal::storage::OutputFile;
use tempfile::TempDir;

use crate::common::{GAME_BINARY, run_expecting_error};

const SIMULATE_ARGUMENTS: &str = "simulate --mode easy --seed 1 --ticks 5";

fn list_file_names(directory: &TempDir) -> Vec<String> {
    let get_name =
        |entry: Result<fs::DirEntry, _>| entry.unwrap().file_name().into_string().unwrap();
    let mut names: Vec<_> = fs::read_dir(directory).unwrap().map(get_name).collect();
    names.sort();
    names
}

#[test]
fn game_data_files_are_rejected_as_output_through_any_path_alias() {
    let directory = TempDir::new().unwrap();
    let join_path = |name| directory.path().join(name);
    fs::write(join_path("score.txt"), "Score:5 | Mode:easy\n").unwrap();
    fs::create_dir(join_path("sub")).unwrap();
    fs::create_dir(join_path("ghosts")).unwrap();
    fs::write(join_path("ghosts/J1.ghost"), "").unwrap();
    fs::hard_link(join_path("score.txt"), join_path("hard")).unwrap();
    // There is no settings.toml or E5.ghost yet.
    #[cfg_attr(not(unix), expect(unused_mut, reason = "links are added only on Unix"))]
    let mut aliases = vec![
        "score.txt",
        "sub/../score.txt",
        "hard",
        "./settings.toml",
        "SCORE.TXT",
        "solved-labs.txt",
        "gpu-crashed.txt",
        ".lock",
        "ghosts/J1.ghost",
        "ghosts/E5.ghost",
        "sub/../ghosts/e5.2.ghost",
    ];
    #[cfg(unix)]
    {
        for (target, link) in [("score.txt", "soft"), ("settings.toml", "dangling"), (".", "here")]
        {
            std::os::unix::fs::symlink(target, join_path(link)).unwrap();
        }
        std::os::unix::fs::symlink("../sub/linked", join_path("ghosts/H2.ghost")).unwrap();
        aliases.extend(["sub/linked", "soft", "dangling", "here/here/settings.toml"]);
    }
    let original_names = list_file_names(&directory);
    let options =
        [format!("{SIMULATE_ARGUMENTS} --trace"), format!("{SIMULATE_ARGUMENTS} --screenshot")];
    for path in aliases {
        for option in options.iter().map(String::as_str).chain(["--trace", "lab torn --trace"]) {
            let stderr = run_expecting_error(directory.path(), &format!("{option} {path}"));
            assert!(stderr.contains("reserved for game data"), "{option} {path}: {stderr}");
        }
    }
    assert_eq!(fs::read(join_path("score.txt")).unwrap(), b"Score:5 | Mode:easy\n");
    assert_eq!(list_file_names(&directory), original_names);
}

#[test]
fn output_cannot_take_the_path_of_a_directory_that_the_game_will_create() {
    let directory = TempDir::new().unwrap();
    for (data_directory, path) in [(".", "ghosts"), ("new", "new"), ("new/data", "new")] {
        let mut command = Command::new(GAME_BINARY);
        command.args(
            format!("--data-dir {data_directory} {SIMULATE_ARGUMENTS} --trace {path}").split(' '),
        );
        let output = command.current_dir(&directory).output().unwrap();
        assert!(
            String::from_utf8_lossy(&output.stderr).contains("reserved for game data"),
            "{output:?}"
        );
    }
    assert!(list_file_names(&directory).is_empty());
}

#[test]
fn write_removes_stale_temporary_files_but_not_one_in_use() {
    let directory = TempDir::new().unwrap();
    for name in [".dino-run-a1B2c3.tmp", ".first.backup"] {
        fs::write(directory.path().join(name), "").unwrap();
    }
    let prepare_output = |name| OutputFile::prepare_path(&directory.path().join(name)).unwrap();
    prepare_output("first")
        .write_content(|_| prepare_output("second").write_content(|_| Ok(())))
        .unwrap();
    assert_eq!(list_file_names(&directory), [".first.backup", "first", "second"]);
}

#[test]
#[cfg(target_os = "linux")]
fn default_data_directory_files_are_rejected_as_output_when_overridden() {
    let directory = TempDir::new().unwrap();
    fs::create_dir(directory.path().join("dino-run")).unwrap();
    let mut command = crate::common::create_command(
        directory.path(),
        &format!("{SIMULATE_ARGUMENTS} --trace dino-run/score.txt"),
    );
    let output = command.env("XDG_DATA_HOME", directory.path()).output().unwrap();
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("reserved for game data"),
        "{output:?}"
    );
}

#[test]
fn failed_command_leaves_every_file_unchanged() {
    let directory = TempDir::new().unwrap();
    fs::write(directory.path().join("keep.png"), "original").unwrap();
    // This run would never end, so validation must fail before it starts.
    let endless_run = "simulate --mode easy --seed 1 --autopilot --ticks 999999999999";
    for (options, expected) in [
        ("--screenshot keep.png --trace no/such", "no/such"),
        ("--screenshot new/", "--screenshot new/: expected a writable file path"),
        ("--screenshot new.png --trace .", "--trace .: expected a writable file path"),
        ("--screenshot keep.png --trace ./keep.png", "the same file"),
    ] {
        let stderr = run_expecting_error(directory.path(), &format!("{endless_run} {options}"));
        assert!(stderr.contains(expected), "{stderr}");
    }
    let write_result = OutputFile::prepare_path(&directory.path().join("keep.png"))
        .unwrap()
        .write_content(|file| {
            file.write_all(&[0; 100_000])?;
            Err(std::io::ErrorKind::StorageFull.into())
        });
    assert!(write_result.is_err());
    assert_eq!(fs::read(directory.path().join("keep.png")).unwrap(), b"original");
    assert_eq!(list_file_names(&directory), ["keep.png"]);
}

#[test]
#[cfg(target_os = "linux")]
fn output_to_pipe_is_written_in_place() {
    let directory = TempDir::new().unwrap();
    let output = crate::common::run_game(
        directory.path(),
        &format!("{SIMULATE_ARGUMENTS} --trace /proc/self/fd/1"),
    );
    assert!(output.status.success() && output.stdout.starts_with(b"{\"traceEvents\""));
}

#[test]
#[cfg(target_os = "linux")]
fn output_to_redirected_stdout_appends_to_log_file() {
    let directory = TempDir::new().unwrap();
    let log_path = directory.path().join("log");
    fs::write(&log_path, "original\n").unwrap();
    let mut command = crate::common::create_command(
        directory.path(),
        &format!("{SIMULATE_ARGUMENTS} --trace /proc/self/fd/1"),
    );
    assert!(
        command
            .stdout(fs::File::options().append(true).open(&log_path).unwrap())
            .status()
            .unwrap()
            .success()
    );
    let log = fs::read_to_string(log_path).unwrap();
    assert!(log.starts_with("original\n{\"traceEvents\"") && log.contains("\"digest\""));
}
