//! Opens the game's window.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use rules::{CourseRequest, Ghost, InputAutomation, Mode};
use runtime::{PendingList, log_warning};

use super::PathResolver;
use super::args::{PlayArgs, WindowArgs};
use crate::actors::DirectorConfig;
use crate::lab::LABS;
use crate::lab::harness::LabStart;
use crate::model::{ErrorNotice, Language, OverlayMode};
use crate::render::RendererKind;
use crate::state::{InitialPage, RoundManager, StartupConfig, TickMode};
use crate::storage::{CrashMarker, SettingsFile, SolvedLabsFile, Store, read_ghost};
use crate::window::{self, WindowOptions};

/// The initial state of a windowed session.
#[derive(Default)]
pub(crate) struct SessionOptions {
    pub initial_page: InitialPage,
    pub course_request: CourseRequest,
    /// From `--ghost`.
    pub imported_ghost: Option<Ghost>,
    pub automation: InputAutomation,
    pub overlay_mode: OverlayMode,
    pub lab_start: LabStart,
}

/// Runs the game when there is no subcommand. Fails if `--ghost` is not a readable, valid ghost
/// file, if `--practice` has another mode than Journey, or as [`open_window`] does.
pub(crate) fn run_play_command(args: PlayArgs, paths: &PathResolver) -> Result<()> {
    let load_ghost =
        |path: PathBuf| read_ghost(&path).with_context(|| format!("--ghost {}", path.display()));
    let imported_ghost = args.ghost.map(load_ghost).transpose()?;
    let course_request = args.seed.map_or(CourseRequest::Random, CourseRequest::Seed);
    let first_course = if args.daily { CourseRequest::Today } else { course_request };
    let initial_page = match (&imported_ghost, args.practice, args.mode) {
        (Some(ghost), ..) => {
            InitialPage::Round(ghost.course.mode, CourseRequest::Seed(ghost.course.seed))
        }
        (None, Some(biome), None | Some(Mode::Journey)) => {
            InitialPage::Practice(biome, first_course)
        }
        (None, Some(biome), Some(mode)) => bail!(
            "--practice {}: invalid with --mode {}, expected --mode journey",
            biome.get_name(),
            mode.get_name()
        ),
        (None, None, None) if !args.daily => InitialPage::Menu,
        (None, None, mode) => InitialPage::Round(mode.unwrap_or(Mode::Journey), first_course),
    };
    let overlay_mode = if args.overlay { OverlayMode::Full } else { OverlayMode::Off };
    let automation =
        if args.autopilot { InputAutomation::with_autopilot() } else { InputAutomation::default() };
    let options = SessionOptions {
        initial_page,
        course_request,
        imported_ghost,
        automation,
        overlay_mode,
        lab_start: LabStart::Beginning,
    };
    open_window(options, args.window, paths)
}

/// Loads the settings and solved labs, and blocks until the game exits. An error in either file is
/// only a warning. Fails if `--data-dir` or `--trace` is invalid, or with the event loop's error.
pub(crate) fn open_window(
    SessionOptions {
        initial_page,
        course_request,
        imported_ghost,
        automation,
        overlay_mode,
        lab_start,
    }: SessionOptions,
    args: WindowArgs,
    paths: &PathResolver,
) -> Result<()> {
    // Read before any thread starts, because the first frame needs the language.
    let data_directory = paths.resolve_data_directory()?;
    let mut settings_file = SettingsFile::from_data_directory(&data_directory);
    let (settings, settings_errors) = settings_file.load_settings();
    for error in settings_errors.iter().take(10) {
        log_warning(format!("{error}; the file in {} is unchanged", data_directory.display()));
    }
    let solved_file = SolvedLabsFile::from_data_directory(&data_directory);
    let solved_names = solved_file.load_lab_names().unwrap_or_else(|error| {
        log_warning(format!("cannot read {}: {error}", solved_file.path.display()));
        Vec::new()
    });
    let WindowArgs { scale, renderer: mut renderer_kind, panic_in, .. } = args;
    let mut notice = settings_errors.into_iter().next().map(ErrorNotice::SettingsError);
    if renderer_kind == RendererKind::Auto
        && let Some(marker_path) = CrashMarker::find_stale(&data_directory)
    {
        log_warning(format!(
            "an earlier start crashed while it opened the GPU, so this one uses --renderer software; \
            to try the GPU again, pass --renderer pixels or delete {}",
            marker_path.display()
        ));
        (renderer_kind, notice) = (RendererKind::Software, Some(ErrorNotice::GpuCrashed));
    }
    let startup_config = StartupConfig {
        settings,
        notice,
        mute_override: args.mute,
        language_override: args.lang,
        system_language: Language::from_locale(&sys_locale::get_locale().unwrap_or_default()),
        initial_page,
        course_request,
        labs: LABS.iter().map(|lab| lab.get_first_page()).collect(),
        solved_labs: LABS
            .iter()
            .map(|lab| lab.info.name)
            .filter(|&lab_name| solved_names.iter().any(|name| name == lab_name))
            .collect(),
    };
    let unsaved_records = PendingList::default();
    let round_manager = RoundManager::new(RandomState::new().hash_one(()), automation);
    let mut store = Store::new(&data_directory, settings_file, unsaved_records.clone());
    store.ghost_override = imported_ghost.map(Arc::new);
    window::run_event_loop(WindowOptions {
        store,
        director_config: DirectorConfig {
            startup_config,
            round_manager,
            tick_mode: TickMode::Clock,
            unsaved_records,
        },
        lab_start,
        overlay_mode,
        scale,
        renderer_kind,
        data_directory,
        trace_file: paths.prepare_output_file("--trace", args.trace.as_deref())?,
        panic_in,
    })
}
