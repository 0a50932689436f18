//! Gamepad input from gilrs events to the dinosaur on the real threads, and gilrs failures.

use dino_run::internal::gamepad::read_gamepad_events;
use dino_run::internal::model::RoundPhase;
use gilrs::{Button, EventType};
use rules::InputAutomation;

use crate::common::{create_gamepad_tap, wait_until};
use crate::fixture::{FixtureConfig, RuntimeFixture};

#[test]
fn gamepad_connected_during_round_jumps_and_pauses_on_disconnect() {
    let fixture = RuntimeFixture::spawn(FixtureConfig {
        has_io_actors: true,
        automation: InputAutomation::default(),
        ..FixtureConfig::default()
    });
    fixture.wait_for_messages(2, "director", "reports");
    fixture.send_gamepad_events(
        [EventType::Connected].into_iter().chain(create_gamepad_tap(Button::South)),
    );
    wait_until("the jump's redraw request", || fixture.count_received("render", "redraws") > 0);
    fixture.send_gamepad_events([EventType::Disconnected]);
    fixture.wait_for_screen("the pause screen", |screen| {
        screen.get_phase() == Some(RoundPhase::Paused)
    });
    // Shutdown must complete while the gamepad thread is blocked in its iterator.
    fixture.runtime.shutdown_and_join().unwrap();
}

#[test]
fn events_continue_after_more_than_10_000_empty_reads() {
    let [press, release] = create_gamepad_tap(Button::South).map(|event| (0, event));
    let create_reads = || [Some(press)].into_iter().chain([None; 12_000]).chain([Some(release)]);
    let events = read_gamepad_events(|| {
        let mut reads = create_reads();
        Some(move || reads.next().unwrap())
    });
    assert_eq!(events.take(2).collect::<Vec<_>>(), [press, release]);
}

#[test]
fn panic_in_gilrs_disconnects_active_gamepad_and_reopens_gilrs() {
    let press = (3, create_gamepad_tap(Button::South)[0]);
    let events = read_gamepad_events(|| {
        let mut only_event = Some(press);
        Some(move || Some(only_event.take().expect("injected panic on the second read")))
    });
    assert_eq!(events.take(3).collect::<Vec<_>>(), [press, (3, EventType::Disconnected), press]);
}

#[test]
fn repeated_panics_in_gilrs_end_event_stream_without_propagating() {
    assert_eq!(
        read_gamepad_events(|| Some(|| panic!("injected panic on every read"))).next(),
        None
    );
}
