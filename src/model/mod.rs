//! Plain data types that several threads use: settings, key bindings, the leaderboard, the screen
//! and lab metadata.

mod input;
mod key_bindings;
mod key_name;
mod lab;
mod leaderboard;
mod progress;
mod screen;
mod settings;
mod window;

pub use input::InputMapping;
pub(crate) use input::{InputDevice, MenuAction};
pub use key_bindings::{Bindings, Control};
pub(crate) use key_name::NamedKey;
pub use key_name::{KeyName, KeyPress};
pub use lab::{LabAction, LabInfo, LabKind, LabPage};
pub(crate) use lab::{LabVariant, LocalizedText, PROGRAM_THREAD_COUNT, get_step_number};
pub use leaderboard::{
    InvalidLines, Leaderboard, LeaderboardState, RankedRun, RunDuration, RunRank, StoredRun,
    Timestamp,
};
pub(crate) use progress::get_score_file_name;
pub use progress::{Progress, ScoreSummary};
pub use screen::{
    Button, Command, CourseCodeInput, ErrorNotice, GhostSummary, Page, RoundOutcome, RoundPhase,
    Screen,
};
pub(crate) use screen::{RoundSnapshot, SoundDevice, get_practice_rect};
pub use settings::{Language, Setting, Settings, Volume};
pub use window::{Layout, OverlayMode, Size, WindowPlacement};
