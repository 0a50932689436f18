//! Owns the [`GameState`]. It receives an event, calls the state machine, and sends its effects.
//!
//! It does not wait for a tick to finish. It returns to its inbox while the tick is in flight,
//! so keys, pause and quit all work while a mover is stalled.

use std::time::{Instant, SystemTime};

use rules::{Cue, Recording, RoundId, Tick};
use runtime::{Address, Inbox, PendingList, ShutdownError, SuspendDetector};

use crate::messages::{
    AudioState, FinishedRun, GhostRequest, GhostTick, LabCommand, LabSolved, LeaderboardRequest,
    RedrawRequest, RunRecord, TimerEvent, TimerInterval, ToggleFullScreen, View,
};
use crate::model::{Screen, Settings};
use crate::state::{Effect, GameState, RoundManager, StartupConfig, StateEvent, TickMode};
use crate::storage::get_current_date;

pub(crate) struct Actor {
    pub inbox: Inbox<StateEvent>,
    pub to_clock: Address<TimerInterval>,
    pub to_dinosaur: Address<Tick>,
    /// Indexed by `LaneId::get_index`.
    pub to_lanes: Vec<Address<Tick>>,
    pub to_background: Address<Tick>,
    pub ticks_to_ghost: Address<GhostTick>,
    pub crashes_to_ghost: Address<Recording>,
    pub screens_to_render: Address<Box<Screen>>,
    pub redraws_to_render: Address<RedrawRequest>,
    pub timer_events_to_render: Address<View<TimerEvent>>,
    pub state_to_audio: Address<AudioState>,
    pub cues_to_audio: Address<(RoundId, Cue)>,
    pub runs_to_storage: Address<Box<FinishedRun>>,
    pub settings_to_storage: Address<Settings>,
    pub leaderboard_requests_to_storage: Address<LeaderboardRequest>,
    pub ghost_requests_to_storage: Address<GhostRequest>,
    pub solved_labs_to_storage: Address<LabSolved>,
    pub screens_to_window: Address<Box<Screen>>,
    pub toggles_to_window: Address<ToggleFullScreen>,
    pub to_lab: Address<LabCommand>,
}

/// The director's initial state.
pub struct DirectorConfig {
    /// The first page and the settings.
    pub startup_config: StartupConfig,
    /// Creates the rounds, with their seeds and input automation.
    pub round_manager: RoundManager,
    /// Whether the clock paces the ticks.
    pub tick_mode: TickMode,
    /// Each run's records are added here before it is sent, in case storage never saves them.
    pub unsaved_records: PendingList<RunRecord>,
}

/// A struct, so that its `Drop` runs however the loop ends.
struct Director {
    channels: Actor,
    state: GameState,
    unsaved_records: PendingList<RunRecord>,
}

impl Actor {
    /// Handles events until the player quits or shutdown is requested.
    pub(crate) fn run_loop(self, config: DirectorConfig) -> Result<(), ShutdownError> {
        let DirectorConfig { startup_config, round_manager, tick_mode, unsaved_records } = config;
        let state = GameState::new(startup_config, round_manager, tick_mode, get_current_date);
        let mut director = Director { channels: self, state, unsaved_records };
        let mut suspend_detector = SuspendDetector::from_now();
        // No message triggers the first turn, so the first receive times out at once.
        let mut deadline = Some(Instant::now());
        loop {
            let message = director.channels.inbox.recv_until(deadline)?;
            if suspend_detector.detect_suspend() {
                director.handle_event(StateEvent::Suspended)?;
            }
            director.handle_event(message.unwrap_or(StateEvent::Timeout))?;
            deadline = director.state.get_next_deadline();
        }
    }
}

impl Director {
    fn handle_event(&mut self, event: StateEvent) -> Result<(), ShutdownError> {
        let effects = self.state.handle_event(event, Instant::now());
        effects.into_iter().try_for_each(|effect| self.apply_effect(effect))
    }

    fn apply_effect(&self, effect: Effect) -> Result<(), ShutdownError> {
        let channels = &self.channels;
        match effect {
            Effect::StartTick(tick, timer_event, ghost) => {
                let tick_context = tick.tick_context;
                channels.timer_events_to_render.send(View { tick_context, state: timer_event })?;
                channels.to_dinosaur.send(tick.clone())?;
                for lane in tick_context.mode.iter_lanes() {
                    channels.to_lanes[lane.get_index()].send(tick.clone())?;
                }
                if let Some(ghost) = ghost {
                    channels.ticks_to_ghost.send(GhostTick { tick_context, ghost })?;
                }
                channels.to_background.send(tick)
            }
            Effect::SaveRun(round, last_report) => {
                let run = FinishedRun { round: *round, last_report, end_time: SystemTime::now() };
                for record in run.create_records() {
                    self.unsaved_records.add_entry(record);
                }
                channels.runs_to_storage.send(Box::new(run))
            }
            Effect::ReviewCrash(recording) => channels.crashes_to_ghost.send(recording),
            Effect::ShowScreen(screen) => {
                channels.screens_to_window.send(screen.clone())?;
                channels.screens_to_render.send(screen)
            }
            Effect::SetTimerInterval(interval) => channels.to_clock.send(interval),
            Effect::Redraw(request) => channels.redraws_to_render.send(request),
            Effect::SetAudioState(state) => channels.state_to_audio.send(state),
            Effect::PlayCue(round, cue) => channels.cues_to_audio.send((round, cue)),
            Effect::SaveSettings(settings) => channels.settings_to_storage.send(settings),
            Effect::SaveSolvedLab(lab) => channels.solved_labs_to_storage.send(lab),
            Effect::RequestLeaderboard => {
                channels.leaderboard_requests_to_storage.send(LeaderboardRequest)
            }
            Effect::RequestGhost(request) => channels.ghost_requests_to_storage.send(request),
            Effect::ToggleFullScreen => channels.toggles_to_window.send(ToggleFullScreen),
            Effect::SendLabCommand(command) => channels.to_lab.send(command),
            // When any thread exits, the runtime shuts the others down.
            Effect::Quit => Err(ShutdownError),
        }
    }
}

/// Sends the run and the settings to storage however the loop ends: quit, signal or panic.
impl Drop for Director {
    fn drop(&mut self) {
        for effect in self.state.shut_down() {
            let _ = self.apply_effect(effect);
        }
    }
}
