//! The inputs and outputs of the [`Ui`](super::Ui).

use std::sync::Arc;
use std::time::Instant;

use rules::{Biome, Cue, KeyChange, Point, Replay, RoundSpec};

use crate::messages::{AudioState, Input, LabCommand, LabSolved, TimerInterval};
use crate::model::{
    ErrorNotice, GhostSummary, RoundOutcome, ScoreSummary, Screen, Settings, SoundDevice,
};
use crate::state::RoundRequest;

/// An input to [`Ui::handle_event`](super::Ui::handle_event).
#[derive(Clone, Debug, PartialEq)]
pub enum UiEvent {
    /// From the window or a gamepad.
    Input(Input),
    /// The pointer's new position, in page pixels.
    PointerMoved(Point),
    /// The deadline from [`Ui::get_next_deadline`](super::Ui::get_next_deadline) has passed.
    TimeElapsed,
    /// A round has started, or its ranking has changed.
    RoundUpdated(RoundSpec),
    /// The round has crossed a biome boundary.
    BiomeEntered(Biome),
    /// Storage has loaded a ghost for the current round.
    GhostLoaded(GhostSummary),
    /// The round's last tick has finished.
    RoundOver(RoundOutcome),
    /// The review of the crash that ended the round has arrived.
    CrashReviewed(Arc<Replay>),
    /// The result of an attempt to read the score files.
    ScoresUpdated(ScoreSummary),
    /// An error to display. It replaces the previous one.
    Notice(ErrorNotice),
    /// The status of the audio output device has changed.
    SoundDevice(SoundDevice),
    /// The player has reproduced a lab's failure. Ignored if the lab is already solved.
    LabSolved(LabSolved),
}

/// An action that the caller of [`Ui::handle_event`](super::Ui::handle_event) must perform.
#[derive(Clone, Debug, PartialEq)]
pub enum UiEffect {
    /// Start a round, and respond with [`UiEvent::RoundUpdated`].
    StartRound(RoundRequest),
    /// Finish the current round, if it is still in progress.
    LeaveRound,
    /// Queue a key change for the next tick. Holds the time of the event that caused it.
    SendKey(KeyChange, Instant),
    /// Run one tick of the paused round.
    Step,
    /// Start or stop the timer events that drive ticks.
    SetTimerInterval(TimerInterval),
    /// Send the new state to the audio thread.
    SetAudioState(AudioState),
    /// Play a sound effect.
    PlayCue(Cue),
    /// Write the settings file.
    SaveSettings(Settings),
    /// Append to the file of solved labs.
    SaveSolvedLab(LabSolved),
    /// Read the score file, and respond with [`UiEvent::ScoresUpdated`].
    RequestLeaderboard,
    /// Make the window enter or exit full screen mode.
    ToggleFullScreen,
    /// Send the command to the lab thread.
    SendLabCommand(LabCommand),
    /// Send the snapshot to the render and window threads.
    ShowScreen(Box<Screen>),
    /// Shut down the program.
    Quit,
}
