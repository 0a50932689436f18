//! A copy of every thread's events, and the queries that the overlay and the trace run on it.

use std::time::Instant;

use super::{ReceiveEvent, Registry, ThreadEvent, Turn, get_allowed_cores};

/// The events of one registry, from some time until `capture_time`.
#[derive(Clone, Debug)]
pub struct EventSnapshot {
    /// When the events were copied.
    pub capture_time: Instant,
    /// No event that ended after this time is missing.
    pub complete_since: Instant,
    /// Each thread's name and events, in registry order.
    pub threads: Vec<(&'static str, Vec<ThreadEvent>)>,
    /// The cores that the process may use. `None` where the OS does not report core IDs.
    pub core_ids: Option<Vec<usize>>,
    /// The owner and the name of the channel that ends a tick. `None` if the threads form no ring.
    pub tick_end_channel: Option<(&'static str, &'static str)>,
}

impl EventSnapshot {
    /// Copies each thread's events since `start_time`, including any turn still in progress.
    pub fn capture_since(registry: &Registry, start_time: Instant) -> Self {
        let records = registry.get_threads();
        let threads =
            records.iter().map(|record| (record.name, record.capture_events(start_time))).collect();
        let history_starts = records.iter().filter_map(|record| record.get_history_start());
        Self {
            capture_time: Instant::now(),
            complete_since: history_starts.fold(start_time, Instant::max),
            threads,
            core_ids: get_allowed_cores(),
            tick_end_channel: registry.tick_end_channel.get().copied(),
        }
    }

    /// Returns the index of `thread_name` in `threads`, or `None` if there is no such thread.
    pub fn find_thread_index(&self, thread_name: &str) -> Option<usize> {
        self.threads.iter().position(|(name, _)| *name == thread_name)
    }

    /// Yields the thread's turns that end at or after `time`, oldest first, each with the events
    /// since the turn before it.
    pub fn iter_turns_from(
        &self,
        thread_index: usize,
        time: Instant,
    ) -> impl DoubleEndedIterator<Item = (&Turn, &[ThreadEvent])> {
        let is_turn = |event: &ThreadEvent| matches!(event, ThreadEvent::Turn(_));
        let events = &self.threads[thread_index].1;
        let earlier_events = &events[..events.partition_point(|event| event.get_end_time() < time)];
        let first_index = earlier_events.iter().rposition(is_turn).map_or(0, |index| index + 1);
        events[first_index..].split_inclusive(is_turn).filter_map(|events| match events {
            [inner_events @ .., ThreadEvent::Turn(turn)] => Some((turn, inner_events)),
            _ => None,
        })
    }

    /// Returns the thread's turn that contains `time`, as [`Self::iter_turns_from`] does.
    pub fn find_turn_at(
        &self,
        thread_index: usize,
        time: Instant,
    ) -> Option<(&Turn, &[ThreadEvent])> {
        self.iter_turns_from(thread_index, time).next().filter(|(turn, _)| turn.start <= time)
    }

    /// Yields each receive event with its receiver's name, grouped by thread, oldest first.
    pub fn iter_receive_events(
        &self,
    ) -> impl DoubleEndedIterator<Item = (&'static str, &ReceiveEvent)> {
        self.threads.iter().flat_map(|(name, events)| {
            events.iter().filter_map(move |event| Some((*name, event.as_received()?)))
        })
    }

    /// Yields the message that ended each tick, oldest first.
    pub fn iter_tick_reports(&self) -> impl DoubleEndedIterator<Item = &ReceiveEvent> {
        let is_report = |(receiver, event): &(&str, &ReceiveEvent)| {
            Some((*receiver, event.channel_name)) == self.tick_end_channel
        };
        self.iter_receive_events().filter(is_report).map(|(_, report)| report)
    }
}
