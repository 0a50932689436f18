//! Dynamic partial-order reduction, with source sets and sleep sets (Abdulla et al., POPL 2014).
//!
//! The search is depth first, but at each step it begins with only one thread. It adds another
//! there only when a race shows that the order matters. A thread whose step has been explored then
//! *sleeps* in the other branches: it may not take that step until something that it depends on has
//! run, because the result would be equivalent to one already seen.

use super::history::History;
use crate::clock::{MAX_THREAD_COUNT, ThreadId, ThreadSet};
use crate::executor::{Execution, Program};
use crate::operation::Footprint;
use crate::schedule::Choice;

/// The state of the search at one step of the current schedule.
struct Node {
    choice: Choice,
    /// The alternative of the same thread to explore next.
    next_alternative: Option<u32>,
    /// The execution's path hash before this step, with which a replay must agree.
    path_hash: u64,
    /// The threads that are not blocked here, and those of them that are not asleep.
    runnable: ThreadSet,
    awake: ThreadSet,
    /// The source set: the threads that must be explored here. `explored` is those that have been.
    required: ThreadSet,
    explored: ThreadSet,
}

/// Whether an execution was the first of its equivalence class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunKind {
    /// The search chose every step of it.
    New,
    /// Only sleeping or spinning threads were left, and a fair scheduler ran it to its end.
    Redundant,
}

/// A search that runs at least one schedule of each equivalence class.
pub struct ReducedSearch {
    /// The latest execution.
    pub execution: Execution,
    nodes: Vec<Node>,
    history: History,
    /// The sleep set, and the step index at which each of its threads fell asleep.
    sleeping: ThreadSet,
    sleep_indices: [usize; MAX_THREAD_COUNT],
    footprint: Footprint,
    is_complete: bool,
    start_condition: Option<Box<dyn Fn() -> bool>>,
    /// The number of steps before that condition held. They have only one schedule.
    fixed_step_count: usize,
}

impl ReducedSearch {
    /// Creates a search that has not run any schedule.
    pub fn new(program: Program) -> Self {
        Self {
            execution: Execution::new(program),
            nodes: Vec::new(),
            history: History::new(),
            sleeping: ThreadSet::default(),
            sleep_indices: [0; _],
            footprint: Footprint::default(),
            is_complete: false,
            start_condition: None,
            fixed_step_count: 0,
        }
    }

    /// Runs one fixed schedule until `condition` first holds, and searches only from there on.
    pub fn with_start_condition(self, condition: impl Fn() -> bool + 'static) -> Self {
        Self { start_condition: Some(Box::new(condition)), ..self }
    }

    /// Returns whether every equivalence class has been run.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Runs the next schedule to its end. The search must not be complete.
    pub fn run_next(&mut self) -> RunKind {
        let mut depth = self.nodes.len().saturating_sub(1);
        self.replay_prefix(depth);
        while !self.execution.has_failed() && (depth < self.nodes.len() || self.push_node()) {
            self.take_step(depth);
            depth += 1;
        }

        // A blocked operation races too: it could have run before whatever is blocking it.
        let enabled_threads = self.execution.find_enabled_threads();
        let mut kind = RunKind::New;
        for thread in
            0..if self.execution.has_failed() { 0 } else { self.execution.count_threads() }
        {
            if self.execution.is_spinning(thread) || enabled_threads.contains(thread) {
                kind = RunKind::Redundant;
            } else if self.execution.get_pending_operation(thread).is_some() {
                self.execution
                    .compute_footprint(Choice { thread, alternative: 0 }, &mut self.footprint);
                self.history.find_races(thread, &self.footprint);
                self.reverse_races(thread);
            }
        }
        self.execution.finish();
        self.nodes.truncate(depth);
        self.backtrack();
        kind
    }

    /// Brings the execution, the history and the sleep set to the node at `depth`.
    fn replay_prefix(&mut self, depth: usize) {
        // The two schedules differ earlier if someone else has used the execution in between.
        let schedule = self.execution.get_schedule();
        let common_count = self.nodes[..depth]
            .iter()
            .zip(&schedule.0)
            .take_while(|(node, choice)| node.choice == **choice)
            .count();
        drop(schedule);
        self.execution.rewind(common_count);
        for node in &self.nodes[common_count..depth] {
            match self.execution.classify_choice(node.choice) {
                Some(_) => self.execution.step(node.choice),
                None => self.execution.record_divergence(),
            }
        }
        if self
            .nodes
            .get(depth)
            .is_some_and(|node| node.path_hash != self.execution.get_model().path_hash)
        {
            self.execution.record_divergence();
        }
        self.history.rewind(depth);
        self.history.add_threads(self.execution.count_threads(), self.execution.count_threads());
        self.sleeping = ThreadSet::default();
        for (index, node) in self.nodes.iter().enumerate() {
            for thread in node.explored.iter() {
                self.sleeping.insert(thread);
                self.sleep_indices[thread] = index;
            }
            if index < depth {
                self.sleeping.remove(node.choice.thread);
            }
        }
    }

    /// Extends the schedule, with the latest thread if possible. Returns false if none is awake.
    fn push_node(&mut self) -> bool {
        let runnable = self.execution.find_runnable_threads();
        let sleeping = runnable & self.sleeping;
        let is_asleep = |&thread: &ThreadId| self.find_alternative(thread, 0).is_none();
        let awake = runnable - sleeping.iter().filter(is_asleep).collect();
        let latest_thread = self.nodes.last().map(|node| node.choice.thread);
        let Some(thread) = latest_thread.filter(|&thread| awake.contains(thread)).or(awake.first())
        else {
            return false;
        };
        self.start_condition.take_if(|condition| condition());
        self.fixed_step_count += usize::from(self.start_condition.is_some());
        self.nodes.push(Node {
            choice: Choice { thread, alternative: 0 },
            next_alternative: None,
            path_hash: self.execution.get_model().path_hash,
            runnable,
            awake,
            required: [thread].into_iter().collect(),
            explored: ThreadSet::default(),
        });
        true
    }

    /// Returns the first alternative of `thread`, from `start` on, that is possible and not asleep.
    fn find_alternative(&mut self, thread: ThreadId, start: u32) -> Option<u32> {
        (start..self.execution.count_alternatives(thread))
            .find(|&alternative| self.is_new_choice(Choice { thread, alternative }))
    }

    fn is_new_choice(&mut self, choice: Choice) -> bool {
        let mut is_awake = || {
            self.execution.compute_footprint(choice, &mut self.footprint);
            self.history.has_dependency_since(&self.footprint, self.sleep_indices[choice.thread])
        };
        self.execution.classify_search_choice(choice).is_some()
            && (!self.sleeping.contains(choice.thread) || is_awake())
    }

    /// Settles the alternative of the step at `depth`, reverses its races, and takes it.
    fn take_step(&mut self, depth: usize) {
        let Choice { thread, alternative: start } = self.nodes[depth].choice;
        let mut alternatives = (start..self.execution.count_alternatives(thread))
            .filter(|&alternative| self.is_new_choice(Choice { thread, alternative }));
        let (Some(alternative), next_alternative) = (alternatives.next(), alternatives.next())
        else {
            return self.execution.record_divergence();
        };
        let choice = Choice { thread, alternative };
        (self.nodes[depth].choice, self.nodes[depth].next_alternative) = (choice, next_alternative);
        self.execution.compute_footprint(choice, &mut self.footprint);
        let clock = self.history.find_races(thread, &self.footprint);
        self.reverse_races(thread);
        self.history.add_step(thread, &self.footprint, clock);

        let thread_count = self.execution.count_threads();
        self.execution.step(choice);
        if self.execution.count_threads() > thread_count {
            self.history.add_threads(thread_count, self.execution.count_threads());
        }
        self.sleeping.remove(thread);
    }

    /// For each race of the next step of `thread`, makes sure that the opposite order is explored.
    fn reverse_races(&mut self, thread: ThreadId) {
        for &race_index in &self.history.races {
            let node = &mut self.nodes[race_index];
            let initials =
                self.history.find_initials(race_index, thread, &self.footprint) & node.runnable;
            let is_covered =
                !(initials & node.required).is_empty() || !(initials - node.awake).is_empty();
            if !is_covered && let Some(first) = initials.first() {
                node.required.insert(if initials.contains(thread) { thread } else { first });
            }
        }
    }

    /// Moves to the deepest node that has a choice left.
    fn backtrack(&mut self) {
        while let Some([.., node]) = self.nodes.get_mut(self.fixed_step_count..) {
            if let Some(alternative) = node.next_alternative {
                node.choice.alternative = alternative;
                return;
            }
            node.explored.insert(node.choice.thread);
            if let Some(thread) = (node.required - node.explored).first() {
                node.choice = Choice { thread, alternative: 0 };
                return;
            }
            self.nodes.pop();
        }
        self.is_complete = true;
    }
}
