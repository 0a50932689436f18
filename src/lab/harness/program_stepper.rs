//! Steps through a [`UserProgram`]. The only state is a schedule, which each step replays.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use model_checker::{Choice, ProgramView, Schedule};

use super::picker::Picker;
use super::stepper::PLAYBACK_STEP_INTERVAL;
use super::user_program::UserProgram;
use crate::messages::{ExecutedStep, LabDisplay, LabView, ProgramListing};
use crate::model::{LabAction, LabPage, PROGRAM_THREAD_COUNT, get_step_number};

/// A user's program, at some point of a schedule.
pub struct ProgramStepper {
    program: UserProgram,
    /// The program's lines.
    lines: Arc<[String]>,
    /// The state at the end of the failing schedule, or at the start if there is none.
    failure_view: ProgramView,
    view: ProgramView,
    picker: Picker,
    /// During a replay of the failure: how many of its steps are shown, and when the next one is.
    playback: Option<(usize, Instant)>,
    search_result: Option<(String, u64)>,
    /// Why the latest action could not be performed.
    error: Option<String>,
}

impl ProgramStepper {
    /// Runs `program` to its failure. Fails if it cannot be run, or has too many threads.
    pub fn new(program: UserProgram) -> Result<Self> {
        let view = program.inspect_schedule(&program.parse_failing_schedule()?)?;
        Ok(Self {
            lines: program.source.lines().map(|line| line.replace('\t', "    ")).collect(),
            program,
            failure_view: view.clone(),
            view,
            picker: Picker::default(),
            playback: None,
            search_result: None,
            error: None,
        })
    }

    /// Applies `action`, which first stops a replay. Blocks while the program runs.
    pub(super) fn apply_action(&mut self, action: LabAction) {
        (self.playback, self.error) = (None, None);
        let was_picking = !matches!(action, LabAction::Step(_)) && self.picker.cancel_selection();
        let choices = &self.view.schedule.0;
        match action {
            LabAction::Step(index) => {
                let list_options =
                    || self.view.options.get(get_step_number(index)).cloned().unwrap_or_default();
                if let Some(choice) =
                    self.picker.press_button(index, PROGRAM_THREAD_COUNT, list_options)
                {
                    self.show_schedule([&choices[..], &[choice]].concat());
                }
            }
            LabAction::Undo if was_picking => {}
            LabAction::Undo => {
                let length = self.view.steps.last().map_or(0, |&(index, _)| index);
                self.show_schedule(choices[..length].to_vec());
            }
            LabAction::Restart => self.show_schedule(Vec::new()),
            LabAction::ShowFailure => self.playback = Some((0, Instant::now())),
            LabAction::ExploreAll => match self.program.search_schedules() {
                Ok(result) => self.search_result = Some(result),
                Err(error) => self.error = Some(format!("{error:#}")),
            },
            LabAction::ToggleAutoRun => {}
        }
    }

    /// Returns when a replay takes its next step, or `None` if there is no replay.
    pub(super) fn get_deadline(&self) -> Option<Instant> {
        self.playback.map(|(_, deadline)| deadline)
    }

    /// Takes a replay's next step if that is due, and returns a snapshot for `page`.
    pub(super) fn poll_view(&mut self, page: LabPage) -> LabView {
        if let Some((step_count, deadline)) =
            self.playback.take_if(|(_, deadline)| *deadline <= Instant::now())
        {
            let choices = &self.failure_view.schedule.0;
            let next_index = self.failure_view.steps.get(step_count).map(|&(index, _)| index);
            self.show_schedule(choices[..next_index.unwrap_or(choices.len())].to_vec());
            self.playback = next_index.map(|_| (step_count + 1, deadline + PLAYBACK_STEP_INTERVAL));
        }
        let ProgramView { steps, threads, objects, outcome, .. } = self.view.clone();
        let operations = steps
            .iter()
            .map(|(_, step)| &step.operation)
            .chain(threads.iter().filter_map(|thread| thread.state.get_operation()));
        let mut files = operations.filter_map(|operation| Some(&operation.line.as_ref()?.file));
        let listing = ProgramListing {
            lines: self.lines.clone(),
            file: files
                .find(|file| Path::new(file).starts_with(&self.program.source_directory))
                .cloned(),
            failing_choices: self.failure_view.steps.iter().map(|(_, step)| step.choice).collect(),
            search_result: self.search_result.clone(),
        };
        LabView {
            threads,
            objects,
            schedule: steps
                .into_iter()
                .map(|(_, step)| ExecutedStep { step, object_after: None })
                .collect(),
            options: self.picker.list_labels(PROGRAM_THREAD_COUNT),
            outcome: self.error.clone().map(Err).or(outcome),
            ..LabView::new(page, LabDisplay::Program(listing))
        }
    }

    fn show_schedule(&mut self, choices: Vec<Choice>) {
        match self.program.inspect_schedule(&Schedule(choices)) {
            Ok(view) => self.view = view,
            Err(error) => self.error = Some(format!("{error:#}")),
        }
    }
}
