//! A key press starts the next timer event's tick early, and never more than that one tick.

use std::time::{Duration, Instant};

use dino_run::internal::messages::{RedrawRequest, TimerEvent, TimerInterval};
use dino_run::internal::state::{TickMode, TickScheduler};
use proptest::prelude::*;
use rules::InputAutomation;
use runtime::fault_injection::InjectedFault;

use crate::common::{TestKey, create_proptest_config, wait_until};
use crate::fixture::{FixtureConfig, RuntimeFixture};

const TICK_PERIOD: Duration = Duration::from_millis(10);

#[test]
fn only_first_key_starts_early_tick_while_clock_is_stalled() {
    let fixture = RuntimeFixture::spawn(FixtureConfig {
        automation: InputAutomation::default(),
        ..FixtureConfig::default()
    });
    wait_until("the first tick", || fixture.count_ticks() > 0);
    fixture.stall_thread("clock");
    fixture.wait_until_idle();
    let initial_tick_count = fixture.count_ticks();
    fixture.send_input(TestKey::Space.to_press());
    wait_until("a redraw request", || fixture.count_received("render", "redraws") == 1);
    fixture.send_input(TestKey::Down.to_press());
    fixture.wait_until_idle();
    assert_eq!(fixture.count_ticks(), initial_tick_count + 1);
    fixture.inject_fault("clock", InjectedFault::None);
    wait_until("the second key's redraw request", || {
        fixture.count_received("render", "redraws") == 2
    });
}

#[test]
fn rapid_key_presses_start_no_more_ticks_than_timer_events() {
    let fixture = RuntimeFixture::spawn(FixtureConfig {
        automation: InputAutomation::default(),
        ..FixtureConfig::default()
    });
    wait_until("200 ticks", || {
        fixture.tap_key(TestKey::Down);
        fixture.count_ticks() >= 200
    });
    assert!(fixture.count_ticks() <= fixture.count_received("director", "timer") + 1);
}

proptest! {
    #![proptest_config(create_proptest_config(200))]

    /// `key_offsets[i]` has the times of the key presses after timer event `i`, in milliseconds.
    #[test]
    fn each_timer_event_starts_one_tick_with_its_due_time_for_any_key_timing(
        key_offsets in prop::collection::vec(prop::collection::vec(0..10u64, 0..4), 1..60),
    ) {
        let (start, mut scheduler, mut ticks) =
            (Instant::now(), TickScheduler::new(TickMode::Clock), Vec::new());
        scheduler.set_timer_interval(TimerInterval::Periodic(TICK_PERIOD));
        let timer_events: Vec<_> = (0..=key_offsets.len() as u32)
            .map(|index| TimerEvent { deadline: start + TICK_PERIOD * index, period: TICK_PERIOD })
            .collect();
        for (index, (&timer_event, offsets)) in timer_events.iter().zip(key_offsets).enumerate() {
            scheduler.handle_timer_event(timer_event);
            ticks.extend(scheduler.start_tick(start));
            scheduler.finish_tick();
            for offset_ms in offsets {
                let press_time = timer_event.deadline + Duration::from_millis(offset_ms);
                let can_start_early = ticks.len() == index + 1;
                scheduler.record_key_press(press_time);
                ticks.extend(scheduler.start_tick(start));
                let expected =
                    can_start_early.then_some(RedrawRequest { key_press_time: Some(press_time) });
                prop_assert_eq!(scheduler.finish_tick(), expected);
            }
            prop_assert!((index + 1..=index + 2).contains(&ticks.len()));
            prop_assert!(timer_events.starts_with(&ticks));
        }
    }
}
