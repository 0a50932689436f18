//! Owns the audio device. It has its own thread because opening a device can block for a second.

use std::sync::Arc;

use rules::{Cue, RoundId};
use runtime::{Address, Inbox, ShutdownError};

use crate::audio::{AudioPlayer, CallbackMetrics};
use crate::messages::{AudioState, DeviceFailed};
use crate::model::SoundDevice;

pub enum ToAudio {
    State(AudioState),
    Cue((RoundId, Cue)),
    DeviceFailed(DeviceFailed),
}

pub struct Actor {
    pub inbox: Inbox<ToAudio>,
    /// For cpal's error callback.
    pub to_self: Address<DeviceFailed>,
    pub to_director: Address<SoundDevice>,
}

impl Actor {
    /// Plays music and cues until shutdown. The audio callback writes its timings to `metrics`.
    pub fn run_loop(mut self, metrics: Arc<CallbackMetrics>) -> Result<(), ShutdownError> {
        let mut player = AudioPlayer::new(metrics, move || self.to_self.post_message(DeviceFailed));
        loop {
            let first_message = self.inbox.recv_until(player.compute_deadline())?;
            // Messages on different channels are unordered, so cues are played last: a pending
            // state may show that their round is over.
            let mut cues = Vec::new();
            for message in first_message.into_iter().chain(self.inbox.take_pending_messages()) {
                match message {
                    ToAudio::State(state) => player.set_state(state),
                    ToAudio::Cue(cue) => cues.push(cue),
                    ToAudio::DeviceFailed(DeviceFailed) => player.handle_device_failure(),
                }
            }
            if let Some(device) = player.play_cues(cues) {
                self.to_director.send(device)?;
            }
        }
    }
}
