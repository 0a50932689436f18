//! Stored runs, and the leaderboard computed from them.

use std::collections::VecDeque;
use std::fmt;
use std::time::SystemTime;

use rules::{CourseOrigin, GameSpeed, Mode, RoundId, TickContext};

const MAX_TOP_RUN_COUNT: usize = 10;
const MAX_RECENT_RUN_COUNT: usize = 20;

/// A finished run that qualifies for the score file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RankedRun {
    /// The round that produced the run.
    pub round_id: RoundId,
    /// Selects the file.
    pub speed: GameSpeed,
    /// Its `time` is `None`. Storage derives that from `end_time`.
    pub run: StoredRun,
    /// The wall-clock time at which the round ended.
    pub end_time: SystemTime,
}

/// One line of the score file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct StoredRun {
    /// The final score.
    pub points: u64,
    /// Runs are ranked only against others of the same mode.
    pub mode: Mode,
    /// When the run ended. `None` if its line has no `Time`, as after an import of Classic's scores.
    pub end_timestamp: Option<Timestamp>,
    /// The course's seed and origin. `None` if its line has no `Course`.
    pub course: Option<(u64, CourseOrigin)>,
    /// `None` if its line has no `Duration`.
    pub duration: Option<RunDuration>,
}

impl StoredRun {
    /// Creates a run with no time, course or duration.
    pub const fn from_points(mode: Mode, points: u64) -> Self {
        Self { points, mode, end_timestamp: None, course: None, duration: None }
    }
}

/// The length of a run in game time, which excludes pauses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct RunDuration {
    /// In milliseconds.
    pub ms: u64,
}

impl From<TickContext> for RunDuration {
    fn from(tick_context: TickContext) -> Self {
        Self { ms: tick_context.get_elapsed_ms() }
    }
}

/// Formats minutes, seconds and hundredths, as in `1:23.45`.
impl fmt::Display for RunDuration {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{:02}.{:02}", self.ms / 60_000, self.ms / 1_000 % 60, self.ms / 10 % 100)
    }
}

/// A local date and time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Timestamp {
    /// `None` for a run imported from a Java game's file, which has no year.
    pub year: Option<i16>,
    /// 1 to 12.
    pub month: i8,
    /// 1 to 31.
    pub day: i8,
    /// 0 to 23.
    pub hour: i8,
    /// 0 to 59.
    pub minute: i8,
    /// 0 to 59.
    pub second: i8,
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { year, month, day, hour, minute, second } = self;
        if let Some(year) = year {
            write!(f, "{year:04}.")?;
        }
        write!(f, "{month:02}.{day:02} {hour:02}:{minute:02}:{second:02}")
    }
}

/// The rank of a finished run among the stored runs of its mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunRank {
    /// The round that produced the run.
    pub round_id: RoundId,
    /// The run as it is stored.
    pub run: StoredRun,
    /// 1-based. Of two equal scores, the earlier ranks higher.
    pub rank: usize,
    /// The number of stored runs of the mode, including this one.
    pub run_count: usize,
}

impl RunRank {
    /// Whether the run beat the previous high score. The first run of a mode is not a record.
    pub fn is_new_high_score(self) -> bool {
        self.rank == 1 && self.run_count > 1
    }
}

/// A summary of the lines of the score file that failed to parse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InvalidLines {
    /// At least 1.
    pub count: usize,
    /// 1-based.
    pub first_line_number: usize,
}

/// The result of the latest read of the score file. No rank, high score or record is reported
/// unless it is `Loaded`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum LeaderboardState {
    /// The file has not been read yet, or the read failed.
    #[default]
    Unknown,
    /// Another process holds the file lock.
    Locked,
    /// As of the last read, with any runs that are not yet saved.
    Loaded(Box<Leaderboard>),
}

impl LeaderboardState {
    /// Returns `None` unless the state is `Loaded`.
    pub fn get_leaderboard(&self) -> Option<&Leaderboard> {
        match self {
            Self::Loaded(leaderboard) => Some(leaderboard),
            Self::Unknown | Self::Locked => None,
        }
    }

    /// Returns `None` if the leaderboard is not loaded, or has no run of `mode`.
    pub fn find_high_score(&self, mode: Mode) -> Option<u64> {
        Some(self.get_leaderboard()?.get_top_runs(mode).first()?.points)
    }
}

/// The ten highest-scoring runs of each mode, and the latest scores.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Leaderboard {
    top_runs: [Vec<StoredRun>; Mode::ALL.len()],
    recent_scores: [VecDeque<u64>; Mode::ALL.len()],
    /// The high score on today's daily course of Journey, if it has been played.
    pub daily_high_score: Option<u64>,
    /// The rank of this session's latest ranked run, once it is in the score file.
    pub latest_rank: Option<RunRank>,
    /// `None` if every line of the score file is valid.
    pub invalid_lines: Option<InvalidLines>,
}

impl Leaderboard {
    /// Inserts `run` if it is in the top ten of its mode. Add runs oldest first, so that the
    /// earlier of two equal scores ranks higher.
    pub fn add_run(&mut self, run: StoredRun) {
        let top_runs = &mut self.top_runs[run.mode as usize];
        top_runs.insert(top_runs.partition_point(|other| other.points >= run.points), run);
        top_runs.truncate(MAX_TOP_RUN_COUNT);
        let recent_scores = &mut self.recent_scores[run.mode as usize];
        if recent_scores.len() == MAX_RECENT_RUN_COUNT {
            recent_scores.pop_front();
        }
        recent_scores.push_back(run.points);
    }

    /// Returns up to ten runs of `mode`, highest score first.
    pub fn get_top_runs(&self, mode: Mode) -> &[StoredRun] {
        &self.top_runs[mode as usize]
    }

    /// Returns the scores of the last 20 runs of `mode`, oldest first.
    pub fn get_recent_scores(&self, mode: Mode) -> &VecDeque<u64> {
        &self.recent_scores[mode as usize]
    }
}
