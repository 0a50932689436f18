//! Overflow policies, the order in which an inbox reads its channels, and deadlock detection.

use std::time::{Duration, Instant};

use std::convert::identity;

use runtime::telemetry::{BlockingChannel, RuntimeConfig, ThreadState};
use runtime::{OverflowPolicy, Runtime, ShutdownError};

use crate::common::wait_until;

#[test]
fn keep_latest_policy_drops_oldest_and_drop_policy_drops_newest() {
    for (policy, expected) in
        [(OverflowPolicy::KeepLatest, [4, 5]), (OverflowPolicy::DropNewest, [1, 2])]
    {
        let runtime = Runtime::new(RuntimeConfig::default());
        let (address, inbox) = runtime.channel("reader", "numbers", 2, policy);
        (1..=5).for_each(|number| address.post_message(number));
        assert_eq!(inbox.take_pending_messages().collect::<Vec<_>>(), expected);
        assert_eq!(runtime.registry.get_channels()[0].get_drop_count(), 3);
    }
}

#[test]
fn wait_policy_blocks_sender_until_capacity_or_shutdown() {
    let mut runtime = Runtime::new(RuntimeConfig::default());
    let (address, mut inbox) = runtime.channel("reader", "numbers", 1, OverflowPolicy::Block);
    runtime.spawn("writer", move || {
        assert_eq!(
            [1, 2, 3].map(|number| address.send(number)),
            [Ok(()), Ok(()), Err(ShutdownError)]
        );
        Ok(())
    });
    let blocked = ThreadState::Blocked(BlockingChannel { name: "numbers", owner: "reader" });
    let writer = runtime.registry.find_thread("writer").unwrap();
    wait_until("the writer to block", || writer.get_state() == blocked);
    assert_eq!(inbox.recv(), Ok(1));
    wait_until("the second message", || runtime.registry.get_channels()[0].get_queue_length() == 1);
    runtime.shutdown_and_join().unwrap();
}

#[test]
fn inbox_reads_channels_round_robin_and_prioritizes_shutdown() {
    let runtime = Runtime::new(RuntimeConfig::default());
    let mut inbox = runtime.create_inbox("reader");
    let [busy, quiet] = ["busy", "quiet"]
        .map(|name| inbox.add_channel(name, 9, OverflowPolicy::DropNewest, identity));
    (1..=4).for_each(|number| busy.post_message(number));
    (10..=11).for_each(|number| quiet.post_message(number));
    assert_eq!([(); 5].map(|()| inbox.recv().unwrap()), [1, 10, 2, 11, 3]);
    runtime.shutdown.request_shutdown();
    assert_eq!(inbox.recv(), Err(ShutdownError));
}

#[test]
fn registry_detects_cycle_of_blocked_senders() {
    let mut runtime = Runtime::new(RuntimeConfig::default());
    let channels =
        ["a", "b"].map(|owner| runtime.channel(owner, "numbers", 1, OverflowPolicy::Block));
    for (name, (to_other, _)) in ["b", "a"].into_iter().zip(&channels) {
        let to_other = to_other.clone();
        runtime.spawn(name, move || (0..2).try_for_each(|number| to_other.send(number)));
    }
    wait_until("a deadlock cycle of 2 threads", || {
        runtime.registry.detect_deadlock().is_some_and(|cycle| cycle.len() == 2)
    });
    runtime.shutdown_and_join().unwrap();
}

#[test]
fn discarded_message_does_not_end_receive_before_deadline() {
    let runtime = Runtime::new(Default::default());
    let (address, mut inbox) = runtime.channel("reader", "numbers", 1, OverflowPolicy::KeepLatest);
    [1, 2, 3].into_iter().for_each(|number| address.post_message(number));
    assert_eq!(inbox.recv(), Ok(3));

    let deadline = Instant::now() + Duration::from_millis(25);
    assert_eq!(inbox.recv_until(Some(deadline)), Ok(None));
    assert!(Instant::now() >= deadline);
}

#[test]
fn wake_callback_runs_after_each_message_is_queued() {
    let runtime = Runtime::new(Default::default());
    let mut inbox = runtime.create_polled_inbox("reader");
    let address = inbox.add_channel("numbers", 2, OverflowPolicy::Block, |number: i32| number);
    let (sender, queue_lengths) = crossbeam_channel::unbounded();
    let channel = runtime.registry.get_channels().remove(0);
    inbox.set_wake_callback(move || sender.send(channel.get_queue_length()).unwrap());

    [7, 8].into_iter().for_each(|number| address.send(number).unwrap());
    assert_eq!(queue_lengths.try_iter().collect::<Vec<_>>(), [1, 2]);
}
