//! The command-line arguments. The doc comments on fields and variants are the `--help` text.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};
use rules::{Biome, CourseCode, InputScript, Mode};

use crate::lab::LABS;
use crate::model::Language;
use crate::render::RendererKind;

#[derive(Parser)]
#[command(version, about)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub command: Option<CliCommand>,
    #[command(flatten)]
    pub play: PlayArgs,
    /// Directory for scores, settings and ghosts [default: the platform's data directory]
    #[arg(long, global = true, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
}

impl Cli {
    /// Parses the process's arguments. Exits with status 2 if they are invalid, and with 0 after
    /// `--help` or `--version`.
    ///
    /// It rejects `--mode hard scores`, whose option would otherwise be silently ignored.
    pub(crate) fn from_arguments() -> Self {
        let mut command = Self::command();
        let matches = command.get_matches_mut();
        let is_explicit = |id: &str| {
            id != "data_dir" && matches.value_source(id) == Some(ValueSource::CommandLine)
        };
        let play_arg = command.get_arguments().find(|arg| is_explicit(arg.get_id().as_str()));
        if let (Some(subcommand), Some(arg)) = (matches.subcommand_name(), play_arg)
            && let Some(option) = arg.get_long()
        {
            let values =
                matches.get_raw(arg.get_id().as_str()).filter(|_| arg.get_action().takes_values());
            let value: String =
                values.into_iter().flatten().map(|value| format!(" {}", value.display())).collect();
            let message = format!(
                "--{option}{value}: invalid before `{subcommand}`, expected options after the subcommand"
            );
            command.error(ErrorKind::ArgumentConflict, message).exit();
        }
        Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    }
}

#[derive(Subcommand)]
pub(crate) enum CliCommand {
    /// Simulate one run unthrottled, with no window or audio, and print its result as JSON
    Simulate(SimulateArgs),
    /// Print the stored scores, or import a score file
    Scores(ScoresArgs),
    /// List the threading labs, or run one
    Lab(LabArgs),
    /// Open a compiled program in the lab window, for `cargo exercise --step`
    #[command(hide = true)]
    Step(StepArgs),
    /// Benchmark the engines, the renderer and the score file on this machine
    Bench,
}

#[derive(Args)]
pub(crate) struct PlayArgs {
    /// Start a run in this mode immediately, skipping the menu
    #[arg(long, ignore_case = true, value_parser = create_mode_parser())]
    pub mode: Option<Mode>,
    /// Use this course seed whenever a mode is started
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_course_seed)]
    pub seed: Option<u64>,
    /// Start today's course, which is the same for every player [default mode: journey]
    #[arg(long, conflicts_with = "seed")]
    pub daily: bool,
    /// Start Journey in this biome, whether or not it has been reached (its runs are not ranked)
    #[arg(long, value_name = "BIOME", ignore_case = true, value_parser = create_biome_parser())]
    pub practice: Option<Biome>,
    /// Race the ghost in this file, on its course
    #[arg(long, value_name = "FILE", conflicts_with_all = ["mode", "seed", "daily", "practice"])]
    pub ghost: Option<PathBuf>,
    /// Let the autopilot play (its runs are not ranked)
    #[arg(long)]
    pub autopilot: bool,
    /// Start with the thread panel open
    #[arg(long)]
    pub overlay: bool,
    #[command(flatten)]
    pub window: WindowArgs,
}

#[derive(Args)]
pub(crate) struct WindowArgs {
    /// Start with the audio muted
    #[arg(long)]
    pub mute: bool,
    /// Screen pixels per game pixel, from 1 to 16 [default: the saved window size]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_scale)]
    pub scale: Option<u32>,
    /// Rendering backend; auto selects pixels if there is a GPU, otherwise software (softbuffer)
    #[arg(long, default_value = "auto")]
    pub renderer: RendererKind,
    /// Display language [default: the saved setting, otherwise the system locale]
    #[arg(long)]
    pub lang: Option<Language>,
    /// On exit, write a trace for Perfetto to this file
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Inject a panic into the first turn of this thread, such as collision, to observe shutdown
    #[arg(long, value_name = "THREAD")]
    pub panic_in: Option<String>,
}

#[derive(Args)]
pub(crate) struct SimulateArgs {
    /// Game mode
    #[arg(long, ignore_case = true, value_parser = create_mode_parser())]
    pub mode: Mode,
    /// Course seed
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_course_seed)]
    pub seed: u64,
    /// Stop after this many ticks [default: at the crash, or 30000 with --autopilot]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_tick_limit)]
    pub ticks: Option<u64>,
    /// Key presses (+) and releases (-), each applied just before its tick:
    /// 150+jump,151-jump,300+duck
    #[arg(long)]
    pub keys: Option<InputScript>,
    /// Let the autopilot play
    #[arg(long)]
    pub autopilot: bool,
    /// Run on the actor threads, or run the same rules on a single thread
    #[arg(long, default_value = "threads")]
    pub engine: EngineKind,
    /// Inject random delays, generated from this seed, into every thread
    #[arg(long, value_name = "SEED", allow_negative_numbers = true, value_parser = parse_seed)]
    pub chaos: Option<u64>,
    /// Save a PNG image of the last tick
    #[arg(long, value_name = "FILE.png")]
    pub screenshot: Option<PathBuf>,
    /// Write a trace for Perfetto to this file
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum EngineKind {
    Threads,
    Single,
}

#[derive(Args)]
pub(crate) struct ScoresArgs {
    #[command(subcommand)]
    pub command: Option<ScoresCommand>,
    /// Print only this mode. For import, the mode of lines that have none [import default: easy]
    #[arg(id = "scores_mode", long = "mode", value_name = "MODE", global = true, ignore_case = true, value_parser = create_mode_parser())]
    pub mode: Option<Mode>,
    /// Use the scores of slow mode, which are kept apart
    #[arg(long, global = true)]
    pub slow: bool,
    /// Print every stored run as JSON, by descending score
    #[arg(long)]
    pub json: bool,
}

#[derive(Subcommand)]
pub(crate) enum ScoresCommand {
    /// Import the runs in DinosaurRun's score.txt or the textbook game's soure
    Import {
        /// Score file to import, at most 64 MiB
        file: PathBuf,
    },
}

#[derive(Args)]
pub(crate) struct LabArgs {
    /// Lab to run [default: list the labs]
    #[arg(value_parser = PossibleValuesParser::new(LABS.iter().map(|lab| lab.info.name)))]
    pub name: Option<String>,
    /// Start with the fixed variant instead of the broken one
    #[arg(long, requires = "name")]
    pub fixed: bool,
    /// Run for under 3 s with no window, and print the metrics as JSON
    #[arg(long, requires = "name", conflicts_with = "panic_in")]
    pub headless: bool,
    /// Explore every schedule with no window, print the counts as JSON, and exit with status 1 if
    /// any fails
    #[arg(long, requires = "name", conflicts_with_all = ["headless", "schedule", "trace", "panic_in"])]
    pub search: bool,
    /// Step these threads, in this order. THREAD:N picks another result of a step
    #[arg(long, requires = "name", value_name = "THREAD,THREAD,...")]
    pub schedule: Option<String>,
    #[command(flatten)]
    pub window: WindowArgs,
}

#[derive(Args)]
pub(crate) struct StepArgs {
    /// JSON file that describes the program
    pub description: PathBuf,
    #[command(flatten)]
    pub window: WindowArgs,
}

/// Clap prefixes the error with the option and `text`. Each numeric option sets
/// `allow_negative_numbers`, so that `-1` gets this error instead of being read as an unknown flag.
fn parse_integer<T: FromStr + PartialOrd + Display>(
    text: &str,
    range: RangeInclusive<T>,
) -> Result<T, String> {
    let value = text.parse().ok().filter(|value| range.contains(value));
    value.ok_or_else(|| format!("expected {} to {}", range.start(), range.end()))
}

fn parse_scale(text: &str) -> Result<u32, String> {
    parse_integer(text, 1..=16)
}

fn parse_tick_limit(text: &str) -> Result<u64, String> {
    parse_integer(text, 1..=u64::MAX)
}

fn parse_seed(text: &str) -> Result<u64, String> {
    parse_integer(text, 0..=u64::MAX)
}

/// If `text` is a course code, the error gives the equivalent options.
fn parse_course_seed(text: &str) -> Result<u64, String> {
    parse_seed(text).map_err(|error| match text.parse() {
        Ok(CourseCode { mode, seed }) => {
            format!(
                "expected an integer; for that course, use --mode {} --seed {seed}",
                mode.get_name()
            )
        }
        Err(_) => error,
    })
}

/// The orphan rule forbids a `ValueEnum` implementation here, since `Mode` is another crate's.
fn create_mode_parser() -> impl TypedValueParser<Value = Mode> {
    PossibleValuesParser::new(Mode::ALL.map(Mode::get_name)).try_map(|name| name.parse::<Mode>())
}

fn create_biome_parser() -> impl TypedValueParser<Value = Biome> {
    let find_biome = |name: String| {
        Biome::ALL.into_iter().find(|biome| biome.get_name().eq_ignore_ascii_case(&name))
    };
    PossibleValuesParser::new(Biome::ALL.map(Biome::get_name))
        .try_map(move |name| find_biome(name).ok_or("expected a biome"))
}

/// Implements `ValueEnum` for an enum whose own module does not depend on clap.
macro_rules! impl_value_enum {
    ($type:ty, $variants:expr, $get_name:expr) => {
        impl ValueEnum for $type {
            fn value_variants<'a>() -> &'a [Self] {
                &$variants
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(PossibleValue::new($get_name(*self)))
            }
        }
    };
}

impl_value_enum!(Language, [Language::English, Language::Chinese], |language| ["en", "zh"]
    [language as usize]);
impl_value_enum!(
    RendererKind,
    [RendererKind::Auto, RendererKind::Pixels, RendererKind::Software],
    |renderer| ["auto", "pixels", "software"][renderer as usize]
);
