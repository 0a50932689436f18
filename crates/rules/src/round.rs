//! The director's side of one round: it creates each tick and handles each report.

use std::sync::Arc;

use super::ranking::compute_ranking;
use super::{
    Assistance, Autopilot, Checkpoint, Course, Ghost, GhostSample, InputBuffer, InputScript,
    Journey, KeyChange, Keys, Mode, Observation, Obstacle, Recording, RoundId, RoundSpec, Tick,
    TickReport,
};

/// A run with more key changes, which is about five hours of Journey, has no [`Recording`].
const MAX_RECORDED_CHANGE_COUNT: usize = 1 << 16;

/// Input sources other than the player, and a tick limit. The default has neither.
#[derive(Clone, Debug, Default)]
pub struct InputAutomation {
    /// Key changes at fixed ticks, as given by `--keys`.
    pub script: InputScript,
    /// If set, it supplies input too, and the round is unranked.
    pub autopilot: Option<Autopilot>,
    /// If set, the round finishes after this tick even without a hit.
    pub last_tick: Option<u64>,
}

impl InputAutomation {
    /// Creates an automation with a perfect autopilot, no script and no tick limit.
    pub fn with_autopilot() -> Self {
        Self { autopilot: Some(Autopilot::create_perfect()), ..Self::default() }
    }
}

/// Whether a round continues after a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundStatus {
    /// Another tick follows.
    Running,
    /// The dinosaur was hit, or the tick limit was reached.
    Finished,
}

#[derive(Clone, Debug)]
enum CourseGenerator {
    Replica(Course),
    Journey(Journey),
}

/// A round's tick counter, course generator and input.
#[derive(Clone, Debug)]
pub struct Round {
    /// Only its `ranking` changes during the round.
    pub spec: RoundSpec,
    /// The ghost to race. The simulation never reads it, so it cannot affect the run.
    pub ghost: Option<Arc<Ghost>>,
    /// The recording for this run's ghost: one sample per tick, up to [`Ghost::MAX_TICK_COUNT`].
    pub samples: Vec<GhostSample>,
    tick: u64,
    generator: CourseGenerator,
    collected_egg: Option<Obstacle>,
    input_buffer: InputBuffer,
    automation: InputAutomation,
    assistance: Assistance,
    /// For the next tick to carry.
    pub(super) checkpoint: Option<Arc<Checkpoint>>,
    /// The input of every tick so far, and that of the last one.
    recorded_keys: InputScript,
    last_keys: Keys,
}

impl Round {
    /// Creates a round before its first tick, with no rewind. Replaces `spec.ranking` with the
    /// ranking that the rest of `spec` and `automation` imply.
    pub fn new(spec: RoundSpec, automation: InputAutomation) -> Self {
        let generator = match spec.mode {
            Mode::Journey => CourseGenerator::Journey(Journey::new(spec.seed)),
            mode => CourseGenerator::Replica(Course::new(mode, spec.seed)),
        };
        let (ghost, collected_egg, input_buffer, assistance) = Default::default();
        let (checkpoint, last_keys) = Default::default();
        // Reserved at once, so that no tick of a long run has to copy them.
        let samples = Vec::with_capacity(Ghost::MAX_TICK_COUNT);
        let recorded_keys = InputScript::with_capacity(MAX_RECORDED_CHANGE_COUNT + 4);
        let mut round = Self {
            spec: RoundSpec { rewind_tick: None, ..spec },
            ghost,
            samples,
            tick: 0,
            generator,
            collected_egg,
            input_buffer,
            automation: InputAutomation::default(),
            assistance,
            checkpoint,
            recorded_keys,
            last_keys,
        };
        round.skip_to_first_tick();
        round.replace_automation(automation);
        round
    }

    /// Moves the obstacles, with no dinosaur, through the ticks before a practice biome.
    fn skip_to_first_tick(&mut self) {
        let mut checkpoint = Checkpoint::default();
        while self.tick + 1 < self.spec.get_first_tick() {
            let tick = self.create_next_tick();
            for lane_id in self.spec.mode.iter_lanes() {
                checkpoint.lanes[lane_id.get_index()].advance_tick(lane_id, &tick);
            }
        }
        self.checkpoint = (self.tick > 0).then(|| Arc::new(checkpoint));
    }

    /// Makes this the round `id`, which goes on from `checkpoint` with `automation`.
    pub(super) fn mark_rewound(
        &mut self,
        id: RoundId,
        checkpoint: Checkpoint,
        automation: InputAutomation,
    ) {
        self.spec = RoundSpec { id, rewind_tick: Some(self.tick), ..self.spec };
        self.checkpoint = Some(Arc::new(checkpoint));
        self.replace_automation(automation);
    }

    /// Releases every key, except those that the script of `automation` holds by now.
    fn replace_automation(&mut self, automation: InputAutomation) {
        (self.automation, self.input_buffer) = (automation, InputBuffer::default());
        self.automation.script.apply_due_changes(self.tick, &mut self.input_buffer);
        self.input_buffer.take_keys();
        self.update_assistance(|_| {});
    }

    /// Returns the number of the latest tick that was created, or the one before the first.
    pub fn get_tick(&self) -> u64 {
        self.tick
    }

    /// Returns the run up to the latest tick, or `None` if it has over 65,536 key changes.
    pub fn create_recording(&self) -> Option<Recording> {
        let (spec, keys, last_tick) = (self.spec, self.recorded_keys.clone(), self.tick);
        (keys.count_changes() < MAX_RECORDED_CHANGE_COUNT).then_some(Recording {
            spec,
            keys,
            last_tick,
        })
    }

    /// Lets `update` change the round's assistance, and recomputes `spec.ranking` from the result.
    pub fn update_assistance(&mut self, update: impl FnOnce(&mut Assistance)) {
        update(&mut self.assistance);
        self.spec.ranking = compute_ranking(self.spec, &self.automation, self.assistance);
    }

    /// Queues a key change for the next tick.
    pub fn queue_key_change(&mut self, change: KeyChange) {
        self.input_buffer.apply_change(change);
    }

    /// Advances the tick counter, and returns that tick with its input and spawns. Pass its report
    /// to [`Self::handle_report`] before the next call.
    pub fn create_next_tick(&mut self) -> Tick {
        self.tick += 1;
        let tick = self.tick;
        self.automation.script.apply_due_changes(tick, &mut self.input_buffer);
        if let Some(autopilot) = &mut self.automation.autopilot {
            autopilot.press_keys(tick, &mut self.input_buffer);
        }
        let tick_context = self.spec.create_tick_context(tick);
        let spawns = match &mut self.generator {
            CourseGenerator::Replica(course) => course.generate_spawns(tick_context),
            CourseGenerator::Journey(journey) => journey.generate_spawns(tick_context),
        };
        let keys = self.input_buffer.take_keys();
        if self.recorded_keys.count_changes() < MAX_RECORDED_CHANGE_COUNT {
            self.recorded_keys.record_keys(
                tick,
                std::mem::replace(&mut self.last_keys, keys),
                keys,
            );
        }
        let (collected_egg, checkpoint) = (self.collected_egg, self.checkpoint.take());
        Tick { tick_context, keys, spawns, collected_egg, checkpoint }
    }

    /// Records the collected egg and the ghost sample of `report`, and passes its obstacles to the
    /// autopilot. Returns whether the round continues.
    pub fn handle_report(&mut self, report: &TickReport) -> RoundStatus {
        let result = &report.collision_result;
        self.collected_egg = result.collected_egg;
        if self.samples.len() < Ghost::MAX_TICK_COUNT {
            self.samples.push(result.dinosaur.into());
        }
        if let Some(autopilot) = &mut self.automation.autopilot {
            autopilot.observe_tick(Observation {
                tick_context: result.tick_context,
                obstacles: &result.obstacles,
            });
        }
        if result.hit.is_some() || self.automation.last_tick == Some(result.tick_context.tick) {
            RoundStatus::Finished
        } else {
            RoundStatus::Running
        }
    }
}
