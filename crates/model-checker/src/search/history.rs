//! The steps of one execution, ordered by their dependencies, and the *races* between them.
//!
//! Two schedules are equivalent if they order every pair of dependent steps the same way. A race is
//! such a pair that could have run in the opposite order, so reversing one leads to a new class.

use std::iter::successors;

use crate::clock::{ThreadId, ThreadSet, Timestamp, VectorClock};
use crate::operation::{Access, AccessKind, Dependency, Footprint};

const BUCKET_COUNT: usize = 1 << 10;

struct Event {
    thread: ThreadId,
    /// The thread's previous step or, for its first, the step that spawned it.
    predecessor: Option<usize>,
    /// The steps that it depends on, itself included. A step's timestamp is its index plus 1.
    clock: VectorClock,
}

struct LoggedAccess {
    access: Access,
    step_index: usize,
    /// The previous access in the same bucket.
    previous: Option<u32>,
}

pub(super) struct History {
    events: Vec<Event>,
    /// Oldest first. With `buckets`, it is a hash table from a part to its accesses.
    accesses: Vec<LoggedAccess>,
    buckets: Box<[Option<u32>; BUCKET_COUNT]>,
    /// The predecessor of each thread's next step.
    latest_steps: Vec<Option<usize>>,
    /// The earlier steps that race with the one that was analyzed last.
    pub races: Vec<usize>,
}

fn get_bucket(access: &Access) -> usize {
    access.part_key as usize % BUCKET_COUNT
}

impl History {
    pub(super) fn new() -> Self {
        let (events, accesses, latest_steps, races) = Default::default();
        Self { events, accesses, buckets: Box::new([None; _]), latest_steps, races }
    }

    /// Forgets all but the first `step_count` steps.
    pub(super) fn rewind(&mut self, step_count: usize) {
        for event in self.events.drain(step_count.min(self.events.len())..).rev() {
            self.latest_steps[event.thread] = event.predecessor;
        }
        while let Some(logged) = self.accesses.pop_if(|logged| logged.step_index >= step_count) {
            self.buckets[get_bucket(&logged.access)] = logged.previous;
        }
    }

    /// Notes that the latest step raised the number of threads to `thread_count`.
    pub(super) fn add_threads(&mut self, old_thread_count: usize, thread_count: usize) {
        self.latest_steps.resize(old_thread_count, None);
        self.latest_steps.resize(thread_count, self.events.len().checked_sub(1));
    }

    /// Returns whether the step at `later` is, or depends on, the one at `earlier`.
    pub(super) fn depends_on(&self, later: usize, earlier: usize) -> bool {
        self.is_included(&self.events[later].clock, earlier)
    }

    fn is_included(&self, clock: &VectorClock, index: usize) -> bool {
        clock.includes(self.events[index].thread, index as Timestamp + 1)
    }

    /// Returns the steps that `access` depends on, newest first. It stops at a write, because that
    /// follows all the earlier ones.
    #[inline]
    fn iter_dependencies(&self, access: &Access) -> impl Iterator<Item = (usize, Dependency)> {
        let get_access = |index: Option<u32>| index.map(|index| &self.accesses[index as usize]);
        let latest = self.buckets[get_bucket(access)].filter(|_| access.kind != AccessKind::Choose);
        let is_last = |logged: &LoggedAccess| {
            logged.access.kind == AccessKind::Write && logged.access.part_key == access.part_key
        };
        successors(get_access(latest), move |logged| {
            get_access(logged.previous.filter(|_| !is_last(logged)))
        })
        .map(|logged| (logged.step_index, access.compute_dependency(&logged.access)))
        .filter(|&(_, dependency)| dependency != Dependency::Independent)
    }

    /// Returns whether `footprint` must follow any step from `start_index` on.
    pub(super) fn has_dependency_since(&self, footprint: &Footprint, start_index: usize) -> bool {
        let mut accesses =
            footprint.accesses.iter().filter(|access| access.kind != AccessKind::Publish);
        accesses.any(|access| {
            self.iter_dependencies(access).next().is_some_and(|(index, _)| index >= start_index)
        })
    }

    /// Sets `races` for a next step of `thread` with `footprint`, and returns that step's clock.
    pub(super) fn find_races(&mut self, thread: ThreadId, footprint: &Footprint) -> VectorClock {
        let initial_clock = VectorClock::default();
        let predecessor_clock =
            self.latest_steps[thread].map_or(&initial_clock, |index| &self.events[index].clock);
        let (mut clock, mut races) = (predecessor_clock.clone(), std::mem::take(&mut self.races));
        races.clear();
        if footprint.follows_all_steps {
            self.latest_steps
                .iter()
                .flatten()
                .for_each(|&index| clock.join(&self.events[index].clock));
        }
        for access in &footprint.accesses {
            let start_index = races.len();
            for (index, dependency) in self.iter_dependencies(access) {
                if self.is_included(predecessor_clock, index) {
                    continue;
                }
                if dependency != Dependency::Widens {
                    clock.join(&self.events[index].clock);
                }
                // If a later racing step depends on this one, that race has to be reversed first.
                if dependency != Dependency::Enables
                    && !races[start_index..].iter().any(|&race| self.depends_on(race, index))
                {
                    races.push(index);
                }
            }
        }
        self.races = races;
        clock
    }

    /// Appends a step of `thread`, with the `clock` from [`Self::find_races`].
    pub(super) fn add_step(
        &mut self,
        thread: ThreadId,
        footprint: &Footprint,
        mut clock: VectorClock,
    ) {
        let step_index = self.events.len();
        clock[thread] = step_index as Timestamp + 1;
        let predecessor = self.latest_steps[thread].replace(step_index);
        self.events.push(Event { thread, predecessor, clock });
        for &access in &footprint.accesses {
            let previous = self.buckets[get_bucket(&access)].replace(self.accesses.len() as u32);
            self.accesses.push(LoggedAccess { access, step_index, previous });
        }
    }

    /// Returns the threads that can begin a schedule in which the next step of `thread`, with
    /// `footprint`, runs before the step at `race_index`.
    ///
    /// That schedule has the steps since then that do not depend on it. Its *initials* are those
    /// that depend on none of the others.
    pub(super) fn find_initials(
        &self,
        race_index: usize,
        thread: ThreadId,
        footprint: &Footprint,
    ) -> ThreadSet {
        let (mut initials, mut visited) = (ThreadSet::default(), ThreadSet::default());
        for index in
            (race_index + 1..self.events.len()).filter(|&index| !self.depends_on(index, race_index))
        {
            let event = &self.events[index];
            if !visited.contains(event.thread)
                && visited.iter().all(|other| event.clock[other] <= race_index as Timestamp)
            {
                initials.insert(event.thread);
            }
            visited.insert(event.thread);
        }
        // Run earlier, the step may use other parts of its targets, so any part counts.
        let mut later_accesses =
            self.accesses.iter().rev().take_while(|logged| logged.step_index > race_index);
        let is_obstacle = |logged: &LoggedAccess| {
            footprint.accesses.iter().any(|access| access.target_key == logged.access.target_key)
                && !self.depends_on(logged.step_index, race_index)
        };
        if self.latest_steps[thread].is_none_or(|index| index < race_index)
            && (visited.is_empty() || !later_accesses.any(is_obstacle))
        {
            initials.insert(thread);
        }
        initials
    }
}
