//! The sequence of rounds: assigns their IDs and seeds, and finishes each exactly once.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rules::{
    Assistance, Biome, CourseOrigin, CourseRequest, CrashReview, Engine, InputAutomation, Mode,
    Replay, Round, RoundId, RoundSpec, RoundStatus, TickReport,
};

/// The round that the player requests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundRequest {
    /// A whole run of this mode.
    Play(Mode, CourseRequest),
    /// Journey, from the start of this biome.
    Practice(Biome, CourseRequest),
    /// The last round, from a few seconds before its crash.
    Rewind,
}

/// Owns the current round, and creates the next.
#[derive(Debug)]
pub struct RoundManager {
    /// `None` between rounds.
    pub current: Option<Round>,
    last_report: Option<TickReport>,
    last_id: RoundId,
    /// Of the last round, from when its review arrives until the next round starts.
    rewind_point: Option<Engine>,
    seed_rng: Pcg32,
    automation: InputAutomation,
}

impl RoundManager {
    /// `entropy` seeds the generator of random course seeds. `automation` applies to every round.
    pub fn new(entropy: u64, automation: InputAutomation) -> Self {
        let seed_rng = Pcg32::seed_from_u64(entropy);
        Self {
            current: None,
            last_report: None,
            last_id: RoundId::default(),
            rewind_point: None,
            seed_rng,
            automation,
        }
    }

    /// Starts a round with the next ID, and returns its specification. Finish the current one
    /// first. `get_date` returns the daily course's seed: the date as a number, such as 20271019.
    ///
    /// Returns `None` for a rewind until [`Self::accept_review`] has accepted the last round's
    /// review.
    pub fn start_round(
        &mut self,
        request: RoundRequest,
        assistance: Assistance,
        get_date: fn() -> u64,
    ) -> Option<RoundSpec> {
        let (id, automation) = (self.last_id.get_next_id(), self.automation.clone());
        let mut round = match (request, self.rewind_point.take()) {
            (RoundRequest::Rewind, engine) => engine?.into_rewound_round(id, automation),
            (RoundRequest::Play(mode, course), _) => {
                Round::new(self.create_spec(id, mode, course, get_date), automation)
            }
            (RoundRequest::Practice(biome, course), _) => {
                let spec = self.create_spec(id, Mode::Journey, course, get_date);
                Round::new(RoundSpec { practice_biome: Some(biome), ..spec }, automation)
            }
        };
        round.update_assistance(|current| *current = assistance);
        self.last_id = id;
        Some(self.current.insert(round).spec)
    }

    fn create_spec(
        &mut self,
        id: RoundId,
        mode: Mode,
        request: CourseRequest,
        get_date: fn() -> u64,
    ) -> RoundSpec {
        let (seed, origin) = match request {
            // Six digits at most, so that a code is easy to copy from the screen.
            CourseRequest::Random => {
                (self.seed_rng.random_range(1..1_000_000), CourseOrigin::Random)
            }
            CourseRequest::Seed(seed) => (seed, CourseOrigin::Chosen),
            CourseRequest::Today => (get_date(), CourseOrigin::Daily),
            CourseRequest::Daily(seed) => (seed, CourseOrigin::Daily),
        };
        RoundSpec { id, origin, ..RoundSpec::from_mode_and_seed(mode, seed) }
    }

    /// Keeps the rewind point of `review`, and returns its replay. Returns `None` if another round
    /// has started since its crash.
    pub fn accept_review(
        &mut self,
        CrashReview { replay, rewind_point }: CrashReview,
    ) -> Option<Replay> {
        (rewind_point.round.spec.id == self.last_id).then(|| {
            self.rewind_point = Some(rewind_point);
            replay
        })
    }

    /// Applies `report` to the current round. Returns `None` if the player left the report's round
    /// while its tick was in flight.
    pub fn handle_report(&mut self, report: TickReport) -> Option<RoundStatus> {
        let round = self
            .current
            .as_mut()
            .filter(|round| round.spec.id == report.collision_result.tick_context.round_id)?;
        Some(round.handle_report(self.last_report.insert(report)))
    }

    /// Takes the current round and its last report, so that it finishes exactly once. Returns
    /// `None` if there is no round, or if none of its ticks has finished.
    pub fn finish_round(&mut self) -> Option<(Round, TickReport)> {
        self.current.take().zip(self.last_report.take())
    }
}
