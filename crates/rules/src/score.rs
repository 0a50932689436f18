//! Scoring, and the report that completes each tick.

use std::hash::{Hash, Hasher};

use rustc_stable_hash::StableSipHasher128;

use super::{CollisionResult, ContactEffect, Cue, GameSpeed, Mode, TickContext};

/// The highest stored score of each mode, at each speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HighScores([[u64; Mode::ALL.len()]; GameSpeed::ALL.len()]);

impl HighScores {
    /// Returns the high score of `mode` at `speed`, or 0 if it has none.
    pub fn get_score(self, mode: Mode, speed: GameSpeed) -> u64 {
        self.0[speed as usize][mode as usize]
    }

    /// Sets the high score of `mode` at `speed` to `points`, unless it is already higher.
    pub fn record_score(&mut self, mode: Mode, speed: GameSpeed, points: u64) {
        self.0[speed as usize][mode as usize] = self.get_score(mode, speed).max(points);
    }
}

/// The score of a round after one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// The total for distance and eggs.
    pub points: u64,
    /// The stored high score, or `points` if that is higher and the run will be stored.
    pub high_score: u64,
    /// The latest milestone, if any. Journey has none.
    pub milestone: Option<Milestone>,
    /// The tick on which this run exceeded the stored high score, if it did so unassisted.
    pub record_tick: Option<u64>,
    /// All zero except in Journey.
    pub eggs: EggStats,
}

/// The eggs collected in a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EggStats {
    /// The total for the round.
    pub collected_count: u64,
    /// The number collected since the last missed egg.
    pub streak: u64,
    /// The tick on which the latest egg was collected, or 0 if there is none.
    pub last_tick: u64,
}

impl EggStats {
    /// The streak from which an egg's points and pitch stop rising.
    pub const MAX_STREAK_LEVEL: u8 = 20;

    /// Returns `streak`, capped at [`Self::MAX_STREAK_LEVEL`].
    pub fn get_streak_level(self) -> u8 {
        self.streak.min(Self::MAX_STREAK_LEVEL.into()) as u8
    }

    /// Returns the points for the latest egg of the streak.
    pub fn get_point_value(self) -> u64 {
        100 * u64::from(self.get_streak_level())
    }
}

/// A score threshold that the run has reached. They are about ten seconds apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Milestone {
    /// The tick on which the score reached `points`.
    pub tick: u64,
    /// The threshold, which the score on that tick may exceed.
    pub points: u64,
}

/// The complete result of one tick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TickReport {
    /// The positions and collisions that were scored.
    pub collision_result: CollisionResult,
    /// The score including this tick.
    pub score: Score,
    /// A platform-independent hash of this tick's state and the previous tick's digest.
    pub digest: u64,
}

/// Accumulates the score and the digest. Each round needs a new tracker.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScoreTracker {
    score: Score,
    digest: u64,
}

impl ScoreTracker {
    /// Scores `collision_result` against the stored `high_scores`. Call it once for each tick, in
    /// order. Returns the report, and the cue for a hit, record, milestone or egg, in that
    /// priority.
    pub fn score_tick(
        &mut self,
        mut collision_result: CollisionResult,
        high_scores: HighScores,
    ) -> (TickReport, Option<Cue>) {
        if let Some(checkpoint) = collision_result.checkpoint.take() {
            self.clone_from(&checkpoint.score_tracker);
        }
        let tick_context = collision_result.tick_context;
        let stored_speed = tick_context.ranking.get_stored_speed();
        let stored_high_score =
            high_scores.get_score(tick_context.mode, stored_speed.unwrap_or(GameSpeed::Normal));
        // The tick of a hit adds no points.
        let cue = match collision_result.hit {
            Some(_) => Some(Cue::Hit),
            None => {
                let egg_cue = self.update_egg_stats(&collision_result);
                self.add_distance_points(tick_context, stored_high_score).or(egg_cue)
            }
        };
        self.score.high_score = match stored_speed {
            Some(_) => stored_high_score.max(self.score.points),
            None => stored_high_score,
        };
        self.digest = self.compute_next_digest(&collision_result);
        (TickReport { collision_result, score: self.score, digest: self.digest }, cue)
    }

    fn update_egg_stats(&mut self, result: &CollisionResult) -> Option<Cue> {
        let (eggs, tick_context) = (&mut self.score.eggs, result.tick_context);
        let mut passed = result
            .obstacles
            .iter()
            .filter(|obstacle| (-tick_context.speed..0).contains(&obstacle.x));
        let is_streak_broken = passed
            .any(|obstacle| obstacle.lane.get_config().contact_effect == ContactEffect::Collect)
            && std::mem::take(&mut eggs.streak) > 0;
        if result.collected_egg.is_none() {
            return is_streak_broken.then_some(Cue::StreakBroken);
        }
        *eggs = EggStats {
            collected_count: eggs.collected_count + 1,
            streak: eggs.streak + 1,
            last_tick: tick_context.tick,
        };
        self.score.points += eggs.get_point_value();
        Some(Cue::Egg(eggs.get_streak_level()))
    }

    fn add_distance_points(
        &mut self,
        tick_context: TickContext,
        stored_high_score: u64,
    ) -> Option<Cue> {
        let TickContext { mode, tick, ranking, .. } = tick_context;
        let speed = tick_context.speed as u64;
        let score = &mut self.score;
        score.points += match mode {
            Mode::Journey | Mode::Easy | Mode::Hard if tick % 10 == 0 => 10 * speed,
            Mode::Classic if tick > 1 && tick % 25 == 1 => 10,
            _ => return None,
        };

        let is_high_score = stored_high_score > 0 && score.points > stored_high_score;
        if is_high_score && ranking.get_stored_speed().is_some() && score.record_tick.is_none() {
            score.record_tick = Some(tick);
            return Some(Cue::Record);
        }
        // Milestones are round numbers, about ten seconds apart at the current speed.
        let milestone_interval = if mode == Mode::Classic { 200 } else { 1_000 * speed };
        let points = score.milestone.map_or(0, |milestone| milestone.points) + milestone_interval;
        // Journey marks progress with eggs and biomes instead.
        (mode != Mode::Journey && score.points >= points).then(|| {
            score.milestone = Some(Milestone { tick, points });
            Cue::Milestone
        })
    }

    /// Excludes the round ID and the high score, which the seed and the input do not determine.
    fn compute_next_digest(&self, result: &CollisionResult) -> u64 {
        let CollisionResult { tick_context, dinosaur, obstacles, hit, .. } = result;
        // Unlike the standard hasher, this one gives the same hash on every platform.
        let mut hasher = StableSipHasher128::new();
        (
            self.digest,
            tick_context.tick,
            tick_context.speed,
            dinosaur,
            obstacles,
            hit,
            self.score.points,
        )
            .hash(&mut hasher);
        Hasher::finish(&hasher)
    }
}
