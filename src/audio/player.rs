//! The audio thread's state. It keeps the device open only while there is audio to play.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rules::{Cue, RoundId};
use runtime::log_warning;

use super::CallbackMetrics;
use super::device::{self, AudioOutput, FailureCallback};
use crate::messages::{AudioState, MusicState};
use crate::model::{SoundDevice, Volume};

const RETRY_DELAY: Duration = Duration::from_secs(2);

/// The time without audio after which the device is closed. An open stream prevents system sleep
/// even when silent, but reopening is slow, so this covers a typical gap between rounds.
const IDLE_TIMEOUT: Duration = Duration::from_secs(10);

pub(crate) struct AudioPlayer {
    audio_state: Option<AudioState>,
    output: Option<AudioOutput>,
    /// `None` until the first attempt to open the device.
    device_status: Option<SoundDevice>,
    next_retry_time: Instant,
    /// When audio was last playing or expected.
    last_active_time: Instant,
    callback_metrics: Arc<CallbackMetrics>,
    on_failure: FailureCallback,
}

impl AudioPlayer {
    /// Does not open the device. `on_failure` is called on cpal's thread after a fatal stream
    /// error, and must cause a call to `handle_device_failure`.
    pub(crate) fn new(
        callback_metrics: Arc<CallbackMetrics>,
        on_failure: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        let (device_status, next_retry_time, on_failure) =
            (None, Instant::now(), Arc::new(on_failure));
        Self {
            audio_state: None,
            output: None,
            device_status,
            next_retry_time,
            last_active_time: next_retry_time,
            callback_metrics,
            on_failure,
        }
    }

    /// Applies the gains and the music of `state`. Closes the device if `state` is muted.
    pub(crate) fn set_state(&mut self, state: AudioState) {
        // Even at music volume 0, a round's first jump must not wait for the device to open.
        if self.is_music_audible() || state.music_state == MusicState::Playing {
            self.last_active_time = Instant::now();
        }
        self.audio_state = Some(state);
        if state.settings.muted {
            // A silent stream would still wake the CPU 100 times a second.
            self.output = None;
        }
        self.update_mixer();
    }

    /// Opens or closes the device if that is due, and plays the enabled `cues`. Blocks while the
    /// device opens. Returns the device's status if it has changed.
    pub(crate) fn play_cues(&mut self, mut cues: Vec<(RoundId, Cue)>) -> Option<SoundDevice> {
        let (state, previous_status, now) = (self.audio_state?, self.device_status, Instant::now());
        let is_audible = !state.settings.muted && state.settings.effects.get_level() > 0;
        cues.retain(|&(round, cue)| is_audible && state.is_cue_enabled(round, cue));
        if self.is_music_audible() || !cues.is_empty() {
            self.last_active_time = now;
        }
        if self.compute_next_open_time().is_some_and(|open_time| open_time <= now) {
            self.open_device();
        }
        self.output.take_if(|_| now >= self.last_active_time + IDLE_TIMEOUT);
        if let Some(output) = &mut self.output {
            cues.into_iter().for_each(|(_, cue)| output.mixer_handle.play_cue(cue));
        }
        self.device_status.filter(|_| self.device_status != previous_status)
    }

    /// Returns when to call `play_cues` even without a cue, or `None` if no timeout is pending.
    pub(crate) fn compute_deadline(&self) -> Option<Instant> {
        let is_silent = self.output.is_some() && !self.is_music_audible();
        is_silent.then_some(self.last_active_time + IDLE_TIMEOUT).or(self.compute_next_open_time())
    }

    /// Returns when to open the device, or `None` if it is open or not needed. A missing device is
    /// retried only while the music state is `Playing`.
    fn compute_next_open_time(&self) -> Option<Instant> {
        let state =
            self.audio_state.filter(|state| self.output.is_none() && !state.settings.muted)?;
        let is_needed = self.is_music_audible() || self.last_active_time.elapsed() < IDLE_TIMEOUT;
        let should_try = state.music_state == MusicState::Playing
            || self.device_status != Some(SoundDevice::Missing);
        (is_needed && should_try).then_some(self.next_retry_time)
    }

    /// Closes the device and delays the next attempt to open it. Closing immediately also stops
    /// ALSA from repeating the error in a busy loop.
    pub(crate) fn handle_device_failure(&mut self) {
        self.output = None;
        self.next_retry_time = Instant::now() + RETRY_DELAY / 4;
    }

    fn is_music_audible(&self) -> bool {
        self.audio_state.is_some_and(|AudioState { settings, music_state, .. }| {
            music_state == MusicState::Playing && !settings.muted && settings.music.get_level() > 0
        })
    }

    fn open_device(&mut self) {
        match device::open_default_output(&self.callback_metrics, &self.on_failure) {
            Ok(output) => {
                (self.output, self.device_status) = (Some(output), Some(SoundDevice::Present));
                self.update_mixer();
            }
            Err(error) => {
                if self.device_status != Some(SoundDevice::Missing) {
                    log_warning(format!("no sound device, so the game is silent ({error})"));
                }
                (self.device_status, self.next_retry_time) =
                    (Some(SoundDevice::Missing), Instant::now() + RETRY_DELAY);
            }
        }
    }

    fn update_mixer(&mut self) {
        // Squared, because perceived loudness is not linear in amplitude.
        let compute_gain =
            |volume: Volume| (volume.get_level() as f32 / f32::from(Volume::MAX_LEVEL)).powi(2);
        if let (Some(output), Some(AudioState { settings, music_state, biome, .. })) =
            (&mut self.output, self.audio_state)
        {
            let music_gain =
                if music_state == MusicState::Playing { compute_gain(settings.music) } else { 0.0 };
            output.mixer_handle.set_music(biome);
            output.mixer_handle.set_gains(music_gain, compute_gain(settings.effects));
        }
    }
}
