//! Mixes the music and the sound effects, inside the device's callback.
//!
//! The callback has a hard deadline, so nothing in it allocates, frees or blocks. Even crossbeam's
//! `try_recv` can wait: it spins while a sender has claimed a slot and not yet filled it. Commands
//! therefore use rtrb's wait-free queue.

use std::mem::discriminant;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use cpal::{FromSample, Sample};
use rtrb::{Consumer, Producer, RingBuffer};
use rules::{Biome, Cue, EggStats};

use super::{Clip, Clips};

const COMMAND_QUEUE_CAPACITY: usize = 32;

/// The time for the music gain to ramp from 0 to 1. A step change would cause an audible click.
const FADE_SECONDS: f32 = 0.05;

/// The audio thread's handle to a [`Mixer`]: a command queue, and an atomic for each gain.
pub struct MixerHandle {
    commands: Producer<MixerCommand>,
    gains: Arc<Gains>,
}

enum MixerCommand {
    PlayCue(Cue),
    SetMusic(&'static Clip),
}

/// Two `f32`s, stored as their bits.
#[derive(Default)]
struct Gains {
    music: AtomicU32,
    effects: AtomicU32,
}

impl MixerHandle {
    /// Restarts the effect for `cue` in the next buffer. Never blocks: a full queue drops the cue.
    pub fn play_cue(&mut self, cue: Cue) {
        // A full queue means that the callback has stopped running, so the cue would play late.
        let _ = self.commands.push(MixerCommand::PlayCue(cue));
    }

    /// Switches to the music of `biome`, unless the queue is full. The clip is decoded on the
    /// calling thread, since the callback must not allocate.
    pub fn set_music(&mut self, biome: Biome) {
        let _ = self.commands.push(MixerCommand::SetMusic(Clips::get_music(biome)));
    }

    /// Sets the linear gains, each from 0 to 1. Music at gain 0 keeps its playback position.
    pub fn set_gains(&self, music_gain: f32, effects_gain: f32) {
        self.gains.music.store(music_gain.to_bits(), Relaxed);
        self.gains.effects.store(effects_gain.to_bits(), Relaxed);
    }
}

/// The state that the audio callback owns. A `MixerHandle` controls it from another thread.
pub struct Mixer {
    commands: Consumer<MixerCommand>,
    gains: Arc<Gains>,
    channel_count: usize,
    fade_step: f32,
    music_gain: f32,
    music_voice: Voice,
    /// Replaces the music, at the same playback position, once that has faded out.
    pending_music: Option<&'static Clip>,
    /// One voice for each effect, so playing a cue never allocates a voice or evicts another.
    effect_voices: [(Cue, Voice); Clips::EFFECT_COUNT],
}

struct Voice {
    clip: &'static Clip,
    /// A fractional index into the clip's samples.
    position: f64,
    /// Clip samples per device sample.
    resample_ratio: f64,
    /// Multiplies the frequency, and divides the duration.
    pitch_ratio: f64,
}

/// An egg's sound rises a semitone with each level of the streak, up to the pitch of its clip.
fn compute_pitch_ratio(cue: Cue) -> f64 {
    let Cue::Egg(level) = cue else { return 1.0 };
    (f64::from(EggStats::MAX_STREAK_LEVEL - level) / -12.0).exp2()
}

impl Voice {
    fn get_sample_count(&self) -> f64 {
        self.clip.samples.len() as f64
    }

    fn switch_clip(&mut self, clip: &'static Clip) {
        let scale = f64::from(clip.sample_rate) / f64::from(self.clip.sample_rate);
        *self = Self {
            clip,
            position: self.position * scale,
            resample_ratio: self.resample_ratio * scale,
            ..*self
        };
    }

    fn read_sample(&mut self) -> f32 {
        if self.position >= self.get_sample_count() {
            return 0.0;
        }
        let sample = self.clip.interpolate_sample(self.position);
        self.position += self.resample_ratio * self.pitch_ratio;
        sample
    }

    fn read_looped_sample(&mut self) -> f32 {
        if self.position >= self.get_sample_count() {
            self.position -= self.get_sample_count();
        }
        self.read_sample()
    }
}

impl Mixer {
    /// Creates a mixer for a device with `sample_rate`, in hertz, and `channel_count` channels.
    /// Both gains start at 0.
    pub fn new(sample_rate: u32, channel_count: usize) -> (Self, MixerHandle) {
        let create_voice = |clip: &'static Clip, position| Voice {
            clip,
            position,
            resample_ratio: f64::from(clip.sample_rate) / f64::from(sample_rate),
            pitch_ratio: 1.0,
        };
        let clips = Clips::get_instance();
        let (producer, commands) = RingBuffer::new(COMMAND_QUEUE_CAPACITY);
        let gains = Arc::<Gains>::default();
        let mixer = Self {
            commands,
            gains: gains.clone(),
            channel_count,
            fade_step: 1.0 / (FADE_SECONDS * sample_rate as f32),
            music_gain: 0.0,
            music_voice: create_voice(Clips::get_music(Biome::Desert), 0.0),
            pending_music: None,
            effect_voices: clips
                .effects
                .each_ref()
                .map(|(cue, clip)| (*cue, create_voice(clip, f64::INFINITY))),
        };
        (mixer, MixerHandle { commands: producer, gains })
    }

    /// Fills `buffer` with interleaved frames, with the same signal on left and right. Returns
    /// whether a jump cue started in it. Never blocks, allocates or frees.
    pub fn fill_buffer<T: Sample + FromSample<f32>>(&mut self, buffer: &mut [T]) -> bool {
        let mut has_jumped = false;
        while let Ok(command) = self.commands.pop() {
            match command {
                MixerCommand::PlayCue(cue) => {
                    has_jumped |= cue == Cue::Jump;
                    let mut voices = self.effect_voices.iter_mut();
                    if let Some((_, voice)) =
                        voices.find(|(other, _)| discriminant(other) == discriminant(&cue))
                    {
                        (voice.position, voice.pitch_ratio) = (0.0, compute_pitch_ratio(cue));
                    }
                }
                MixerCommand::SetMusic(clip) => {
                    self.pending_music =
                        (!std::ptr::eq(clip, self.music_voice.clip)).then_some(clip)
                }
            }
        }
        if let Some(clip) = self.pending_music.take_if(|_| self.music_gain == 0.0) {
            self.music_voice.switch_clip(clip);
        }
        let target_music_gain =
            self.pending_music.map_or(f32::from_bits(self.gains.music.load(Relaxed)), |_| 0.0);
        let effects_gain = f32::from_bits(self.gains.effects.load(Relaxed));
        for frame in buffer.chunks_mut(self.channel_count) {
            self.music_gain +=
                (target_music_gain - self.music_gain).clamp(-self.fade_step, self.fade_step);
            let music_sample =
                if self.music_gain > 0.0 { self.music_voice.read_looped_sample() } else { 0.0 };
            let effects_sample: f32 =
                self.effect_voices.iter_mut().map(|(_, voice)| voice.read_sample()).sum();
            let sample = music_sample * self.music_gain + effects_sample * effects_gain;
            // The remaining channels of a surround device are center, subwoofer and rear.
            let (front, surround) = frame.split_at_mut(frame.len().min(2));
            // The limit is below 1, since 1 is out of range for the 24-bit formats.
            front.fill(T::from_sample(sample.clamp(-0.999, 0.999)));
            surround.fill(T::EQUILIBRIUM);
        }
        has_jumped
    }
}
