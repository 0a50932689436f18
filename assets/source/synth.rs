//! A small synthesiser. Waves are sums of sines that stop below 10 kHz, so they cannot alias.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use std::{
    f64::consts::{PI, TAU},
    path::Path,
};

pub(crate) const SAMPLE_RATE: f64 = 44_100.0;
const MAX_FREQUENCY_HZ: f64 = 10_000.0;

#[derive(Clone, Copy)]
pub(crate) enum Waveform {
    Sine,
    Triangle,
    /// The share of each cycle spent high: 0.5 is hollow, and less is more nasal.
    Pulse(f64),
}

impl Waveform {
    fn compute_sample(self, phase: f64, hz: f64) -> f64 {
        let harmonic = |n: u32| {
            let k = f64::from(n);
            let strength = match self {
                Waveform::Sine if n == 1 => 1.0,
                Waveform::Triangle if n % 2 == 1 => 1.0 / (k * k),
                Waveform::Pulse(duty) => (PI * k * duty).sin() / k,
                _ => return 0.0,
            };
            // Fading the top harmonics takes the edge off, and lets them come and go in a slide.
            strength * (1.0 - k * hz / MAX_FREQUENCY_HZ) * (k * phase).cos()
        };
        (1..=(MAX_FREQUENCY_HZ / hz).min(32.0) as u32).map(harmonic).sum()
    }
}

/// The frequency of a note such as `A4` or `F#5`.
pub(crate) fn parse_pitch(name: &str) -> f64 {
    const NAMES: [&str; 12] = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"];
    let (letter, octave) = name.split_at(name.len() - 1);
    let step = NAMES.iter().position(|&n| n == letter).expect("a note's letter");
    let octave: f64 = octave.parse().expect("a note's octave");
    440.0 * (octave - 4.0 + (step as f64 - 9.0) / 12.0).exp2()
}

pub(crate) fn count_samples(seconds: f64) -> usize {
    (seconds * SAMPLE_RATE).round() as usize
}

/// Short ramps at both ends prevent clicks. `decay` is the rate of fading, per second.
fn compute_envelope(t: f64, seconds: f64, decay: f64) -> f64 {
    let release = ((seconds - t) / (seconds * 0.3).min(0.04)).min(1.0);
    (t / 0.002).min(1.0) * (-decay * t).exp() * release
}

pub(crate) struct AudioClip(Vec<f64>);

impl AudioClip {
    pub(crate) fn create_silence(seconds: f64) -> Self {
        Self(vec![0.0; count_samples(seconds)])
    }

    fn with_envelope(seconds: f64, decay: f64, mut source: impl FnMut(f64) -> f64) -> Self {
        let times = (0..count_samples(seconds)).map(|i| i as f64 / SAMPLE_RATE);
        Self(times.map(|t| source(t) * compute_envelope(t, seconds, decay)).collect())
    }

    /// A tone whose frequency at each time is given by `hz_at`.
    pub(crate) fn create_tone(
        wave: Waveform,
        seconds: f64,
        decay: f64,
        hz_at: impl Fn(f64) -> f64,
    ) -> Self {
        let mut phase = 0.0;
        Self::with_envelope(seconds, decay, |t| {
            let hz = hz_at(t);
            phase += TAU * hz / SAMPLE_RATE;
            wave.compute_sample(phase, hz)
        })
    }

    /// A steady note. Vibrato creeps in, so only long notes waver.
    pub(crate) fn create_note(wave: Waveform, seconds: f64, decay: f64, hz: f64) -> Self {
        Self::create_tone(wave, seconds, decay, |t| {
            hz * (1.0 + (t - 0.15).clamp(0.0, 0.2) * 0.03 * (TAU * 5.5 * t).sin())
        })
    }

    pub(crate) fn create_sweep(
        wave: Waveform,
        seconds: f64,
        decay: f64,
        from: f64,
        to: f64,
    ) -> Self {
        Self::create_tone(wave, seconds, decay, |t| from * (to / from).powf(t / seconds))
    }

    /// Noise that is strongest near `hz`: two low-pass filters, one taken from the other.
    pub(crate) fn create_noise(seconds: f64, decay: f64, hz: f64) -> Self {
        let mut random = Pcg32::seed_from_u64(1);
        let follow = 1.0 - (-TAU * hz / SAMPLE_RATE).exp();
        let (mut fast, mut slow) = (0.0, 0.0);
        Self::with_envelope(seconds, decay, |_| {
            fast += follow * (random.random_range(-1.0..1.0) - fast);
            slow += follow * 0.5 * (fast - slow);
            (fast - slow) / follow.sqrt()
        })
    }

    /// Mixes `other` in. What runs past the end wraps to the start, so a loop has no seam.
    pub(crate) fn mix_clip(&mut self, at: f64, gain: f64, other: &AudioClip) {
        let (start, length) = (count_samples(at), self.0.len());
        for (i, sample) in other.0.iter().enumerate() {
            self.0[(start + i) % length] += gain * sample;
        }
    }

    /// Rounds off the peaks, so that the sound is fuller at the same peak level.
    pub(crate) fn apply_soft_clipping(self) -> Self {
        Self(self.0.iter().map(|s| s.tanh()).collect())
    }

    /// Removes any offset and sets the peak. The correction follows an arch, so the ends stay put.
    pub(crate) fn normalize_peak(mut self, peak: f64) -> Self {
        let length = self.0.len() as f64;
        let mean = self.0.iter().sum::<f64>() / length;
        for (i, sample) in self.0.iter_mut().enumerate() {
            *sample -= mean * (1.0 - (TAU * i as f64 / length).cos());
        }
        let loudest = self.0.iter().fold(0.0, |most, s| s.abs().max(most));
        Self(self.0.iter().map(|s| s * peak / loudest).collect())
    }

    /// Each sample that is written is the mean of `merged` of them.
    pub(crate) fn save_wav(&self, path: &Path, merged: usize) -> hound::Result<()> {
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: SAMPLE_RATE as u32 / merged as u32,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut writer = hound::WavWriter::create(path, spec)?;
        for sample in self.0.chunks(merged).map(|chunk| chunk.iter().sum::<f64>() / merged as f64) {
            writer.write_sample((sample * f64::from(i16::MAX)).round() as i16)?;
        }
        writer.finalize()
    }
}
