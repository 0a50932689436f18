//! The inputs and outputs of [`GameState`](super::GameState).

use std::sync::Arc;

use rules::{CrashReview, Cue, Ghost, Point, Recording, Round, RoundId, Tick, TickReport};

use crate::messages::{
    AudioState, FaultInjectionStatus, GhostRequest, GhostResponse, Input, LabCommand, LabSolved,
    RedrawRequest, TimerEvent, TimerInterval, Timestamped,
};
use crate::model::{ErrorNotice, ScoreSummary, Screen, Settings, SoundDevice};

/// A variant for each of the director's channels, and two that the director detects itself.
pub(crate) enum StateEvent {
    Timer(TimerEvent),
    Report(TickReport),
    Input(Timestamped<Input>),
    Pointer(Timestamped<Point>),
    FaultStatus(FaultInjectionStatus),
    Scores(ScoreSummary),
    Ghost(GhostResponse),
    Review(Box<CrashReview>),
    ErrorNotice(ErrorNotice),
    SoundDevice(SoundDevice),
    LabSolved(LabSolved),
    /// The state's deadline has passed.
    Timeout,
    /// The machine has been suspended since the last event.
    Suspended,
}

/// An output of the state machine, which the director applies.
pub(crate) enum Effect {
    /// With the timer event that the tick belongs to, and the ghost that its round races.
    StartTick(Tick, TimerEvent, Option<Arc<Ghost>>),
    /// With the round's last report.
    SaveRun(Box<Round>, TickReport),
    ReviewCrash(Recording),
    SetTimerInterval(TimerInterval),
    Redraw(RedrawRequest),
    ShowScreen(Box<Screen>),
    SetAudioState(AudioState),
    PlayCue(RoundId, Cue),
    SaveSettings(Settings),
    SaveSolvedLab(LabSolved),
    RequestLeaderboard,
    RequestGhost(GhostRequest),
    ToggleFullScreen,
    SendLabCommand(LabCommand),
    Quit,
}
