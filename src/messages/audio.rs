//! Messages to the audio thread.

use rules::{Biome, Cue, RoundId};

use crate::model::Settings;

/// The state that the audio output should reflect. Each message replaces the previous one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AudioState {
    /// The effective settings: `muted` includes the `--mute` override.
    pub settings: Settings,
    pub music_state: MusicState,
    /// Selects the music.
    pub biome: Biome,
    /// The current round. Between two rounds, it is the next one.
    pub round: RoundId,
}

impl AudioState {
    /// Returns whether to play `cue`. Its `round` may be stale if the sender was stalled.
    pub fn is_cue_enabled(self, round: RoundId, cue: Cue) -> bool {
        let is_warning = matches!(cue, Cue::WarnJump | Cue::WarnHop | Cue::WarnDuck);
        self.music_state != MusicState::Suspended
            && round >= self.round
            && (self.settings.warning_tones || !is_warning)
    }
}

/// Which sounds may play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MusicState {
    /// Music and effects.
    Playing,
    /// Effects only.
    Paused,
    /// Neither, because the window has lost focus.
    Suspended,
}

/// From cpal's error callback: the audio stream has failed.
pub struct DeviceFailed;
