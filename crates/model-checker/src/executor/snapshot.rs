//! Descriptions of an execution's steps, threads and objects, for reports and for the labs.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Execution;
use crate::clock::{ThreadId, ThreadSet};
use crate::model::{Object, ObjectId};
use crate::operation::{Likelihood, Target};
use crate::schedule::Choice;
use crate::source::{format_file_line, is_in_checker};

/// A line of the checked program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceLine {
    /// The path of its file, as it was given to the compiler.
    pub file: String,
    /// From 1.
    pub number: u32,
}

impl fmt::Display for SourceLine {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&format_file_line(&self.file, self.number))
    }
}

/// One of a thread's possible next steps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChoiceOption {
    /// The choice that takes it.
    pub choice: Choice,
    /// Its result, such as `reads 3`. It is empty if the thread has no other option.
    pub detail: String,
}

/// An operation in words. It displays as its verb and its object, such as `lock score`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OperationInfo {
    /// Such as `lock` or `send on`.
    pub verb: String,
    /// The name of the lock, channel, atomic or thread. It is empty if there is none.
    pub object: String,
    /// The call in the program. `None` for an operation in a destructor, which has no caller.
    pub line: Option<SourceLine>,
    /// Whether its order can matter, as it can for an unlock but not for the clone of an `Arc`.
    pub is_observable: bool,
    /// Whether it is bookkeeping, such as an unlock or a drop.
    pub is_implicit: bool,
}

impl fmt::Display for OperationInfo {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(format!("{} {}", self.verb, self.object).trim_end())
    }
}

/// An operation that a thread has performed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    /// The choice that led to it.
    pub choice: Choice,
    /// The name of `choice.thread`.
    pub thread_name: String,
    /// What the thread did, and where.
    pub operation: OperationInfo,
    /// The result, such as `reads 3` or `times out`. It may be empty.
    pub detail: String,
}

/// A snapshot of one thread.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ThreadSnapshot {
    /// The name from its `Builder`, or else `main` or `thread N`.
    pub name: String,
    /// Whether it can take a step.
    pub state: SchedulingState,
}

/// Whether a thread can take a step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SchedulingState {
    /// It can perform this operation now.
    Ready(OperationInfo),
    /// The named threads hold what it needs. If there is none, any thread could unblock it.
    Blocked(OperationInfo, Vec<String>),
    /// It can perform this operation, but would only repeat a loop until another thread acts.
    Spinning(OperationInfo),
    /// It has exited.
    Finished,
}

impl SchedulingState {
    /// Returns the thread's next operation, or `None` if it has exited.
    pub fn get_operation(&self) -> Option<&OperationInfo> {
        match self {
            Self::Ready(operation) | Self::Blocked(operation, _) | Self::Spinning(operation) => {
                Some(operation)
            }
            Self::Finished => None,
        }
    }
}

/// A snapshot of a lock, an atomic, a channel or another shared object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ObjectSnapshot {
    /// The name from [`Named`](crate::Named), or else one made from its source line.
    pub name: String,
    /// Its value. That of a lock is the one at its latest release.
    pub value: String,
    /// The threads that hold it, if it is a lock.
    pub holders: Vec<String>,
    /// What each thread could read from it, such as `0 or 70`. Empty unless a read can be stale.
    pub views: Vec<String>,
}

impl Execution {
    /// Returns the steps so far, which are recorded only [with tracing](Self::with_tracing).
    pub fn get_steps(&self) -> &[Step] {
        self.trace.as_deref().unwrap_or_default()
    }

    /// Returns a snapshot of each thread, in spawn order.
    pub fn get_threads(&self) -> Vec<ThreadSnapshot> {
        let enabled_threads = self.find_enabled_threads();
        let create_snapshot = |thread| {
            let state = match self
                .get_pending_operation(thread)
                .zip(self.describe_operation(thread))
            {
                None => SchedulingState::Finished,
                Some((_, info)) if enabled_threads.contains(thread) && self.is_spinning(thread) => {
                    SchedulingState::Spinning(info)
                }
                Some((_, info)) if enabled_threads.contains(thread) => SchedulingState::Ready(info),
                Some(((operation, _), info)) => {
                    let blockers = operation.find_blockers(&self.model.borrow());
                    SchedulingState::Blocked(
                        info,
                        self.format_thread_names(blockers.unwrap_or_default()),
                    )
                }
            };
            ThreadSnapshot { name: self.model.borrow().format_name(Target::Thread(thread)), state }
        };
        (0..self.fibers.len()).map(create_snapshot).collect()
    }

    /// Returns a snapshot of each named object, in the order in which they were named.
    pub fn get_objects(&self) -> Vec<ObjectSnapshot> {
        self.collect_objects(|object| object.name.is_some())
    }

    /// Returns a snapshot of each object that has a state to show, in order of first use.
    pub(super) fn get_all_objects(&self) -> Vec<ObjectSnapshot> {
        self.collect_objects(|object| !["arc", "cell", "once"].contains(&object.state.get_kind()))
    }

    fn collect_objects(&self, is_included: impl Fn(&Object) -> bool) -> Vec<ObjectSnapshot> {
        let model = self.model.borrow();
        let create_snapshot = |(id, object): (u32, &Object)| ObjectSnapshot {
            name: model.format_name(Target::Object(ObjectId(id))),
            value: object.state.format_value(&model),
            holders: self.format_thread_names(object.state.get_holders()),
            views: (0..self.fibers.len())
                .filter_map(|thread| object.state.format_view(&model, thread))
                .collect(),
        };
        (0..)
            .zip(model.objects.as_slice())
            .filter(|(_, object)| is_included(object))
            .map(create_snapshot)
            .collect()
    }

    /// Returns the choices of an enabled `thread` that a person is offered. A `SeqCst` access always
    /// uses the newest store, since another order of the threads gives the same as an older one.
    pub(super) fn iter_distinct_choices(&self, thread: ThreadId) -> impl Iterator<Item = Choice> {
        self.iter_choices(thread)
            .filter(|&(_, likelihood)| likelihood != Likelihood::Reordered)
            .map(|(choice, _)| choice)
    }

    /// Returns those choices, or none if `thread` is not runnable. If there are several, it takes
    /// each to learn its result, which needs tracing.
    pub(super) fn list_options(&mut self, thread: ThreadId) -> Vec<ChoiceOption> {
        let is_runnable = self.find_runnable_threads().contains(thread);
        let choices: Vec<_> =
            is_runnable.then(|| self.iter_distinct_choices(thread)).into_iter().flatten().collect();
        let step_count = self.get_steps().len();
        let create_option = |&choice| {
            let mut detail = String::new();
            if choices.len() > 1 {
                self.execute_choice(choice);
                detail = self.get_steps()[step_count].detail.clone();
                self.rewind(step_count);
            }
            ChoiceOption { choice, detail }
        };
        choices.iter().map(create_option).collect()
    }

    /// Returns the names of the threads that had not been joined when `main` returned.
    pub(crate) fn list_unjoined_threads(&self) -> Vec<String> {
        self.format_thread_names(self.model.borrow().unjoined_threads)
    }

    fn format_thread_names(&self, threads: ThreadSet) -> Vec<String> {
        threads
            .iter()
            .map(|thread| self.model.borrow().format_name(Target::Thread(thread)))
            .collect()
    }

    pub(super) fn describe_operation(&self, thread: ThreadId) -> Option<OperationInfo> {
        let (operation, location) = self.get_pending_operation(thread)?;
        let (verb, target) = operation.describe();
        if let Target::Object(ObjectId(index)) = target {
            self.model.borrow().objects.as_slice()[index as usize]
                .first_use
                .get_or_init(|| location);
        }
        let object = self.model.borrow().format_name(target);
        let line = (!is_in_checker(location))
            .then(|| SourceLine { file: location.file().into(), number: location.line() });
        let is_observable = operation.is_observable(&self.model.borrow());
        Some(OperationInfo {
            verb: verb.into(),
            object,
            line,
            is_observable,
            is_implicit: operation.is_implicit(),
        })
    }

    pub(super) fn record_step(&mut self, choice: Choice, operation: OperationInfo) {
        let model = self.model.get_mut();
        let thread_name = model.format_name(Target::Thread(choice.thread));
        let detail = model.detail.as_deref().unwrap_or_default().trim_end().to_owned();
        self.trace.get_or_insert_default().push(Step { choice, thread_name, operation, detail });
    }
}
