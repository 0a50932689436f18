//! The state of the user interface, and its event handler.

use std::sync::Arc;
use std::time::Instant;

use rules::{Cue, GameSpeed, Replay, RoundId};

use super::click_filter::ClickFilter;
use super::held_inputs::HeldInputs;
use super::key_repeat::KeyRepeat;
use super::volume_slider::VolumeDrag;
use super::{IdleState, UiEffect, UiEvent};
use crate::messages::{AudioState, Input, LabCommand, MusicState, TimerInterval};
use crate::model::{
    ErrorNotice, InputDevice, LeaderboardState, Page, RoundPhase, RoundSnapshot, ScoreSummary,
    Screen, Settings, SoundDevice,
};
use crate::state::{InitialPage, RoundRequest, StartupConfig};

/// The user interface's state machine. The caller supplies the time and applies the effects.
#[derive(Debug)]
pub struct Ui {
    pub(super) page: Page,
    pub(super) round: Option<RoundSnapshot>,
    pub(super) replay: Option<Arc<Replay>>,
    /// The oldest round that has not been exited. Cues from earlier rounds are discarded.
    pub(super) earliest_round_id: RoundId,
    pub(super) focus_index: usize,
    pub(super) settings: Settings,
    pub(super) scores: ScoreSummary,
    pub(super) notice: Option<ErrorNotice>,
    sound_device: SoundDevice,
    pub(super) config: StartupConfig,
    pub(super) held_inputs: HeldInputs,
    pub(super) key_repeat: Option<KeyRepeat>,
    pub(super) drag: Option<VolumeDrag>,
    pub(super) click_filter: ClickFilter,
    pub(super) active_device: InputDevice,
    pub(super) idle_state: IdleState,
    /// The effects of the event being handled.
    pub(super) effects: Vec<UiEffect>,
}

impl Ui {
    /// Returns the initial state, and the effects that initialize the other threads.
    pub fn from_config(config: StartupConfig) -> (Self, Vec<UiEffect>) {
        let mut ui = Self {
            page: Page::Menu,
            round: None,
            replay: None,
            earliest_round_id: RoundId::default(),
            focus_index: 0,
            settings: config.settings,
            scores: ScoreSummary::default(),
            notice: config.notice.clone(),
            sound_device: SoundDevice::Present,
            held_inputs: HeldInputs::default(),
            key_repeat: None,
            drag: None,
            click_filter: ClickFilter::default(),
            active_device: InputDevice::default(),
            idle_state: IdleState::Initial,
            effects: vec![UiEffect::RequestLeaderboard],
            config,
        };
        match ui.config.initial_page {
            InitialPage::Menu => {}
            InitialPage::Round(mode, request) => {
                ui.page = Page::Round;
                ui.request_round(RoundRequest::Play(mode, request));
            }
            InitialPage::Practice(biome, request) => {
                ui.page = Page::Round;
                ui.request_round(RoundRequest::Practice(biome, request));
            }
            InitialPage::Lab(lab) => ui.page = Page::Lab(lab),
        }
        let mut effects = std::mem::take(&mut ui.effects);
        effects.extend(ui.compute_output_effects());
        (ui, effects)
    }

    /// Applies `event` at time `now`, and returns the resulting effects in order. The timer
    /// interval, audio state, open lab and screen come last, each only if it changed.
    pub fn handle_event(&mut self, event: UiEvent, now: Instant) -> Vec<UiEffect> {
        let previous_outputs = self.compute_output_effects();
        self.idle_state.advance_time(now);
        self.advance_phase(now);
        self.apply_event(event, now);
        let mut effects = std::mem::take(&mut self.effects);
        // These effects are derived from the state, so no event handler can omit one.
        let changed = self
            .compute_output_effects()
            .into_iter()
            .zip(previous_outputs)
            .filter(|(new, old)| new != old);
        effects.extend(changed.map(|(new, _)| new));
        effects
    }

    fn apply_event(&mut self, event: UiEvent, now: Instant) {
        match event {
            UiEvent::Input(input) => self.handle_input(input, now),
            UiEvent::PointerMoved(point) => {
                self.set_active_device(InputDevice::Pointer, now);
                match self.drag {
                    Some(drag) => self.update_drag(drag, point),
                    None => self.focus_button_at(point),
                }
            }
            UiEvent::TimeElapsed => self.advance_key_repeat(now),
            UiEvent::RoundUpdated(spec) => self.update_round(spec, now),
            UiEvent::BiomeEntered(biome) => {
                self.round.iter_mut().for_each(|round| round.biome = biome)
            }
            UiEvent::GhostLoaded(ghost) => {
                self.round.iter_mut().for_each(|round| round.ghost = Some(ghost))
            }
            UiEvent::RoundOver(outcome) => {
                self.set_phase(RoundPhase::Crashed { crash_time: now, outcome })
            }
            UiEvent::CrashReviewed(replay) => self.replay = self.round.map(|_| replay),
            UiEvent::ScoresUpdated(summary) => self.scores = summary,
            UiEvent::Notice(notice) => self.notice = Some(notice),
            UiEvent::LabSolved(lab) if self.config.solved_labs.contains(&lab.0) => {}
            UiEvent::LabSolved(lab) => {
                self.config.solved_labs.push(lab.0);
                self.effects.extend([UiEffect::SaveSolvedLab(lab), UiEffect::PlayCue(Cue::Record)]);
            }
            UiEvent::SoundDevice(device) => self.sound_device = device,
        }
    }

    fn handle_input(&mut self, input: Input, now: Instant) {
        match input {
            Input::Press(source, mapping) => self.handle_press(source, mapping, now),
            Input::PressAt(source, point) => self.handle_pointer_press(source, point, now),
            Input::Release(source) => self.handle_release(source, now),
            Input::ReleaseAt(source, point) => {
                if let Some(drag) = self.drag.filter(|drag| drag.source == source) {
                    self.update_drag(drag, point);
                }
                self.handle_release(source, now);
            }
            Input::FocusButton(command) => _ = self.focus_button(command),
            Input::ActivateButton(command) if self.focus_button(command) => {
                self.execute_command(command, now)
            }
            Input::ActivateButton(_) => {}
            Input::SetVolume(setting, level) => self.change_setting(setting, Some(level)),
            Input::FocusLost => {
                self.idle_state = IdleState::Unfocused;
                self.click_filter.record_focus_lost();
                self.handle_interruption();
            }
            Input::FocusGained => {
                self.idle_state = IdleState::from_activity(now);
                self.click_filter.record_focus_gained(now);
                // The date may have changed during a suspend, in which storage's timer stands still.
                self.effects.push(UiEffect::RequestLeaderboard);
            }
            Input::Interrupted => self.handle_interruption(),
            // Resizing the window sends hundreds of these, so the placement is saved at shutdown.
            Input::PlacementChanged(placement) => self.settings.window = placement,
            Input::Step => self.step_round(now),
        }
    }

    fn compute_output_effects(&self) -> [UiEffect; 4] {
        let lab_command = match self.page {
            Page::Lab(lab) => LabCommand::Open(lab),
            _ => LabCommand::Close,
        };
        let show_screen = UiEffect::ShowScreen(Box::new(self.create_screen()));
        [
            UiEffect::SetTimerInterval(self.get_timer_interval()),
            UiEffect::SetAudioState(self.get_audio_state()),
            UiEffect::SendLabCommand(lab_command),
            show_screen,
        ]
    }

    /// Returns a snapshot of the current state, with the command line's overrides applied.
    pub fn create_screen(&self) -> Screen {
        Screen {
            page: self.page,
            round: self.round,
            replay: self.replay.clone(),
            buttons: self.compute_buttons(),
            focus_index: self.focus_index,
            settings: self.get_effective_settings(),
            language: self.get_language(),
            input_device: self.active_device,
            game_speed: self.get_game_speed(),
            leaderboard: self.get_leaderboard_state().clone(),
            progress: self.scores.progress,
            solved_labs: self.config.solved_labs.clone(),
            notice: self.notice.clone(),
            sound_device: self.sound_device,
        }
    }

    fn get_game_speed(&self) -> GameSpeed {
        match self.round {
            Some(round) => round.spec.ranking.get_stored_speed().unwrap_or(GameSpeed::Normal),
            None if self.settings.slow_mode => GameSpeed::Slow,
            None => GameSpeed::Normal,
        }
    }

    /// Returns the leaderboard of the speed whose scores are shown.
    pub(super) fn get_leaderboard_state(&self) -> &LeaderboardState {
        &self.scores.leaderboards[self.get_game_speed() as usize]
    }

    /// Returns the state that the audio thread should apply. Music plays in a running round, and in
    /// the menus until the idle timeout, but only while the window is focused.
    pub fn get_audio_state(&self) -> AudioState {
        let music_state = match (self.idle_state, self.get_phase()) {
            (IdleState::Unfocused, _) => MusicState::Suspended,
            (_, Some(RoundPhase::Running)) => MusicState::Playing,
            (IdleState::Idle, _) | (_, Some(_)) => MusicState::Paused,
            (_, None) => MusicState::Playing,
        };
        let biome = self.round.map(|round| round.biome).unwrap_or_default();
        AudioState {
            settings: self.get_effective_settings(),
            music_state,
            biome,
            round: self.earliest_round_id,
        }
    }

    /// Returns the round's tick period while it is running, and `Stopped` otherwise.
    pub fn get_timer_interval(&self) -> TimerInterval {
        let running_round = self.round.filter(|round| round.phase == RoundPhase::Running);
        running_round
            .map_or(TimerInterval::Stopped, |round| TimerInterval::Periodic(round.tick_period))
    }

    /// Returns when to send [`UiEvent::TimeElapsed`], or `None` if no timeout is pending.
    pub fn get_next_deadline(&self) -> Option<Instant> {
        let repeat_deadline = self.key_repeat.map(|repeat| repeat.deadline);
        [self.get_phase_deadline(), repeat_deadline, self.idle_state.get_deadline()]
            .into_iter()
            .flatten()
            .min()
    }
}
