//! The thread statistics that the overlay shows are accurate.

use std::time::Duration;

use runtime::fault_injection::InjectedFault;
use runtime::probe::sleep;
use runtime::telemetry::{RuntimeConfig, ThreadEvent, ThreadState, Turn};
use runtime::{OverflowPolicy, Runtime};

use crate::common::{wait_for_value, wait_until};
use crate::fixture::{FixtureConfig, RuntimeFixture};

const INJECTED_DELAY: Duration = Duration::from_millis(5);

#[test]
fn injected_delay_appears_only_in_stats_of_delayed_thread() {
    for delayed_thread in ["dinosaur", "lane:stone", "background", "score"] {
        let fixture = RuntimeFixture::spawn(FixtureConfig::default());
        fixture.inject_fault(delayed_thread, InjectedFault::Delay(INJECTED_DELAY));
        wait_until("more than 100 ticks", || fixture.count_ticks() > 100);
        let rows = fixture.registry.compute_stats();
        let slow_rows = rows
            .iter()
            .filter(|row| row.busy_time.is_some_and(|busy| busy.median >= INJECTED_DELAY));
        assert_eq!(
            slow_rows.map(|row| row.name).collect::<Vec<_>>(),
            [delayed_thread],
            "{rows:#?}"
        );
    }
}

#[test]
fn busy_time_excludes_time_blocked_on_send() {
    let mut runtime = Runtime::new(RuntimeConfig::default());
    let (address, inbox) = runtime.channel("reader", "numbers", 1, OverflowPolicy::Block);
    address.send(0).unwrap();
    runtime.spawn("writer", move || {
        sleep(Duration::ZERO)?;
        address.send(1).map(drop)
    });
    let (registry, writer) =
        (runtime.registry.clone(), runtime.registry.find_thread("writer").unwrap());
    wait_until("the writer to block", || matches!(writer.get_state(), ThreadState::Blocked(_)));
    inbox.take_pending_messages().next().unwrap();
    let events = wait_for_value("the turn to end", || {
        Some(writer.get_events_since(registry.start_time)).filter(|events| events.len() == 2)
    });
    let [
        ThreadEvent::Blocked { start: block_start, end: block_end, .. },
        ThreadEvent::Turn(Turn { start, end, busy_time, .. }),
    ] = events[..]
    else {
        panic!("{events:?}")
    };
    assert_eq!(busy_time, (end - start) - (block_end - block_start));
}

#[test]
fn thread_stats_match_mailbox_depth_capacity_and_drop_count() {
    let fixture = RuntimeFixture::spawn(FixtureConfig::default());
    fixture.stall_thread("background");
    fixture.wait_for_messages(10, "director", "reports");
    fixture.stall_thread("collision");
    let get_row =
        |name| fixture.registry.compute_stats().into_iter().find(|row| row.name == name).unwrap();
    let count_skipped_ticks = || {
        (fixture.count_received("dinosaur", "ticks")
            - fixture.count_received("background", "ticks")
            - 1) as u64
    };
    wait_until("the drop count to equal the skipped tick count", || {
        get_row("background").drop_count == count_skipped_ticks()
    });
    assert_eq!((get_row("background").queue_length, get_row("background").capacity), (1, Some(1)));
}
