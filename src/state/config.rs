//! The startup options, from the command line and the stored files.

use rules::{Biome, CourseRequest, Mode};

use crate::model::{ErrorNotice, LabPage, Language, Settings};

/// The initial state of the user interface.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StartupConfig {
    /// Chosen on the command line.
    pub initial_page: InitialPage,
    /// The course that a mode's button starts.
    pub course_request: CourseRequest,
    /// The first variant of each lab.
    pub labs: Vec<LabPage>,
    /// The names of the labs that have been solved.
    pub solved_labs: Vec<&'static str>,
    /// As stored, without the overrides below.
    pub settings: Settings,
    /// An error to show on the first page.
    pub notice: Option<ErrorNotice>,
    /// From `--mute`. It applies until the player changes that setting, and is not saved.
    pub mute_override: bool,
    /// From `--lang`. It applies until the player changes that setting, and is not saved.
    pub language_override: Option<Language>,
    /// From the OS locale. It applies if neither the override nor the settings name a language.
    pub system_language: Language,
}

/// What the game shows at startup.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InitialPage {
    /// The main menu.
    #[default]
    Menu,
    /// A new round of this mode, on the requested course.
    Round(Mode, CourseRequest),
    /// A new practice round in this biome, on the requested course.
    Practice(Biome, CourseRequest),
    /// One variant of a lab.
    Lab(LabPage),
}
