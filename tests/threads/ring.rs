//! There is one clock and one tick in flight, and no thread outside the ring can block a tick.

use std::time::{Duration, Instant};

use dino_run::internal::messages::{FaultInjectionStatus, Input, Timestamped};
use dino_run::internal::model::Command;
use dino_run::internal::state::TickMode;
use proptest::prelude::*;
use rules::{InputAutomation, LaneId, Mode, Point, Ranking, RoundId};
use runtime::fault_injection::InjectedFault;
use runtime::telemetry::ThreadEvent;

use crate::common::{
    TestKey, create_proptest_config, generate_input, iter_tick_reports, limit_ticks, wait_until,
};
use crate::fixture::{FixtureConfig, RuntimeFixture, SEED, is_received_on};

#[test]
fn stalled_lane_blocks_ring_with_one_tick_in_flight() {
    let fixture = RuntimeFixture::spawn(FixtureConfig::default());
    fixture.stall_thread("lane:bird");
    let stalled_tick = fixture.count_received("lane:bird", "ticks");
    fixture.wait_for_messages(20, "director", "timer");
    assert!(fixture.count_received("dinosaur", "ticks") <= stalled_tick);
    assert_eq!(fixture.count_ticks(), stalled_tick - 1);

    // The 20 missed timer events cause no burst: at most one tick starts without a new event.
    let timer_event_count = fixture.count_received("director", "timer");
    fixture.inject_fault("lane:bird", InjectedFault::None);
    fixture.wait_for_messages(10, "director", "reports");
    assert!(
        fixture.count_ticks() - stalled_tick
            <= fixture.count_received("director", "timer") - timer_event_count + 1
    );
}

#[test]
fn key_pressed_during_stall_enters_next_tick_and_redraws_immediately() {
    let fixture = RuntimeFixture::spawn(FixtureConfig {
        automation: InputAutomation::default(),
        ..FixtureConfig::default()
    });
    fixture.stall_thread("collision");
    fixture.tap_key(TestKey::Space);
    wait_until("the director to receive the key", || {
        fixture.count_received("director", "input") == 2
    });
    fixture.inject_fault("collision", InjectedFault::None);
    wait_until("a redraw request", || fixture.count_received("render", "redraws") == 1);
    TestKey::EXIT_TO_MENU.into_iter().for_each(|key| fixture.tap_key(key));
    let pose = fixture.wait_for_finished_run().last_report.collision_result.dinosaur;
    assert!(pose.height > 0 || pose.landing_tick.is_some());
}

#[test]
fn lane_sends_view_on_first_tick_and_unless_it_stays_empty() {
    let automation = limit_ticks(3_000, InputAutomation::with_autopilot());
    let fixture = RuntimeFixture::spawn(FixtureConfig {
        automation: automation.clone(),
        tick_mode: TickMode::Unthrottled,
        ..FixtureConfig::default()
    });
    fixture.wait_for_finished_run();

    let bird_lane = LaneId::from_name("bird");
    let has_bird: Vec<_> = iter_tick_reports(Mode::Hard, SEED, automation)
        .map(|report| {
            report.collision_result.obstacles.iter().any(|obstacle| obstacle.lane == bird_lane)
        })
        .collect();
    // Without the view in which the bird has gone, render would go on drawing it.
    assert!(has_bird.array_windows().any(|pair| pair == &[true, false]));
    let expected_count = 1 + has_bird.array_windows().filter(|&pair| pair != &[false; 2]).count();
    assert_eq!(fixture.get_channel_stats("lane:bird").get_send_count(), expected_count as u64);
}

#[test]
fn background_render_audio_and_storage_never_block_ticks() {
    let fixture = RuntimeFixture::spawn(FixtureConfig {
        tick_mode: TickMode::Unthrottled,
        has_io_actors: true,
        ..FixtureConfig::default()
    });
    fixture.stall_thread("background");
    fixture.stall_thread("render");
    fixture.stall_thread("audio");
    fixture.inject_fault("storage", InjectedFault::Stall);
    fixture.tap_key(TestKey::M);
    fixture.stall_thread("storage");
    let cue_stats =
        fixture.registry.get_channels().into_iter().find(|channel| channel.name == "cues").unwrap();
    wait_until("more than 100 dropped cues", || cue_stats.get_drop_count() > 100);
    for thread in fixture.registry.get_threads() {
        assert!(
            !thread
                .get_events_since(fixture.registry.start_time)
                .iter()
                .any(|event| matches!(event, ThreadEvent::Blocked { .. }))
        );
    }
}

#[test]
fn stepping_paused_round_advances_one_tick_and_unranks_it() {
    let fixture = RuntimeFixture::spawn(FixtureConfig {
        automation: InputAutomation::default(),
        ..FixtureConfig::default()
    });
    wait_until("the first tick", || fixture.count_ticks() > 0);
    fixture.tap_key(TestKey::Enter);
    fixture.wait_until_idle();
    let paused_tick = fixture.count_ticks();
    for step in 1..=3 {
        fixture.send_input(Input::Step);
        wait_until("the stepped tick", || fixture.count_ticks() == paused_tick + step);
    }
    fixture.send_input(Input::ActivateButton(Command::Menu));
    let run = fixture.wait_for_finished_run();
    assert_eq!(
        (run.last_report.collision_result.tick_context.tick, run.round.spec.ranking),
        (paused_tick as u64 + 3, Ranking::FaultInjected)
    );
}

#[test]
fn injected_fault_unranks_current_round_and_next_round_while_active() {
    let fixture = RuntimeFixture::spawn(FixtureConfig {
        automation: InputAutomation::default(),
        ..FixtureConfig::default()
    });
    let send_fault_status = |status| {
        fixture.window.fault_status.post_message(status);
        wait_until("the director to receive the fault status", || {
            fixture.get_channel_stats("faults").get_queue_length() == 0
        });
    };
    let exit_round = || {
        fixture.wait_for_messages(2, "director", "reports");
        TestKey::EXIT_TO_MENU.into_iter().for_each(|key| fixture.tap_key(key));
        fixture.wait_for_finished_run().round.spec.ranking
    };
    send_fault_status(FaultInjectionStatus::Active);
    assert_eq!(exit_round(), Ranking::FaultInjected);
    fixture.tap_key(TestKey::Enter);
    assert_eq!(exit_round(), Ranking::FaultInjected);
    send_fault_status(FaultInjectionStatus::Inactive);
    fixture.tap_key(TestKey::Enter);
    assert_eq!(exit_round(), Ranking::Ranked);
}

#[test]
fn pointer_events_starve_neither_ticks_nor_keys_on_slow_director() {
    let fixture = RuntimeFixture::spawn(FixtureConfig::default());
    fixture.inject_fault("director", InjectedFault::Delay(Duration::from_millis(20)));
    let (start, target_count) = (Instant::now(), fixture.count_ticks() + 5);
    wait_until("five ticks", || {
        fixture.window.pointer.post_message(Timestamped::now(Point::default()));
        fixture.tap_key(TestKey::Left);
        fixture.count_ticks() >= target_count
    });
    // The pointer and input channels were always ready, so starvation would skew these counts.
    let events = fixture.registry.find_thread("director").unwrap().get_events_since(start);
    let count_messages =
        |channel| events.iter().filter(|event| is_received_on(event, channel)).count();
    assert!(
        count_messages("input") >= 3 && count_messages("pointer") <= 2 * count_messages("input"),
        "{events:#?}"
    );
    assert!(count_messages("pointer") <= 4 * count_messages("reports"), "{events:#?}");
}

#[test]
fn idle_game_produces_no_ticks_or_frames() {
    let paused = RuntimeFixture::spawn(FixtureConfig::default());
    paused.tap_key(TestKey::Escape);
    let crashed = RuntimeFixture::spawn(FixtureConfig {
        automation: InputAutomation::default(),
        tick_mode: TickMode::Unthrottled,
        ..FixtureConfig::default()
    });
    crashed.wait_for_finished_run();
    // A third game is the time reference: the others must record no event for 50 of its ticks.
    let running = RuntimeFixture::spawn(FixtureConfig::default());
    for idle in [paused, crashed] {
        wait_until("50 ticks without a thread event", || {
            let start = Instant::now();
            running.wait_for_messages(50, "director", "reports");
            idle.registry
                .get_threads()
                .iter()
                .all(|thread| thread.get_events_since(start).is_empty())
        });
        assert!(idle.get_frame_count() > 0);
    }
}

proptest! {
    #![proptest_config(create_proptest_config(40))]

    #[test]
    fn director_handles_any_input_and_ends_each_round_once(
        inputs in prop::collection::vec(generate_input(), 0..200),
    ) {
        let fixture = RuntimeFixture::spawn(FixtureConfig {
            tick_mode: TickMode::Unthrottled,
            automation: limit_ticks(30, InputAutomation::default()),
            ..FixtureConfig::default()
        });
        wait_until("the first round to end", || fixture.count_ticks() == 30);
        let (start, input_stats) = (Instant::now(), fixture.get_channel_stats("input"));
        for (index, input) in (0..).zip(inputs) {
            // The timestamps increase, so that countdowns and game-over delays expire.
            let timestamp = start + Duration::from_millis(300) * index;
            fixture.window.input.post_message(Timestamped(input, timestamp));
            while input_stats.get_queue_length() > 0
                && fixture.runtime.shutdown.ensure_running().is_ok()
            {
                std::thread::yield_now();
            }
        }
        let registry = fixture.registry.clone();
        let request_stats = fixture.get_channel_stats("reads");
        let runs = fixture.shut_down_and_collect_runs();
        let ids: Vec<_> = runs.iter().map(|run| run.round.spec.id).collect();
        prop_assert_eq!(ids.first(), Some(&RoundId(1)));
        prop_assert!(ids.is_sorted_by(|earlier, later| earlier < later));

        // No round is lost: the saved runs account for every report, except the one tick that each
        // later round may have had in flight when it was abandoned. Each round sends a leaderboard
        // request, so the dropped requests bound the number of later rounds.
        let director = registry.find_thread("director").unwrap();
        let events = director.get_events_since(registry.start_time);
        let report_count =
            events.iter().filter(|event| is_received_on(event, "reports")).count() as u64;
        let max_later_rounds = request_stats.get_drop_count();
        let saved_ticks: u64 =
            runs.iter().map(|run| run.last_report.collision_result.tick_context.tick).sum();
        prop_assert!(
            (saved_ticks..=saved_ticks + max_later_rounds).contains(&report_count),
            "saved runs have {saved_ticks} ticks, director received {report_count} reports"
        );
    }
}
