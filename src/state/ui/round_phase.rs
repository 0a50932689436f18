//! The phase transitions of a round: start, pause, countdown and crash.

use std::time::{Duration, Instant};

use rules::{CourseOrigin, CourseRequest, Cue, Ranking, RoundSpec};

use super::{Ui, UiEffect};
use crate::model::{Command, Page, RoundPhase, RoundSnapshot};
use crate::state::RoundRequest;

const COUNTDOWN_START: u8 = 3;
const COUNTDOWN_INTERVAL: Duration = Duration::from_millis(400);

/// Input is ignored for this long after a crash, so that a late press cannot skip the result.
const CRASH_INPUT_DELAY: Duration = Duration::from_millis(500);

impl Ui {
    /// Returns the round's phase, or `None` unless the page is `Page::Round`.
    pub(super) fn get_phase(&self) -> Option<RoundPhase> {
        self.round.filter(|_| self.page == Page::Round).map(|round| round.phase)
    }

    /// Whether the current page is a round that is running or counting down.
    pub fn is_round_live(&self) -> bool {
        self.get_phase().is_some_and(RoundPhase::is_live)
    }

    /// Returns when the countdown step or the crash input delay ends. `None` in the other phases.
    pub(super) fn get_phase_deadline(&self) -> Option<Instant> {
        match self.get_phase()? {
            RoundPhase::Countdown { deadline, .. } => Some(deadline),
            RoundPhase::Crashed { crash_time, .. } => Some(crash_time + CRASH_INPUT_DELAY),
            _ => None,
        }
    }

    /// Performs one timed transition if `now` has reached the phase's deadline.
    pub(super) fn advance_phase(&mut self, now: Instant) {
        if self.get_phase_deadline().is_none_or(|deadline| now < deadline) {
            return;
        }
        match self.get_phase() {
            Some(RoundPhase::Countdown { number, .. }) => self.set_countdown(number - 1, now),
            Some(RoundPhase::Crashed { crash_time, outcome }) => {
                self.set_phase(RoundPhase::Over { crash_time, outcome })
            }
            _ => {}
        }
    }

    /// Emits `StartRound`. The page changes when the resulting `RoundUpdated` event arrives.
    pub(super) fn request_round(&mut self, request: RoundRequest) {
        // Another process may have saved a high score since the score file was last read.
        self.effects.extend([UiEffect::StartRound(request), UiEffect::RequestLeaderboard]);
    }

    /// Requests another round of the same mode and practice biome. `command` is `SameCourse`,
    /// `NewCourse` or `Restart`, which repeats the course unless it was random.
    pub(super) fn restart_round(&mut self, command: Command) {
        let Some(RoundSnapshot { spec, .. }) = self.round else { return };
        let request = match (command, spec.origin) {
            (Command::NewCourse, _) | (Command::Restart, CourseOrigin::Random) => {
                CourseRequest::Random
            }
            (_, CourseOrigin::Daily) => CourseRequest::Daily(spec.seed),
            _ => CourseRequest::Seed(spec.seed),
        };
        self.request_round(match spec.practice_biome {
            Some(biome) => RoundRequest::Practice(biome, request),
            None => RoundRequest::Play(spec.mode, request),
        });
    }

    /// Updates the current round if `spec` has its ID, or else opens a new round: with a countdown
    /// if it was rewound.
    pub(super) fn update_round(&mut self, spec: RoundSpec, now: Instant) {
        match &mut self.round {
            Some(round) if round.spec.id == spec.id => round.spec = spec,
            _ => {
                let tick_period = Duration::from_millis(spec.mode.get_tick_ms());
                let tick_period =
                    if self.settings.slow_mode { tick_period * 3 / 2 } else { tick_period };
                self.round = Some(RoundSnapshot {
                    spec,
                    tick_period,
                    phase: RoundPhase::Running,
                    biome: spec.create_tick_context(spec.get_first_tick()).get_biome(),
                    ghost: None,
                });
                (self.page, self.focus_index, self.earliest_round_id) = (Page::Round, 0, spec.id);
                self.replay = None;
                self.held_inputs.reset_state();
                if spec.rewind_tick.is_some() {
                    self.resume_round(now);
                }
            }
        }
    }

    /// Discards the current round, if any, and invalidates its pending cues.
    pub(super) fn leave_round(&mut self) {
        if let Some(round) = self.round.take() {
            (self.earliest_round_id, self.replay) = (round.spec.id.get_next_id(), None);
            self.effects.push(UiEffect::LeaveRound);
        }
    }

    /// Releases all held inputs and pauses a live round, unless the autopilot controls it.
    pub(super) fn handle_interruption(&mut self) {
        self.held_inputs.release_all();
        (self.key_repeat, self.drag) = (None, None);
        if self.is_round_live() && !self.is_on_autopilot() {
            self.set_phase(RoundPhase::Paused);
        }
    }

    /// Starts the countdown at `now`.
    pub(super) fn resume_round(&mut self, now: Instant) {
        self.set_countdown(COUNTDOWN_START, now);
    }

    /// Requests a single tick with the currently held inputs. Does nothing unless paused.
    pub(super) fn step_round(&mut self, now: Instant) {
        if self.get_phase() == Some(RoundPhase::Paused) {
            self.send_key_changes(now);
            self.effects.push(UiEffect::Step);
        }
    }

    /// Sets the phase and focuses the first button. Does nothing if there is no round.
    pub(super) fn set_phase(&mut self, phase: RoundPhase) {
        if let Some(round) = &mut self.round {
            round.phase = phase;
            self.focus_index = 0;
        }
    }

    fn set_countdown(&mut self, number: u8, now: Instant) {
        if number == 0 {
            self.set_phase(RoundPhase::Running);
            self.send_key_changes(now);
        } else {
            self.set_phase(RoundPhase::Countdown { number, deadline: now + COUNTDOWN_INTERVAL });
            self.effects.push(UiEffect::PlayCue(Cue::Countdown));
        }
    }

    /// Emits `SendKey` for each unreported change, unless the autopilot controls the round.
    pub(super) fn send_key_changes(&mut self, now: Instant) {
        if !self.is_on_autopilot() {
            let changes = self.held_inputs.take_key_changes().into_iter();
            self.effects.extend(changes.map(|change| UiEffect::SendKey(change, now)));
        }
    }

    fn is_on_autopilot(&self) -> bool {
        self.round.is_some_and(|round| round.spec.ranking == Ranking::Autopilot)
    }
}
