//! Messages to and from the lab thread. The labs themselves are in `lab/`.

use std::sync::Arc;

use model_checker::{Choice, ObjectSnapshot, OperationInfo, SearchSummary, Step, ThreadSnapshot};
use rules::{Rect, TickReport};

use super::TimerEvent;
use crate::model::{LabAction, LabPage, LocalizedText};

/// To the lab thread. A command names its page, so it does not depend on an earlier command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabCommand {
    /// Opens the page's lab, unless that page is already open.
    Open(LabPage),
    /// Opens the page's lab if necessary, then applies the action.
    Perform(LabPage, LabAction),
    /// Closes the open lab, if any.
    Close,
}

/// The name of a lab in which the student has made the broken design fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LabSolved(pub &'static str);

/// To render: a snapshot of the open lab.
#[derive(Clone, Debug)]
pub struct LabView {
    /// May differ from the current page by the time that the view is received.
    pub page: LabPage,
    /// The contents of the playfield.
    pub display: LabDisplay,
    /// The source listing of each column.
    pub columns: Vec<Vec<SourceLine>>,
    /// The model checker's threads. Empty for a free-running lab, as are the next two fields.
    pub threads: Vec<ThreadSnapshot>,
    /// The shared objects, with their current values.
    pub objects: Vec<ObjectSnapshot>,
    /// The steps executed so far, in order.
    pub schedule: Vec<ExecutedStep>,
    /// While the user picks the result of a step, the one that each thread's button picks.
    pub options: Vec<String>,
    /// `None` until the schedule ends. An error describes the failure.
    pub outcome: Option<Result<(), String>>,
    /// The result of exploring the schedules, if that has been requested.
    pub exploration_report: Option<SearchSummary>,
    /// `Some` if the lab is running automatically, or has been.
    pub counters: Option<LabCounters>,
}

impl LabView {
    /// Creates a view that has only a `display`.
    pub fn new(page: LabPage, display: LabDisplay) -> Self {
        let (columns, threads, objects, schedule, options, outcome, exploration_report, counters) =
            Default::default();
        Self {
            page,
            display,
            columns,
            threads,
            objects,
            schedule,
            options,
            outcome,
            exploration_report,
            counters,
        }
    }
}

#[derive(Clone, Debug)]
pub struct ExecutedStep {
    pub step: Step,
    /// The state of the step's shared object immediately after the step.
    pub object_after: Option<ObjectSnapshot>,
}

/// Returns a step as `--schedule` takes it: `NAME`, or `NAME:N` for a result other than the usual one.
pub(crate) fn format_step(thread_name: &str, choice: Choice) -> String {
    match choice.alternative {
        0 => thread_name.into(),
        alternative => format!("{thread_name}:{alternative}"),
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LabCounters {
    pub failure_count: u64,
    pub metrics: Vec<(&'static str, u64)>,
    /// Explains why the metrics differ from those in the workbook.
    pub remark: Option<LocalizedText>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourceLine {
    pub text: &'static str,
    /// 1-based, in the lab's source file.
    pub line_number: u32,
    /// Relative to the lab's first variant.
    pub diff_kind: DiffKind,
}

/// How a source line of the fixed variant compares with the first variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiffKind {
    /// In both variants, or in a listing that is not compared.
    Unchanged,
    /// Only in the fixed variant.
    Added,
    /// Only in the first variant.
    Removed,
}

/// What the playfield shows.
#[derive(Clone, Debug)]
pub enum LabDisplay {
    /// A running game.
    Game(TickReport, TimerEvent),
    /// The dinosaur and its surroundings, magnified, with an optional annotation.
    CloseUp(TickReport, Option<Annotation>),
    Chart(Chart),
    /// A user's source file, which replaces the playfield.
    Program(ProgramListing),
}

#[derive(Clone, Debug)]
pub struct ProgramListing {
    pub lines: Arc<[String]>,
    /// The file's path in the source lines of operations. `None` until one of them is in it.
    pub file: Option<String>,
    /// The steps of the failing schedule.
    pub failing_choices: Vec<Choice>,
    /// The verdict of the search and its number of executions, once it has been requested.
    pub search_result: Option<(String, u64)>,
}

impl ProgramListing {
    /// Returns the number of `operation`'s line, if that is in this file.
    pub fn find_line_number(&self, operation: &OperationInfo) -> Option<usize> {
        let line = operation.line.as_ref().filter(|line| Some(&line.file) == self.file.as_ref());
        line.map(|line| line.number as usize)
    }
}

#[derive(Clone, Debug)]
pub struct Annotation {
    /// In playfield coordinates.
    pub area: Rect,
    pub text: LocalizedText,
}

/// Speed-up against the number of threads.
#[derive(Clone, Debug)]
pub struct Chart {
    pub core_count: usize,
    /// For each variant: pairs of a thread count and its speed-up over one thread.
    pub series: Vec<Vec<(usize, f64)>>,
}
