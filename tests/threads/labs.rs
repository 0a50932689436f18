//! In each lab the broken variant fails and the fixed one passes, under every scheduling policy.

use dino_run::internal::messages::{DiffKind, LabCommand, LabSolved, LabView};
use dino_run::internal::model::{LabAction, LabPage};
use dino_run::lab::LABS;
use dino_run::lab::harness::{
    BROKEN_AND_FIXED, FreeRunner, Lab, LabConfig, LabEntryPoints, LabInfo, LabManager, LabObserver,
    LabScene, Stepper, spawn_named,
};
use model_checker::facade::parking_lot::Mutex;
use model_checker::facade::std::sync::{self, Arc};
use model_checker::{CheckPhase, Peek, SearchStatus};
use runtime::Runtime;
use runtime::telemetry::RuntimeConfig;

use crate::common::{find_lab, wait_for_value, wait_until};

type SetupFunctions = [fn() -> LabObserver; 2];

fn list_stepped_labs() -> Vec<(&'static Lab, SetupFunctions)> {
    let to_stepped_lab = |&lab: &&'static Lab| match lab.entry_points {
        LabEntryPoints::Stepped(setup_functions) => Some((lab, setup_functions)),
        LabEntryPoints::Free(_) => None,
    };
    LABS.iter().filter_map(to_stepped_lab).collect()
}

fn create_lab_manager(labs: &'static [&'static Lab]) -> LabManager {
    let registry = Runtime::new(RuntimeConfig::default()).registry.clone();
    LabManager::new(LabConfig { labs, registry, start: Default::default() })
}

fn apply_actions(
    manager: &mut LabManager,
    page: LabPage,
    actions: &[LabAction],
) -> (LabView, Option<LabSolved>) {
    manager.execute_command(LabCommand::Open(page));
    let solved =
        actions.iter().map(|&action| manager.execute_command(LabCommand::Perform(page, action)));
    let solved = solved.fold(None, Option::or);
    (manager.poll_view().unwrap(), solved)
}

#[test]
fn stepped_labs_have_failing_schedules_only_when_broken() {
    assert!(list_stepped_labs().len() >= 9);
    for (lab, [broken, fixed]) in list_stepped_labs() {
        assert!(
            lab.source
                .contains("use model_checker::facade::{crossbeam_channel, parking_lot, std};")
        );
        let (name, report) = (lab.info.name, Stepper::create_search(broken).finish(None));
        assert!(report.status == SearchStatus::Complete && report.failure_count > 0, "{name}");
        let always_fails = ["deadlock", "hang-up"].contains(&name);
        assert_eq!(report.failure_count == report.schedule_count, always_fails, "{name}");
        assert!(Stepper::create_search(fixed).finish(None).is_pass(), "{name}");
    }
}

#[test]
fn steps_map_to_own_source_column_and_only_fixed_variant_has_diff() {
    for lab in LABS {
        for variant_index in 0..lab.info.variants.len() {
            let (page, mut manager) =
                (LabPage { variant_index, ..lab.get_first_page() }, create_lab_manager(LABS));
            for step in 0..20 {
                let (view, _) =
                    apply_actions(&mut manager, page, &[LabAction::Step(step * step / 3 % 2)]);
                for (thread, column) in view.threads.iter().zip(&view.columns) {
                    assert!(column[0].text.starts_with(&format!("fn {}(", thread.name)));
                    if let Some(operation) = thread.state.get_operation() {
                        let line = column.iter().find(|line| {
                            line.line_number == operation.line.as_ref().unwrap().number
                        });
                        assert!(line.is_some(), "{} {operation}", lab.info.name);
                    }
                }
                let has_diff =
                    view.columns.concat().iter().any(|line| line.diff_kind != DiffKind::Unchanged);
                assert_eq!(has_diff, page.is_fixed(), "{}", lab.info.name);
                assert!(view.columns.iter().all(|column| column.len() > 2));
            }
        }
    }
}

#[test]
fn lab_is_solved_by_manual_steps_with_undo_but_not_by_replay() {
    use LabAction::*;
    let (page, mut manager) = (find_lab("lost-update").get_first_page(), create_lab_manager(LABS));
    let (passed_view, solved) =
        apply_actions(&mut manager, page, &[Step(0), Step(0), Step(1), Step(1)]);
    assert_eq!(
        (passed_view.outcome, solved, &*passed_view.objects[0].value),
        (Some(Ok(())), None, "300")
    );
    let (undone_view, _) = apply_actions(&mut manager, page, &[Undo, Undo, Undo]);
    assert_eq!(
        (undone_view.outcome, undone_view.schedule.len(), &*undone_view.objects[0].value),
        (None, 1, "0")
    );
    let (_, solved) = apply_actions(&mut manager, page, &[Step(1), Step(1), Step(0)]);
    assert_eq!(solved, Some(LabSolved("lost-update")));

    apply_actions(&mut manager, page, &[ShowFailure]);
    let failed_view = wait_for_value("the replay of the shortest failure to finish", || {
        manager.poll_view().filter(|view| view.outcome.is_some())
    });
    assert!(
        failed_view.outcome.unwrap().is_err()
            && failed_view.exploration_report.unwrap().failure_count == 4
    );
    assert_eq!(apply_actions(&mut manager, page, &[Undo, Step(1)]).1, None);
}

#[test]
fn live_schedules_are_seeded_and_fail_only_when_broken() {
    for (lab, [broken, fixed]) in list_stepped_labs() {
        let run_schedules = |set_up| {
            let mut stepper = Stepper::new(set_up, lab.info.columns, RuntimeConfig::default());
            (0..100).for_each(|_| stepper.step_random_thread());
            stepper.get_counters().unwrap()
        };
        assert_eq!(run_schedules(broken), run_schedules(broken));
        assert!(
            run_schedules(broken).failure_count > 0 && run_schedules(fixed).failure_count == 0,
            "{}",
            lab.info.name
        );
    }
}

/// Spawns two threads that call `add` with 1 and 2. The check expects a final score of 3.
fn spawn_adder_threads(add: fn(&Mutex<u64>, u64)) -> LabObserver {
    let score = Arc::new(Mutex::new(0));
    for (name, points) in [("distance", 1), ("bonus", 2)] {
        let score = score.clone();
        spawn_named(name, move || add(&score, points));
    }
    let check = move |phase| match (phase, score.peek()) {
        (CheckPhase::Intermediate, _) | (_, 3) => Ok(()),
        (_, score) => Err(format!("score is {score}, expected 3")),
    };
    LabObserver {
        check: Box::new(check),
        create_scene: Box::new(|_| LabScene::from_dinosaur_height(0)),
    }
}

#[test]
fn read_modify_write_passes_only_in_single_critical_section() {
    let single_section = || {
        spawn_adder_threads(|score, points| {
            let mut guard = score.lock();
            let current = *guard;
            *guard = current + points;
        })
    };
    let split_sections = || {
        spawn_adder_threads(|score, points| {
            let current = *score.lock();
            let mut guard = score.lock();
            *guard = current + points;
        })
    };
    assert!(Stepper::create_search(single_section).finish(None).is_pass());
    assert_eq!(Stepper::create_search(split_sections).finish(None).failure_count, 4);
}

fn block_os_thread() -> LabObserver {
    spawn_adder_threads(|score, _| {
        drop(score.lock());
        let (lock, condvar) = (std::sync::Mutex::new(()), std::sync::Condvar::new());
        drop(condvar.wait_while(lock.lock().unwrap(), |()| true));
    })
}

static UNRESPONSIVE_LAB: Lab = Lab {
    info: LabInfo {
        name: "stuck",
        description: ("", ""),
        goal: ("", ""),
        columns: &[],
        variants: BROKEN_AND_FIXED,
    },
    source: "",
    entry_points: LabEntryPoints::Stepped([block_os_thread; 2]),
};
pub(crate) static UNRESPONSIVE_LABS: &[&Lab] = &[&UNRESPONSIVE_LAB];

#[test]
fn wait_on_std_condvar_in_lab_is_reported_as_deadlock() {
    let wait_forever = || {
        spawn_adder_threads(|_, _| {
            let (lock, condvar) = (sync::Mutex::new(()), sync::Condvar::new());
            drop(condvar.wait_while(lock.lock().unwrap(), |()| true));
        })
    };
    let report = Stepper::create_search(wait_forever).finish(None);
    assert_eq!(
        (report.status, report.failure_count),
        (SearchStatus::Complete, report.schedule_count)
    );
    assert!(
        report.shortest_failure.unwrap().failure.message.starts_with("deadlock: distance waits")
    );
}

/// Asserts that each broken variant of the lab `name` records a failure, and that the fixed variant
/// records none in `check_count` checks.
fn check_free_running_lab(name: &str, check_count: u64) {
    let LabEntryPoints::Free([broken @ .., fixed]) = find_lab(name).entry_points else {
        panic!("lab `{name}` is not free-running")
    };
    assert_eq!(broken.len() + 1, find_lab(name).info.variants.len());
    for &spawn_threads in broken {
        let broken = FreeRunner::start_lab(spawn_threads, RuntimeConfig::default());
        // A single core cannot reorder observably, so the lab sets a remark instead.
        wait_until("a failure in the broken variant", || {
            broken.get_counters().failure_count > 0 || broken.get_counters().remark.is_some()
        });
        broken.runtime.shutdown_and_join().unwrap();
    }
    let fixed = FreeRunner::start_lab(*fixed, RuntimeConfig::default());
    wait_until(&format!("{check_count} checks of the fixed variant"), || {
        let counters = fixed.get_counters();
        assert_eq!(counters.failure_count, 0);
        counters.metrics.iter().any(|&(name, value)| name == "checks" && value >= check_count)
    });
    fixed.runtime.shutdown_and_join().unwrap();
}

#[test]
fn drift_lab_fails_only_when_broken() {
    check_free_running_lab("drift", 50);
}

#[test]
fn backpressure_lab_fails_only_when_broken() {
    check_free_running_lab("backpressure", 20);
}

#[test]
fn reorder_lab_fails_only_when_broken() {
    check_free_running_lab("reorder", 5_000);
}

#[test]
fn pool_lab_fails_only_when_broken() {
    check_free_running_lab("pool", 4);
}

#[test]
fn lab_docs_cover_every_lab_and_quote_existing_source_lines() {
    let pages = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/labs")).unwrap();
    let course_text: String =
        pages.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap()).collect();
    for lab in LABS {
        let command = format!("`dino-run lab {}`", lab.info.name);
        let section = course_text.split("\n## ").find(|section| section.contains(&command));
        let listing = section.unwrap().split("```").find_map(|block| block.strip_prefix("diff\n"));
        for line in listing.unwrap().lines() {
            assert!(lab.source.contains(line[1..].trim()), "{}: {line}", lab.info.name);
        }
    }
}

#[test]
fn stale_load_is_picked_with_second_press_and_acquire_removes_it_from_view() {
    use LabAction::{Step, Undo};
    let (page, mut manager) = (find_lab("ghost-pose").get_first_page(), create_lab_manager(LABS));
    let read_new_flag = [Step(0), Step(0), Step(1), Step(0)];
    let (view, _) = apply_actions(&mut manager, page, &read_new_flag);
    assert_eq!(view.objects[0].views[1..], ["70", "0 or 70"]);

    let (view, _) = apply_actions(&mut manager, page, &[Step(1)]);
    assert!(view.options[0] == "reads 70" && view.options[1].starts_with("STALE"));
    let (view, _) = apply_actions(&mut manager, page, &[Undo]);
    assert_eq!((view.options.len(), view.schedule.len()), (0, 3));
    let (_, solved) = apply_actions(&mut manager, page, &[Step(1), Step(1)]);
    assert_eq!(solved, Some(LabSolved("ghost-pose")));

    let (view, _) = apply_actions(&mut manager, page.with_fixed_variant(), &read_new_flag);
    assert_eq!(view.objects[0].views[1..], ["70", "70"]);
}
