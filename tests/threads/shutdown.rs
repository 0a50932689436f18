//! One shutdown signal stops every thread, and the score of the run in progress is saved.

use std::sync::mpsc;

use dino_run::internal::messages::Input;
use dino_run::internal::model::Command;
use rules::{InputAutomation, Mode};
use runtime::Runtime;
use runtime::fault_injection::InjectedFault;
use runtime::telemetry::{RuntimeConfig, ThreadState};

use crate::common::{TestKey, read_score_file, wait_until};
use crate::fixture::{FixtureConfig, RuntimeFixture};

/// For each thread: starts a run, waits for a nonzero score, injects `fault` into that thread, and
/// calls `check` with the thread's name.
fn inject_fault_into_each_thread(
    fault: InjectedFault,
    check: impl Fn(&'static str, RuntimeFixture),
) {
    let spawn_fixture = |mode| {
        RuntimeFixture::spawn(FixtureConfig {
            mode,
            has_io_actors: true,
            automation: InputAutomation::default(),
            ..FixtureConfig::default()
        })
    };
    let threads = spawn_fixture(Mode::Hard).registry.get_threads();
    // The lab thread takes no turn during a round.
    for thread_name in
        threads.iter().map(|thread| thread.name).filter(|&thread_name| thread_name != "lab")
    {
        let fixture =
            spawn_fixture(if thread_name == "lane:cactus" { Mode::Hard } else { Mode::Journey });
        fixture.send_ghost();
        wait_until("more than 10 ticks", || fixture.count_ticks() > 10);
        fixture.inject_fault(thread_name, fault);
        // The audio, storage and gamepad threads take a turn only on an event, so send each one.
        fixture.tap_key(TestKey::M);
        fixture.send_gamepad_events([gilrs::EventType::Connected]);
        check(thread_name, fixture);
    }
}

fn count_stored_runs(data_directory: &tempfile::TempDir) -> usize {
    read_score_file(data_directory.path()).0.len()
}

#[test]
fn shutdown_completes_and_saves_score_during_any_stall() {
    inject_fault_into_each_thread(InjectedFault::Stall, |thread_name, fixture| {
        fixture.stall_thread(thread_name);
        fixture.runtime.shutdown_and_join().unwrap();
        drop(fixture.gamepad_sender);
        wait_until("every thread to terminate", || {
            fixture
                .registry
                .get_threads()
                .iter()
                .all(|thread| thread.get_state() == ThreadState::Terminated)
        });
        assert_eq!(count_stored_runs(&fixture.data_directory), 1, "with {thread_name} stalled");
    });
}

#[test]
fn panic_in_any_thread_triggers_shutdown_and_reports_thread_name() {
    inject_fault_into_each_thread(InjectedFault::Panic, |thread_name, fixture| {
        wait_until("the shutdown signal", || fixture.runtime.shutdown.ensure_running().is_err());
        assert_eq!(fixture.runtime.shutdown_and_join().unwrap_err().thread_name, thread_name);
        assert_eq!(
            (count_stored_runs(&fixture.data_directory), fixture.unsaved_runs.get_entries().len()),
            // The run's score and its ghost.
            if thread_name == "storage" { (0, 2) } else { (1, 0) },
            "after {thread_name} panicked"
        );
    });
}

#[test]
fn shutdown_completes_while_thread_is_blocked_in_driver() {
    let mut runtime = Runtime::new(RuntimeConfig::default());
    let (sender, receiver) = mpsc::channel::<()>();
    runtime.spawn_with_join_timeout("render", move || {
        let _ = receiver.recv();
        Ok(())
    });
    let registry = runtime.registry.clone();
    runtime.shutdown_and_join().unwrap();
    assert_ne!(registry.find_thread("render").unwrap().get_state(), ThreadState::Terminated);
    drop(sender);
}

#[test]
fn shutdown_completes_while_lab_thread_blocks_in_uninstrumented_code() {
    let fixture = RuntimeFixture::spawn(FixtureConfig {
        has_io_actors: true,
        labs: crate::labs::UNRESPONSIVE_LABS,
        ..FixtureConfig::default()
    });
    TestKey::EXIT_TO_MENU.into_iter().for_each(|key| fixture.tap_key(key));
    fixture.send_input(Input::ActivateButton(Command::Labs));
    [TestKey::Enter, TestKey::A].into_iter().for_each(|key| fixture.tap_key(key));
    wait_until("the search to start", || fixture.count_received("lab", "commands") == 3);
    fixture.runtime.shutdown_and_join().unwrap();
}
