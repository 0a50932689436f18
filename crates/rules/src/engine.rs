//! The single-threaded engine, built from the same structs that the actors own.

use super::{
    Checkpoint, CollisionDetector, HighScores, InputAutomation, PoseUpdate, Round, RoundId,
    RoundSpec, RoundStatus, Tick, TickReport,
};

/// Simulates one round on the calling thread, with no clock.
///
/// ```
/// use rules::{Engine, InputAutomation, Mode, RoundSpec};
///
/// let spec = RoundSpec::from_mode_and_seed(Mode::Easy, 42);
/// let run_round = || Engine::new(spec, InputAutomation::default()).run_to_end();
///
/// // With no input, the dinosaur hits the first obstacle.
/// let report = run_round();
/// assert!(report.collision_result.hit.is_some());
///
/// // The same seed and input give the same run.
/// assert_eq!(run_round().digest, report.digest);
/// ```
#[derive(Clone, Debug)]
pub struct Engine {
    /// Creates each tick, and receives each report.
    pub round: Round,
    /// The status after the latest tick. The engine does not refuse further ticks once this is
    /// `Finished`.
    pub status: RoundStatus,
    pub(super) state: Checkpoint,
    detector: CollisionDetector,
}

impl Engine {
    /// Creates the round that `spec` describes, before its first tick. `automation` supplies its
    /// input.
    pub fn new(spec: RoundSpec, automation: InputAutomation) -> Self {
        let round = Round::new(spec, automation);
        let state = round.checkpoint.as_deref().cloned().unwrap_or_default();
        Self { round, status: RoundStatus::Running, state, detector: CollisionDetector::default() }
    }

    /// Returns the practice round `id`, which goes on from the engine's latest tick with
    /// `automation`. Its first tick carries the engine's state, so new actors can run it.
    pub fn into_rewound_round(mut self, id: RoundId, automation: InputAutomation) -> Round {
        self.round.mark_rewound(id, self.state, automation);
        self.round
    }

    /// Creates the round's next tick, processes it and returns its report.
    pub fn advance_tick(&mut self) -> TickReport {
        let tick = self.round.create_next_tick();
        self.process_tick(&tick)
    }

    /// Runs one tick: moves the dinosaur and the lanes, detects collisions and updates the score.
    ///
    /// # Panics
    ///
    /// If `tick` is not the next tick in sequence.
    pub fn process_tick(&mut self, tick: &Tick) -> TickReport {
        let Checkpoint { dinosaur, lanes, score_tracker } = &mut self.state;
        let (pose, _cue) = dinosaur.advance_tick(tick);
        let update = PoseUpdate::Dinosaur(pose, tick.checkpoint.clone());
        let mut result = self.detector.add_pose_update(tick.tick_context, update);

        for lane_id in tick.tick_context.mode.iter_lanes() {
            let (obstacles, _cue) = lanes[lane_id.get_index()].advance_tick(lane_id, tick);
            result = self
                .detector
                .add_pose_update(tick.tick_context, PoseUpdate::Lane(lane_id, obstacles));
        }

        let result = result.expect("the last lane's pose must complete the tick");
        let (report, _cue) = score_tracker.score_tick(result, HighScores::default());
        self.status = self.round.handle_report(&report);
        report
    }

    /// Runs through `tick`, even past a hit. Does nothing if that tick has already run.
    pub fn advance_to(&mut self, tick: u64) {
        while self.round.get_tick() < tick {
            self.advance_tick();
        }
    }

    /// Runs until a hit or [`InputAutomation::last_tick`], and returns the last report. With a
    /// perfect autopilot and no `last_tick`, it may never return.
    pub fn run_to_end(&mut self) -> TickReport {
        loop {
            let report = self.advance_tick();
            if self.status == RoundStatus::Finished {
                return report;
            }
        }
    }
}
