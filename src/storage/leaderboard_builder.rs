//! Builds the leaderboard from any number of runs, in constant memory.

use rules::{CourseOrigin, Mode, RoundId};

use crate::model::{Leaderboard, RunRank, StoredRun};

#[derive(Default)]
pub(super) struct LeaderboardBuilder {
    leaderboard: Leaderboard,
    daily_seed: u64,
    latest_run: Option<(RoundId, StoredRun)>,
    /// This count and those below cover only runs in the mode of `latest_run`.
    run_count: usize,
    higher_count: usize,
    tie_count: usize,
    /// `None` until `latest_run` itself has been added.
    earlier_tie_count: Option<usize>,
}

impl LeaderboardBuilder {
    /// Creates a builder that also computes the high score on the daily course `daily_seed`, and the
    /// rank of `latest_run`.
    pub(crate) fn new(daily_seed: u64, latest_run: Option<(RoundId, StoredRun)>) -> Self {
        Self { daily_seed, latest_run, ..Self::default() }
    }

    /// Runs must be added oldest first, since the earlier run ranks higher in a tie.
    pub(crate) fn add_run(&mut self, run: StoredRun) {
        self.leaderboard.add_run(run);
        if (run.mode, run.course) == (Mode::Journey, Some((self.daily_seed, CourseOrigin::Daily))) {
            self.leaderboard.daily_high_score =
                self.leaderboard.daily_high_score.max(Some(run.points));
        }
        let Some((_, latest)) = self.latest_run.filter(|(_, latest)| latest.mode == run.mode)
        else {
            return;
        };
        if run == latest {
            self.earlier_tie_count = Some(self.tie_count);
        }
        self.run_count += 1;
        self.higher_count += usize::from(run.points > latest.points);
        self.tie_count += usize::from(run.points == latest.points);
    }

    /// The result's `latest_rank` is `None` unless `latest_run` was among the added runs.
    pub(crate) fn into_leaderboard(mut self) -> Leaderboard {
        self.leaderboard.latest_rank =
            self.latest_run.zip(self.earlier_tie_count).map(|((round_id, run), tie_count)| {
                RunRank {
                    round_id,
                    run,
                    rank: self.higher_count + tie_count + 1,
                    run_count: self.run_count,
                }
            });
        self.leaderboard
    }
}
