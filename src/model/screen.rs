//! A snapshot of the user interface. The render and window threads receive one after each change.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rules::{Biome, CourseRequest, GameSpeed, Mode, Rect, Replay, RoundSpec, TickReport};

use super::{
    Control, InputDevice, KeyName, KeyPress, LabAction, LabPage, Language, Layout,
    LeaderboardState, Progress, RunDuration, RunRank, Setting, Settings,
};

/// The state of the user interface, as needed to draw it or describe it to a screen reader.
#[derive(Clone, Debug, PartialEq)]
pub struct Screen {
    /// The visible page.
    pub page: Page,
    /// The current round. It is retained while the leaderboard or the settings are opened from it.
    pub round: Option<RoundSnapshot>,
    /// The end of that round and the advice, from shortly after its crash.
    pub replay: Option<Arc<Replay>>,
    /// In keyboard focus order.
    pub buttons: Vec<Button>,
    /// An index into `buttons`.
    pub focus_index: usize,
    /// The effective settings: `muted` includes `--mute`.
    pub settings: Settings,
    /// The effective language: from `--lang`, else the settings, else the system locale.
    pub language: Language,
    /// The most recently used input device.
    pub input_device: InputDevice,
    /// The speed whose scores are shown: the round's, or without one, the next round's.
    pub game_speed: GameSpeed,
    /// The latest state of those scores that storage has sent.
    pub leaderboard: LeaderboardState,
    /// The latest that storage has sent.
    pub progress: Progress,
    /// The names of the solved labs.
    pub solved_labs: Vec<&'static str>,
    /// An error to display until the next [`Command`] is executed.
    pub notice: Option<ErrorNotice>,
    /// The latest status received from the audio thread.
    pub sound_device: SoundDevice,
}

impl Screen {
    /// Returns the round's phase, or `None` unless the page is [`Page::Round`].
    pub fn get_phase(&self) -> Option<RoundPhase> {
        self.round.filter(|_| self.page == Page::Round).map(|round| round.phase)
    }

    /// Returns the command of the focused button, or `None` if the page has no buttons.
    pub fn get_focused_command(&self) -> Option<Command> {
        self.buttons.get(self.focus_index).map(|button| button.command)
    }

    /// Returns the mode's high score excluding the current round. Returns `None` if there is no
    /// such score, or if the round is ranked and storage has not yet reported its rank.
    pub fn find_previous_high_score(&self) -> Option<u64> {
        let spec = self.round?.spec;
        let top_runs = self.leaderboard.get_leaderboard()?.get_top_runs(spec.mode);
        match self.get_run_rank() {
            Some(RunRank { rank: 1, .. }) => top_runs.get(1),
            None if spec.ranking.get_stored_speed().is_some() => None,
            _ => top_runs.first(),
        }
        .map(|run| run.points)
    }

    /// Returns the rank of the current round, or `None` until storage has reported it.
    pub fn get_run_rank(&self) -> Option<RunRank> {
        let round_id = self.round?.spec.id;
        self.leaderboard.get_leaderboard()?.latest_rank.filter(|rank| rank.round_id == round_id)
    }
}

/// A page of the user interface, with its page-specific state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    /// The main menu.
    Menu,
    /// The playfield, in any [`RoundPhase`].
    Round,
    /// The keypad for entering a course code.
    CodeInput(CourseCodeInput),
    /// The biomes in which practice can start.
    Practice,
    /// The top runs of one mode.
    Leaderboard(Mode),
    /// One row for each [`Setting`].
    Settings,
    /// One row for each [`Control`]. Holds the control that the next key press will be bound to, if
    /// any.
    KeyBindings(Option<Control>),
    /// One page of the lab list. Holds the index of its first lab.
    Labs(usize),
    /// An open lab.
    Lab(LabPage),
}

/// A partially entered course code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CourseCodeInput {
    /// Selected by the code's letter.
    pub mode: Mode,
    /// The digits entered so far, or `None` if there are none.
    pub seed: Option<u64>,
}

impl Page {
    /// Whether this page consumes `key` as data, which overrides the key's binding.
    pub fn is_capturing_key(self, key: KeyPress) -> bool {
        matches!(self, Self::KeyBindings(Some(_)))
            || matches!(
                (self, key.find_mapping(KeyName::to_code_command)),
                (Self::CodeInput(_), Some(_))
            )
    }

    /// Returns the layout that determines this page's canvas size.
    pub fn get_layout(self) -> Layout {
        if matches!(self, Self::Lab(_)) { Layout::Lab } else { Layout::Playfield }
    }
}

/// The user interface's copy of the current round's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoundSnapshot {
    pub spec: RoundSpec,
    /// Fixed when the round starts, like its ranking, so slow mode cannot affect a ranked round.
    pub tick_period: Duration,
    pub phase: RoundPhase,
    pub biome: Biome,
    pub ghost: Option<GhostSummary>,
}

/// The result of the ghost's run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GhostSummary {
    /// The final score.
    pub points: u64,
    /// The length of the run.
    pub tick_count: u64,
}

/// The result of a finished round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RoundOutcome {
    /// The final score.
    pub points: u64,
    /// The game time at the last tick.
    pub duration: RunDuration,
    /// The number of eggs collected.
    pub egg_count: u64,
}

impl From<&TickReport> for RoundOutcome {
    fn from(TickReport { collision_result, score, .. }: &TickReport) -> Self {
        Self {
            points: score.points,
            duration: collision_result.tick_context.into(),
            egg_count: score.eggs.collected_count,
        }
    }
}

/// The state of a round in the user interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundPhase {
    /// The only phase in which the timer runs.
    Running,
    /// Stopped until the player resumes.
    Paused,
    /// Between `Paused` and `Running`.
    Countdown {
        /// The number displayed, from 3 down to 1.
        number: u8,
        /// When `number` is next decremented.
        deadline: Instant,
    },
    /// The round has just ended. Input is ignored, so that a late press cannot skip the result.
    Crashed {
        /// When the round ended.
        crash_time: Instant,
        /// The result to display.
        outcome: RoundOutcome,
    },
    /// Follows `Crashed` after a delay, and accepts input again.
    Over {
        /// When the round ended.
        crash_time: Instant,
        /// The result to display.
        outcome: RoundOutcome,
    },
}

impl RoundPhase {
    /// Whether the round is running, or will resume without further input.
    pub fn is_live(self) -> bool {
        matches!(self, Self::Running | Self::Countdown { .. })
    }

    /// Returns when the round ended, or `None` if it is still in progress.
    pub fn get_crash_time(self) -> Option<Instant> {
        match self {
            Self::Crashed { crash_time, .. } | Self::Over { crash_time, .. } => Some(crash_time),
            _ => None,
        }
    }
}

/// A focusable, clickable area of a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Button {
    /// Executed on activation. It also identifies the button within its page.
    pub command: Command,
    /// The bounds, in page pixels.
    pub rect: Rect,
}

impl Button {
    /// Returns the area of a settings row that displays its value, in page pixels.
    pub fn compute_value_area(self) -> Rect {
        Rect::new(self.rect.get_right() - 170, self.rect.y + 7, 160, self.rect.h - 15)
    }
}

/// Returns the area of `biome` on the practice page, which is a button once it has been reached.
pub(crate) fn get_practice_rect(biome: Biome) -> Rect {
    Rect::new(60, 46 + 34 * biome as i32, 220, 28)
}

/// The action of a [`Button`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Starts a round on the course from `--seed`, or else a random one.
    Play(Mode),
    /// Starts a round on the requested course.
    PlayCourse(Mode, CourseRequest),
    /// Opens the practice page.
    Practice,
    /// Starts a practice round in this biome, on the course from `--seed`, or else a random one.
    PlayBiome(Biome),
    /// Goes on from a few seconds before the crash, as practice.
    Rewind,
    /// Opens the course code page.
    CodeInput,
    /// Sets the letter of the course code.
    SetCodeMode(Mode),
    /// Appends a digit, 0 to 9, to the course code, unless the seed would overflow.
    AppendDigit(u8),
    /// Removes the last digit of the course code.
    EraseDigit,
    /// Enters [`RoundPhase::Paused`].
    Pause,
    /// Starts the countdown.
    Resume,
    /// Starts another round: on a new course if the last one was random, or else on the same one.
    Restart,
    /// Starts another round on the same course.
    SameCourse,
    /// Starts another round on a random course.
    NewCourse,
    /// Exits the round and opens the main menu.
    Menu,
    /// Opens the leaderboard at the most recently played mode.
    Leaderboard,
    /// Opens the leaderboard at this mode, and reloads the score file.
    LeaderboardTab(Mode),
    /// Opens the settings page.
    Settings,
    /// Toggles a setting, or increments a volume, which wraps to 0.
    ChangeSetting(Setting),
    /// Opens the key bindings page.
    KeyBindings,
    /// Binds the next key pressed to this control.
    Rebind(Control),
    /// Restores the default key bindings.
    ResetKeys,
    /// Opens the first page of the lab list.
    Labs,
    /// Opens the next page of the lab list, wrapping to the first.
    NextLabListPage,
    /// Opens this lab variant.
    Lab(LabPage),
    /// Switches the open lab to its next variant.
    NextVariant,
    /// Sends the action to the open lab.
    PerformLabAction(LabAction),
    /// Returns to the parent page, or resumes a paused round.
    Back,
    /// Exits the program.
    Quit,
}

/// An error to display to the player. Each `String` is the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ErrorNotice {
    /// A run could not be appended to the score file.
    ScoreNotSaved(String),
    /// The score file could not be read.
    ScoresNotRead(String),
    /// The settings file could not be written.
    SettingsNotSaved(String),
    /// The first error found while loading the settings file.
    SettingsError(String),
    /// The file of solved labs could not be written.
    LabNotSaved(String),
    /// A ghost file could not be read.
    GhostNotRead(String),
    /// A ghost file could not be written.
    GhostNotSaved(String),
    /// An earlier process crashed during GPU initialization, so this one renders in software.
    GpuCrashed,
    /// Rebinding was rejected because the menus or labs use this key.
    KeyReserved(KeyName),
    /// Rebinding was rejected because it would leave this control with no key.
    LastKeyOfControl(KeyName, Control),
}

/// Whether the default audio output device can be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundDevice {
    Present,
    Missing,
}
