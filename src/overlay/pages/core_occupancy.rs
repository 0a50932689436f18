//! Reconstructs which thread ran on each core, and when.
//!
//! A turn's event has its CPU time and its core, but not when it ran if it was preempted. So turns
//! are assigned in order of increasing slack (wall time minus CPU time), and each takes the
//! earliest intervals within its bounds in which its core is still free.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::{Duration, Instant};

use runtime::telemetry::{EventSnapshot, ThreadEvent, Turn};

use super::time_axis::TimeAxis;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum CoreId {
    Known(usize),
    /// The platform does not report core IDs, so each thread is treated as having its own core.
    Unknown {
        thread_index: usize,
    },
}

/// Returns, for each core and each column of `axis`, the
/// index of the thread with the longest interval in it, or `None` if no turn ran there.
pub(super) fn compute_core_occupancy(
    snapshot: &EventSnapshot,
    axis: &TimeAxis,
) -> BTreeMap<CoreId, Vec<Option<usize>>> {
    let (time_range, column_count) = (&axis.time_range, axis.columns.len());
    let column_seconds = (time_range.end - time_range.start).as_secs_f64() / column_count as f64;
    let to_column = |time: Instant| (time - time_range.start).as_secs_f64() / column_seconds;
    let rasterize = |intervals: Vec<(Range<Instant>, usize)>| {
        let mut columns = vec![(0.0, None); column_count];
        for (interval, thread_index) in intervals {
            let (start, end) = (to_column(interval.start), to_column(interval.end));
            for (column, longest) in
                columns.iter_mut().enumerate().take(end.ceil() as usize).skip(start as usize)
            {
                let overlap = end.min(column as f64 + 1.0) - start.max(column as f64);
                if overlap > longest.0 {
                    *longest = (overlap, Some(thread_index));
                }
            }
        }
        columns.into_iter().map(|(_, thread_index)| thread_index).collect()
    };
    compute_cpu_intervals(snapshot, time_range)
        .into_iter()
        .map(|(core, intervals)| (core, rasterize(intervals)))
        .collect()
}

/// Yields the thread index, the x and the width of each run of one thread's columns in `occupancy`.
pub(super) fn iter_segments(
    occupancy: &[Option<usize>],
    axis: &TimeAxis,
) -> impl Iterator<Item = (usize, i32, i32)> {
    let mut end_x = axis.columns.start;
    occupancy.chunk_by(|left, right| left == right).filter_map(move |segment| {
        let width = segment.len() as i32;
        end_x += width;
        Some((segment[0]?, end_x - width, width))
    })
}

/// Returns each core's busy intervals with their thread indices, sorted and non-overlapping.
fn compute_cpu_intervals(
    snapshot: &EventSnapshot,
    time_range: &Range<Instant>,
) -> BTreeMap<CoreId, Vec<(Range<Instant>, usize)>> {
    let (mut turns, lacks_core_ids) = (Vec::new(), snapshot.core_ids.is_none());
    for (thread_index, (_, events)) in snapshot.threads.iter().enumerate() {
        for event in events {
            if let ThreadEvent::Turn(Turn { start, end, cpu_time: Some(cpu_time), core, .. }) =
                *event
                && time_range.start < end
                && start < time_range.end
            {
                // A turn that migrated between cores cannot be attributed to either.
                let core = core
                    .map(CoreId::Known)
                    .or(lacks_core_ids.then_some(CoreId::Unknown { thread_index }));
                turns.extend(core.map(|core| (start..end, cpu_time, core, thread_index)));
            }
        }
    }
    turns.sort_by_key(|(turn, cpu_time, ..)| (turn.end - turn.start).saturating_sub(*cpu_time));

    let mut intervals_by_core: BTreeMap<CoreId, Vec<(Range<Instant>, usize)>> = BTreeMap::new();
    for (turn, mut remaining_time, core, thread_index) in turns {
        let intervals = intervals_by_core.entry(core).or_default();
        let (mut start, mut index) =
            (turn.start, intervals.partition_point(|(interval, _)| interval.end <= turn.start));
        while start < turn.end && remaining_time > Duration::ZERO {
            match intervals.get(index).map(|(interval, _)| interval.clone()) {
                Some(busy) if busy.start <= start => start = busy.end,
                busy => {
                    let end = (start + remaining_time)
                        .min(turn.end)
                        .min(busy.map_or(turn.end, |interval| interval.start));
                    intervals.insert(index, (start..end, thread_index));
                    (remaining_time, start) = (remaining_time - (end - start), end);
                }
            }
            index += 1;
        }
    }
    intervals_by_core
}
