//! The text of a failure report: the schedule in the program's own source lines.

use crate::executor::{OperationInfo, SchedulingState};
use crate::failure::FailureKind;
use crate::search::Counterexample;
use crate::source::read_source_line;

/// A longer schedule loses its middle.
const MAX_ROW_COUNT: usize = 60;
/// A longer source line is not aligned with the others.
const MAX_COLUMN_WIDTH: usize = 56;

#[derive(PartialEq)]
struct Row<'a> {
    thread_name: &'a str,
    operation: &'a OperationInfo,
    detail: &'a str,
}

impl Row<'_> {
    /// Returns the thread, the location, the source line and the operation with its result.
    fn format_cells(&self, repeat_count: usize) -> [String; 4] {
        let line = self.operation.line.as_ref();
        let source =
            line.and_then(|line| read_source_line(&line.file, line.number)).unwrap_or_default();
        let location = line.map(ToString::to_string).unwrap_or_default();
        let separator = if self.detail.is_empty() { "" } else { ": " };
        let repeats =
            if repeat_count > 1 { format!(" ({repeat_count} times)") } else { String::new() };
        let action = format!("{}{separator}{}{repeats}", self.operation, self.detail);
        [self.thread_name.into(), location, source.trim().into(), action]
    }
}

impl Counterexample {
    /// Returns a table with a row for each step, and for each thread that is stuck.
    pub fn format_steps(&self) -> String {
        let steps =
            self.steps.iter().filter(|step| !step.operation.is_implicit || !step.detail.is_empty());
        let mut rows: Vec<_> = steps
            .map(|step| Row {
                thread_name: &step.thread_name,
                operation: &step.operation,
                detail: &step.detail,
            })
            .collect();
        if matches!(self.failure.kind, FailureKind::Deadlock | FailureKind::Livelock) {
            rows.extend(self.threads.iter().filter_map(|thread| match &thread.state {
                SchedulingState::Blocked(operation, _) => {
                    Some(Row { thread_name: &thread.name, operation, detail: "BLOCKED" })
                }
                SchedulingState::Ready(operation) | SchedulingState::Spinning(operation) => {
                    Some(Row { thread_name: &thread.name, operation, detail: "SPINNING" })
                }
                SchedulingState::Finished => None,
            }));
        }
        let mut runs: Vec<_> = rows.chunk_by(Row::eq).collect();
        let omitted_count = runs.len().saturating_sub(MAX_ROW_COUNT);
        let omission_index = runs.len().min(MAX_ROW_COUNT / 3);
        runs.drain(omission_index..omission_index + omitted_count);

        let table: Vec<_> = runs.iter().map(|run| run[0].format_cells(run.len())).collect();
        let [name_width, location_width, source_width] = [0, 1, 2].map(|column| {
            table
                .iter()
                .map(|cells| cells[column].chars().count())
                .filter(|&width| width <= MAX_COLUMN_WIDTH)
                .max()
                .unwrap_or(0)
        });
        let format_row = |[name, location, source, action]: &[String; 4]| {
            format!(
                "  {name:name_width$}  {location:>location_width$} | {source:source_width$}  // {action}"
            )
        };
        let mut lines: Vec<_> = table.iter().map(format_row).collect();
        if omitted_count > 0 {
            lines.insert(omission_index, format!("  ... {omitted_count} more steps ..."));
        }
        lines.join("\n")
    }
}
