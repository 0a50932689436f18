//! Messages to and from the storage thread.

use std::sync::Arc;
use std::time::SystemTime;

use rules::{CourseCode, GameSpeed, Ghost, Round, RoundId, RoundSpec, TickReport};

use crate::model::{RankedRun, StoredRun};

/// To storage: the result of a round.
pub struct FinishedRun {
    /// Has the course, the ranking and the ghost's samples.
    pub round: Round,
    /// Has the final score and the tick count.
    pub last_report: TickReport,
    /// The wall-clock time at which the round ended.
    pub end_time: SystemTime,
}

impl FinishedRun {
    /// Returns what to save: nothing for an unranked or zero-point run, and no ghost in Classic or
    /// in slow mode.
    pub fn create_records(&self) -> Vec<RunRecord> {
        let spec @ RoundSpec { id: round_id, mode, seed, origin, .. } = self.round.spec;
        let points = self.last_report.score.points;
        let Some(speed) = spec.ranking.get_stored_speed().filter(|_| points > 0) else {
            return Vec::new();
        };
        let duration = Some(self.last_report.collision_result.tick_context.into());
        let run =
            StoredRun { points, mode, end_timestamp: None, course: Some((seed, origin)), duration };
        let mut records =
            vec![RunRecord::Score(RankedRun { round_id, speed, run, end_time: self.end_time })];
        if mode.has_ghosts() && speed == GameSpeed::Normal {
            let ghost =
                Ghost { course: spec.get_course(), points, samples: self.round.samples.clone() };
            records.push(RunRecord::Ghost(Arc::new(ghost)));
        }
        records
    }
}

/// To storage: requests an up-to-date leaderboard.
pub struct LeaderboardRequest;

/// To storage: requests the ghost of a course, for the given round to race.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GhostRequest(pub RoundId, pub CourseCode);

/// The reply to a `GhostRequest`. None is sent if the course has no ghost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GhostResponse(pub RoundId, pub Arc<Ghost>);

/// A part of a finished run that must be written to disk, or else printed at exit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RunRecord {
    /// A line of the score file.
    Score(RankedRun),
    /// The contents of a ghost file.
    Ghost(Arc<Ghost>),
}
