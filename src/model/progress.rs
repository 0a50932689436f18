//! All that storage derives from the score files.

use rules::{Biome, GameSpeed, HighScores, Mode};

use super::LeaderboardState;

/// The result of the latest read of the score files.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScoreSummary {
    /// Indexed by [`GameSpeed`]. Each has its own file.
    pub leaderboards: [LeaderboardState; GameSpeed::ALL.len()],
    /// From the runs of both speeds.
    pub progress: Progress,
}

impl ScoreSummary {
    /// Returns the high scores. Those of a leaderboard that is not loaded are 0.
    pub fn compute_high_scores(&self) -> HighScores {
        let mut high_scores = HighScores::default();
        for (speed, state) in GameSpeed::ALL.into_iter().zip(&self.leaderboards) {
            for mode in Mode::ALL {
                high_scores.record_score(mode, speed, state.find_high_score(mode).unwrap_or(0));
            }
        }
        high_scores
    }
}

/// What carries over from day to day.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The last biome that a run of Journey has entered. Practice can start in any up to it.
    pub furthest_biome: Biome,
    /// The number of consecutive dates that have a run, up to today or else yesterday.
    pub streak_day_count: usize,
    /// Whether today is one of those dates.
    pub has_played_today: bool,
}

/// Returns the name of the file that stores the runs of `speed`.
pub(crate) fn get_score_file_name(speed: GameSpeed) -> &'static str {
    match speed {
        GameSpeed::Normal => "score.txt",
        GameSpeed::Slow => "slow-score.txt",
    }
}
