//! The director's state machine: the current round, when its ticks start, and the user interface.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use rules::{Action, Assistance, KeyChange, Round, RoundStatus, TickReport};

use super::ui::{Ui, UiEffect, UiEvent};
use super::{
    Effect, RoundManager, RoundRequest, StartupConfig, StateEvent, TickMode, TickScheduler,
};
use crate::messages::{FaultInjectionStatus, GhostRequest, GhostResponse, Input, Timestamped};
use crate::model::GhostSummary;

pub(crate) struct GameState {
    ui: Ui,
    round_manager: RoundManager,
    tick_scheduler: TickScheduler,
    fault_status: FaultInjectionStatus,
    last_input_time: Option<Instant>,
    /// Returns the local date as a number, such as 20271019.
    get_date: fn() -> u64,
    /// Not yet applied, oldest first.
    ui_effects: VecDeque<UiEffect>,
    /// Not yet returned. They are kept here so that a panic cannot lose a finished run.
    effects: Vec<Effect>,
}

impl GameState {
    /// `get_date` returns the daily course's seed. The first `handle_event` returns the startup
    /// effects too.
    pub(crate) fn new(
        config: StartupConfig,
        round_manager: RoundManager,
        tick_mode: TickMode,
        get_date: fn() -> u64,
    ) -> Self {
        let (ui, ui_effects) = Ui::from_config(config);
        Self {
            ui,
            round_manager,
            tick_scheduler: TickScheduler::new(tick_mode),
            fault_status: FaultInjectionStatus::Inactive,
            last_input_time: None,
            get_date,
            ui_effects: ui_effects.into(),
            effects: Vec::new(),
        }
    }

    /// Applies `event` at time `now`, starts a tick if one is due, and returns the effects to
    /// apply, in order.
    pub(crate) fn handle_event(&mut self, event: StateEvent, now: Instant) -> Vec<Effect> {
        // The first round must exist before any event can apply to it.
        self.apply_ui_effects(now);
        match event {
            StateEvent::Timer(timer_event) => self.tick_scheduler.handle_timer_event(timer_event),
            StateEvent::Report(report) => self.finish_tick(report, now),
            StateEvent::Input(Timestamped(input, time)) => {
                self.last_input_time = Some(time);
                self.notify_ui(UiEvent::Input(input), time)
            }
            // Messages on different channels are unordered. A move that is older than the last
            // input is stale, and must not change the focus on a page that this input opened.
            StateEvent::Pointer(Timestamped(_, time)) if Some(time) < self.last_input_time => {}
            StateEvent::Pointer(Timestamped(point, time)) => {
                self.notify_ui(UiEvent::PointerMoved(point), time)
            }
            StateEvent::FaultStatus(status) => {
                self.fault_status = status;
                // Even for `Inactive`, which may have evicted an `Active` from the channel.
                self.mark_round_unranked(now);
            }
            StateEvent::Scores(summary) => self.notify_ui(UiEvent::ScoresUpdated(summary), now),
            StateEvent::Review(review) => {
                if let Some(replay) = self.round_manager.accept_review(*review) {
                    self.notify_ui(UiEvent::CrashReviewed(Arc::new(replay)), now)
                }
            }
            StateEvent::Ghost(response) => self.attach_ghost(response, now),
            StateEvent::ErrorNotice(notice) => self.notify_ui(UiEvent::Notice(notice), now),
            StateEvent::SoundDevice(device) => self.notify_ui(UiEvent::SoundDevice(device), now),
            StateEvent::LabSolved(lab) => self.notify_ui(UiEvent::LabSolved(lab), now),
            StateEvent::Timeout => self.notify_ui(UiEvent::TimeElapsed, now),
            StateEvent::Suspended if self.ui.is_round_live() && self.is_clock_driven() => {
                self.notify_ui(UiEvent::Input(Input::Interrupted), now)
            }
            StateEvent::Suspended => {}
        }
        self.apply_ui_effects(now);
        self.start_tick_if_due(now);
        std::mem::take(&mut self.effects)
    }

    /// Returns when [`StateEvent::Timeout`] is due, unless another event comes first.
    pub(crate) fn get_next_deadline(&self) -> Option<Instant> {
        self.ui.get_next_deadline()
    }

    /// Ends the round, and returns the effects that save it and the settings. None of them blocks.
    pub(crate) fn shut_down(&mut self) -> Vec<Effect> {
        self.effects.retain(|effect| matches!(effect, Effect::SaveRun(..)));
        self.finish_round();
        self.effects.push(Effect::SaveSettings(self.ui.get_settings()));
        std::mem::take(&mut self.effects)
    }

    fn is_clock_driven(&self) -> bool {
        self.tick_scheduler.tick_mode == TickMode::Clock
    }

    fn start_tick_if_due(&mut self, now: Instant) {
        if let Some(round) = &mut self.round_manager.current
            && let Some(timer_event) = self.tick_scheduler.start_tick(now)
        {
            let tick = round.create_next_tick();
            self.effects.push(Effect::StartTick(tick, timer_event, round.ghost.clone()));
        }
    }

    fn finish_tick(&mut self, report: TickReport, now: Instant) {
        self.effects.extend(self.tick_scheduler.finish_tick().map(Effect::Redraw));
        let (outcome, is_hit) = ((&report).into(), report.collision_result.hit.is_some());
        let entered_biome = report.collision_result.tick_context.get_entered_biome();
        match self.round_manager.handle_report(report) {
            Some(RoundStatus::Finished) => {
                let crashed_round = self.round_manager.current.as_ref().filter(|_| is_hit);
                self.effects.extend(
                    crashed_round.and_then(Round::create_recording).map(Effect::ReviewCrash),
                );
                self.finish_round();
                self.notify_ui(UiEvent::RoundOver(outcome), now);
            }
            Some(RoundStatus::Running) if let Some(biome) = entered_biome => {
                self.notify_ui(UiEvent::BiomeEntered(biome), now)
            }
            _ => {}
        }
    }

    fn get_assistance(&self) -> Assistance {
        Assistance {
            is_slow_mode: self.ui.get_settings().slow_mode,
            has_injected_fault: self.fault_status == FaultInjectionStatus::Active,
        }
    }

    fn start_round(&mut self, request: RoundRequest, now: Instant) {
        let Some(spec) =
            self.round_manager.start_round(request, self.get_assistance(), self.get_date)
        else {
            return;
        };
        if !spec.is_practice() {
            self.effects.push(Effect::RequestGhost(GhostRequest(spec.id, spec.get_course())));
        }
        if spec.rewind_tick.is_some() {
            // The actors send views only on a tick, and the countdown must show the scene.
            self.tick_scheduler.request_single_step(now);
        }
        self.notify_ui(UiEvent::RoundUpdated(spec), now);
    }

    fn finish_round(&mut self) {
        if let Some((round, last_report)) = self.round_manager.finish_round() {
            self.effects.push(Effect::SaveRun(Box::new(round), last_report));
        }
    }

    /// A round does not wait for the disk, so its ghost arrives after it has started, or ended.
    fn attach_ghost(&mut self, GhostResponse(id, ghost): GhostResponse, now: Instant) {
        if let Some(round) = self.round_manager.current.as_mut().filter(|round| round.spec.id == id)
        {
            let summary =
                GhostSummary { points: ghost.points, tick_count: ghost.samples.len() as u64 };
            round.ghost = Some(ghost);
            self.notify_ui(UiEvent::GhostLoaded(summary), now);
        }
    }

    fn mark_round_unranked(&mut self, now: Instant) {
        let Some(round) = &mut self.round_manager.current else { return };
        round.update_assistance(|assistance| assistance.has_injected_fault = true);
        let event = UiEvent::RoundUpdated(round.spec);
        self.notify_ui(event, now);
    }

    fn notify_ui(&mut self, event: UiEvent, now: Instant) {
        self.ui_effects.extend(self.ui.handle_event(event, now));
    }

    /// Applies each effect of the UI that concerns the round, and passes the others on.
    fn apply_ui_effects(&mut self, now: Instant) {
        while let Some(effect) = self.ui_effects.pop_front() {
            match effect {
                UiEffect::StartRound(request) => self.start_round(request, now),
                UiEffect::LeaveRound => self.finish_round(),
                UiEffect::SendKey(change, press_time) => {
                    if let Some(round) = &mut self.round_manager.current {
                        round.queue_key_change(change);
                    }
                    // Releasing jump has no immediate visible effect, so it needs no early tick.
                    if change != KeyChange::Release(Action::Jump) {
                        self.tick_scheduler.record_key_press(press_time);
                    }
                }
                UiEffect::Step => {
                    self.tick_scheduler.request_single_step(now);
                    self.mark_round_unranked(now);
                }
                UiEffect::SetTimerInterval(interval) => {
                    self.tick_scheduler.set_timer_interval(interval);
                    if self.is_clock_driven() {
                        self.effects.push(Effect::SetTimerInterval(interval));
                    }
                }
                UiEffect::PlayCue(cue) => {
                    self.effects.push(Effect::PlayCue(self.ui.get_audio_state().round, cue))
                }
                UiEffect::ShowScreen(screen) => self.effects.push(Effect::ShowScreen(screen)),
                UiEffect::SetAudioState(state) => self.effects.push(Effect::SetAudioState(state)),
                UiEffect::SaveSettings(settings) => {
                    self.effects.push(Effect::SaveSettings(settings))
                }
                UiEffect::SaveSolvedLab(lab) => self.effects.push(Effect::SaveSolvedLab(lab)),
                UiEffect::RequestLeaderboard => self.effects.push(Effect::RequestLeaderboard),
                UiEffect::ToggleFullScreen => self.effects.push(Effect::ToggleFullScreen),
                UiEffect::SendLabCommand(command) => {
                    self.effects.push(Effect::SendLabCommand(command))
                }
                UiEffect::Quit => self.effects.push(Effect::Quit),
            }
        }
    }
}
