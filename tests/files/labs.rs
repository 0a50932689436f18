//! `lab`, with no window.

use dino_run::internal::model::LabKind;
use dino_run::internal::storage::SolvedLabsFile;
use dino_run::lab::LABS;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::{run_expecting_error, run_expecting_json, run_game, wait_until};
use crate::create_text_variants;

fn iter_stepped_lab_names() -> impl Iterator<Item = &'static str> {
    LABS.iter().filter(|lab| lab.get_first_page().kind == LabKind::Stepped).map(|lab| lab.info.name)
}

#[test]
fn search_exits_with_1_and_prints_schedule_that_fails_on_replay() {
    let directory = TempDir::new().unwrap();
    for name in iter_stepped_lab_names() {
        let output = run_game(directory.path(), &format!("lab {name} --search"));
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!((output.status.code(), &report["complete"]), (Some(1), &json!(true)));
        if name == "lost-update" {
            let shortest = "distance,bonus,distance,bonus";
            assert_eq!(
                report,
                json!({"lab": name, "schedules": 6, "failing": 4, "complete": true, "shortest": shortest, "fault": report["fault"]})
            );
        }
        let shortest = report["shortest"].as_str().unwrap();
        let replay = run_expecting_json(
            directory.path(),
            &format!("lab {name} --headless --schedule {shortest}"),
        );
        assert_eq!((&replay["faults"], &replay["runs"][0]["finished"]), (&json!(1), &json!(true)));

        let fixed_report =
            run_expecting_json(directory.path(), &format!("lab {name} --fixed --search"));
        assert_eq!(
            (&fixed_report["failing"], &fixed_report["complete"]),
            (&json!(0), &json!(true))
        );
    }
}

#[test]
fn invalid_schedule_is_rejected_with_cause() {
    let directory = TempDir::new().unwrap();
    for (arguments, expected) in [
        (
            "torn --headless --schedule mover,nobody",
            "`nobody` cannot take step 2; only mover or collision can",
        ),
        ("torn --fixed --schedule mover,collision", "only mover can"),
        ("barrier --headless --schedule lane,lane,lane", "already over at step 3"),
        ("drift --search", "has no schedules"),
        ("pool --schedule a", "has no schedules"),
    ] {
        let stderr = run_expecting_error(directory.path(), &format!("lab {arguments}"));
        assert!(stderr.contains(expected), "{stderr}");
    }
    let partial_replay =
        run_expecting_json(directory.path(), "lab torn --headless --schedule mover");
    assert_eq!(
        (&partial_replay["faults"], &partial_replay["runs"][0]["finished"]),
        (&json!(0), &json!(false))
    );
}

#[test]
fn every_listed_lab_has_faults_when_broken_and_none_when_fixed() {
    let directory = TempDir::new().unwrap();
    let listing = String::from_utf8(run_game(directory.path(), "lab").stdout).unwrap();
    assert_eq!(listing.lines().count(), LABS.len());
    std::thread::scope(|scope| {
        for name in listing.lines().map(|line| line.split(' ').next().unwrap()) {
            let directory = directory.path();
            let run_headless = move |options: &str| {
                run_expecting_json(directory, &format!("lab {name} --headless {options}"))
            };
            scope.spawn(move || {
                // Under load, a lab may get too little CPU time, or never two cores at once.
                wait_until(&format!("a fault in lab {name}"), || {
                    let broken_result = run_headless("");
                    broken_result["faults"] != 0 || broken_result["runs"][0]["cores"] == 1
                });
                assert_eq!(run_headless("--fixed")["faults"], 0, "{name}");
            });
        }
    });
}

#[test]
#[cfg(target_os = "linux")]
fn reorder_lab_explains_zero_faults_on_single_core() {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let allowed_cores = status.split("Cpus_allowed_list:").nth(1).unwrap().trim_start();
    let core = allowed_cores.split(|character: char| !character.is_ascii_digit()).next().unwrap();
    let mut command = std::process::Command::new("taskset");
    let output = command
        .args(["-c", core, crate::common::GAME_BINARY, "lab", "reorder", "--headless"])
        .output();
    let result: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    assert_eq!(result["faults"], 0);
    assert!(result["runs"][0]["remark"].as_str().unwrap().contains("one core"));
}

#[test]
fn solved_labs_file_loads_and_appends_in_every_text_variant() {
    for bytes in create_text_variants("# barrier\ntorn # at last\nfrom-a-later-version\n") {
        let directory = TempDir::new().unwrap();
        let file = SolvedLabsFile::from_data_directory(directory.path());
        std::fs::write(&file.path, bytes).unwrap();
        file.append_lab_name("stale").unwrap();
        assert_eq!(file.load_lab_names().unwrap(), ["torn", "from-a-later-version", "stale"]);
    }
}
