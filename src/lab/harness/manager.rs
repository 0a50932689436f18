//! The lab thread's state: the active lab, if any.

use std::sync::Arc;
use std::time::Instant;

use runtime::telemetry::Registry;

use super::{
    FreeRunner, Lab, LabEntryPoints, LabScene, ProgramStepper, Stepper, TICK_PERIOD, source_listing,
};
use crate::messages::{LabCommand, LabSolved, LabView, SourceLine};
use crate::model::{LabAction, LabPage};

/// What a [`LabManager`] is created from. Unlike the manager, it can be sent to another thread.
pub struct LabConfig {
    /// The labs that can be opened.
    pub labs: &'static [&'static Lab],
    /// The game's registry. The active lab's registry is attached to it as a child.
    pub registry: Arc<Registry>,
    /// What the first page that is opened starts from.
    pub start: LabStart,
}

/// What the command line has prepared for the first lab page.
#[derive(Default)]
pub enum LabStart {
    /// The lab's initial state.
    #[default]
    Beginning,
    /// The steps from `--schedule`, for a stepped lab.
    Schedule(Vec<String>),
    /// A user's program, instead of a lab.
    Program(Box<ProgramStepper>),
}

/// Opens, runs and closes labs. At most one is active at a time.
pub struct LabManager {
    config: LabConfig,
    active_lab: Option<ActiveLab>,
}

struct ActiveLab {
    page: LabPage,
    columns: Vec<Vec<SourceLine>>,
    runner: LabRunner,
}

enum LabRunner {
    Stepped(Box<Stepper>),
    Free(FreeRunner),
    Program(Box<ProgramStepper>),
}

impl LabManager {
    /// Creates a manager with no active lab.
    pub fn new(config: LabConfig) -> Self {
        Self { config, active_lab: None }
    }

    /// Executes `command`, after opening its page if that is not the active one. Returns the
    /// lab's name if the action leaves a broken variant failed by manual steps alone.
    ///
    /// Blocks while a thread steps or a lab shuts down. Panics if the page's lab is not in `labs`,
    /// or if a thread of a free-running lab that it closes has panicked.
    pub fn execute_command(&mut self, command: LabCommand) -> Option<LabSolved> {
        let (page, action) = match command {
            LabCommand::Open(page) => (page, None),
            LabCommand::Perform(page, action) => (page, Some(action)),
            LabCommand::Close => {
                self.close_lab();
                return None;
            }
        };
        if self.active_lab.as_ref().is_none_or(|active_lab| active_lab.page != page) {
            self.open_lab(page);
        }
        match (&mut self.active_lab.as_mut()?.runner, action?) {
            (LabRunner::Stepped(stepper), action) => {
                stepper.apply_action(action);
                let is_solved = stepper.has_manual_failure() && !page.is_fixed();
                return is_solved.then_some(LabSolved(page.lab.name));
            }
            (LabRunner::Program(stepper), action) => stepper.apply_action(action),
            (LabRunner::Free(runner), LabAction::ToggleAutoRun) => runner.toggle_pause(),
            (LabRunner::Free(_), LabAction::Restart) => self.open_lab(page),
            (LabRunner::Free(_), _) => {}
        }
        None
    }

    /// Returns when to call [`Self::poll_view`] next, or `None` if only a command can change the
    /// view.
    pub fn get_poll_deadline(&self) -> Option<Instant> {
        match &self.active_lab.as_ref()?.runner {
            LabRunner::Stepped(stepper) => stepper.get_deadline(),
            LabRunner::Program(stepper) => stepper.get_deadline(),
            LabRunner::Free(_) => Some(Instant::now() + TICK_PERIOD),
        }
    }

    /// Runs any work that is due, and returns a snapshot of the active lab, or `None` if there is
    /// none. Panics if a thread of a free-running lab has panicked.
    pub fn poll_view(&mut self) -> Option<LabView> {
        let ActiveLab { page, columns, runner } = self.active_lab.as_mut()?;
        let (page, columns) = (*page, columns.clone());
        match runner {
            LabRunner::Stepped(stepper) => {
                stepper.run_due_work();
                Some(LabView {
                    page,
                    display: stepper.get_display(),
                    columns,
                    threads: stepper.get_threads(),
                    objects: stepper.get_execution().get_objects(),
                    schedule: stepper.step_history.clone(),
                    options: stepper.list_option_labels(),
                    outcome: stepper.get_outcome(),
                    exploration_report: stepper.get_exploration_report().cloned(),
                    counters: stepper.get_counters(),
                })
            }
            LabRunner::Program(stepper) => Some(stepper.poll_view(page)),
            // One of its threads has panicked. `close_lab` propagates the panic.
            LabRunner::Free(runner) if runner.runtime.shutdown.ensure_running().is_err() => {
                self.close_lab();
                None
            }
            LabRunner::Free(runner) => {
                let display = runner
                    .get_display()
                    .unwrap_or_else(|| LabScene::from_dinosaur_height(0).into_display());
                let counters = Some(runner.get_counters());
                Some(LabView { columns, counters, ..LabView::new(page, display) })
            }
        }
    }

    fn open_lab(&mut self, page: LabPage) {
        self.close_lab();
        let schedule = match std::mem::take(&mut self.config.start) {
            LabStart::Beginning => Vec::new(),
            LabStart::Schedule(schedule) => schedule,
            LabStart::Program(stepper) => {
                self.active_lab = Some(ActiveLab {
                    page,
                    columns: Vec::new(),
                    runner: LabRunner::Program(stepper),
                });
                return;
            }
        };
        let lab = self
            .config
            .labs
            .iter()
            .find(|lab| lab.info == *page.lab)
            .unwrap_or_else(|| panic!("lab `{}` is not in the lab table", page.lab.name));
        let config = self.config.registry.create_child_config();
        let runner = match lab.entry_points {
            LabEntryPoints::Stepped(setup_functions) => {
                let mut stepper = Box::new(Stepper::new(
                    setup_functions[page.variant_index],
                    lab.info.columns,
                    config,
                ));
                self.config.registry.attach_child(page.format_title(), &stepper.registry);
                // The CLI has already validated the schedule.
                let _ = stepper.follow_schedule(&schedule);
                LabRunner::Stepped(stepper)
            }
            LabEntryPoints::Free(spawn_functions) => {
                let runner = FreeRunner::start_lab(spawn_functions[page.variant_index], config);
                self.config.registry.attach_child(page.format_title(), &runner.runtime.registry);
                LabRunner::Free(runner)
            }
        };
        self.active_lab = Some(ActiveLab {
            page,
            columns: source_listing::extract_columns(lab, page.variant_index),
            runner,
        });
    }

    fn close_lab(&mut self) {
        self.config.registry.detach_child();
        if let Some(ActiveLab { runner: LabRunner::Free(runner), .. }) = self.active_lab.take() {
            runner.runtime.shutdown_and_join().unwrap_or_else(|error| panic!("{error}"));
        }
    }
}
