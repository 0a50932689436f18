//! Grades a class: every exercise of every student, on all cores.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use crate::outcome::escape_controls;
use crate::submission::find_solutions;
use crate::{Compiler, Exercise, Outcome, SourceFile, Verdict};

/// One row of the table.
#[derive(Debug, PartialEq, Serialize)]
pub struct Grade {
    /// The name of the student's directory.
    pub student: String,
    /// The exercise's name.
    pub exercise: String,
    /// It depends only on the content of the student's file.
    pub verdict: Verdict,
    /// The test case that failed and why, or the first compile error. It is empty for a pass.
    pub detail: String,
}

/// Grades each subdirectory of `directory`, in order of name. `report_progress` gets the number of
/// distinct files that have been checked, and their total.
pub fn grade_class(
    directory: &Path,
    report_progress: impl Fn(usize, usize) + Sync,
) -> Result<Vec<Grade>> {
    let exercises = Exercise::list_all()?;
    let mut students = BTreeMap::new();
    for entry in
        directory.read_dir().with_context(|| format!("cannot read {}", directory.display()))?
    {
        let (path, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
        if path.is_dir() && !name.to_string_lossy().starts_with('.') && name != "__MACOSX" {
            students.insert(name, find_solutions(&path, &exercises));
        }
    }
    ensure!(
        !students.is_empty(),
        "{} has no subdirectory, expected one for each student",
        directory.display()
    );

    // Identical files, such as untouched starters, are checked once.
    let solutions = students.values().flat_map(|solutions| solutions.iter().enumerate());
    let jobs: BTreeSet<_> = solutions
        .filter_map(|(index, solution)| Some((index, &solution.as_ref().ok()?.as_ref()?.text)))
        .collect();
    let (compiler, queue, outcomes) =
        (Compiler::new()?, Mutex::new(jobs.iter()), Mutex::new(BTreeMap::new()));
    let take_job = || queue.lock().expect("no worker panics").next();
    let run_worker = || {
        while let Some(&(index, text)) = take_job() {
            let outcome = exercises[index]
                .check_solution(&compiler, &SourceFile { path: None, text: text.clone() });
            let outcome = outcome.unwrap_or_else(|error| {
                Outcome::new(Verdict::Incomplete, None, &format!("{error:#}"))
            });
            let mut outcomes = outcomes.lock().expect("no worker panics");
            outcomes.insert((index, text), outcome);
            report_progress(outcomes.len(), jobs.len());
        }
    };
    let worker_count = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|scope| (0..worker_count).for_each(|_| _ = scope.spawn(run_worker)));

    let (outcomes, mut grades) = (outcomes.into_inner().expect("no worker panics"), Vec::new());
    for (student, solutions) in &students {
        for (index, (Exercise { name, .. }, solution)) in
            exercises.iter().zip(solutions).enumerate()
        {
            let outcome = match solution {
                Ok(Some(file)) => &outcomes[&(index, &file.text)],
                Ok(None) => &Outcome::new(Verdict::Missing, None, ""),
                Err(reason) => &Outcome::new(Verdict::Incomplete, None, reason),
            };
            let detail = outcome.format_detail().replace("work.rs", &format!("{name}.rs"));
            grades.push(Grade {
                student: student.to_string_lossy().into(),
                exercise: name.clone(),
                verdict: outcome.verdict,
                detail,
            });
        }
    }
    Ok(grades)
}

/// Returns `grades` as CSV. A cell that a spreadsheet would run as a formula starts with `'`.
pub fn format_csv(grades: Vec<Grade>) -> Result<String> {
    let protect_cell = |text: &str| {
        let text = escape_controls(text).replace('\n', "\\n");
        if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    for grade in grades {
        writer.serialize(Grade {
            student: protect_cell(&grade.student),
            detail: protect_cell(&grade.detail),
            ..grade
        })?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
