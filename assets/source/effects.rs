//! Sound effects. The pitched ones are in the music's key, so they never clash with it.

use crate::synth::{AudioClip, Waveform, parse_pitch};

const SQUARE_WAVE: Waveform = Waveform::Pulse(0.5);

pub(crate) fn synthesize_jump() -> AudioClip {
    AudioClip::create_sweep(Waveform::Pulse(0.35), 0.15, 8.0, parse_pitch("D4"), parse_pitch("A5"))
        .normalize_peak(0.34)
}

pub(crate) fn synthesize_landing() -> AudioClip {
    let mut clip = AudioClip::create_sweep(Waveform::Triangle, 0.06, 35.0, 170.0, 70.0);
    clip.mix_clip(0.0, 0.7, &AudioClip::create_noise(0.05, 55.0, 900.0));
    clip.normalize_peak(0.18)
}

pub(crate) fn synthesize_hit() -> AudioClip {
    let mut clip = AudioClip::create_sweep(Waveform::Sine, 0.45, 4.5, 140.0, 36.0);
    clip.mix_clip(0.0, 1.6, &AudioClip::create_noise(0.3, 14.0, 1100.0));
    clip.mix_clip(0.0, 0.6, &AudioClip::create_sweep(SQUARE_WAVE, 0.42, 5.0, 392.0, 65.0));
    clip.apply_soft_clipping().normalize_peak(0.5)
}

pub(crate) fn synthesize_milestone() -> AudioClip {
    let mut clip = AudioClip::create_silence(0.35);
    for (start, name) in [(0.0, "A5"), (0.06, "D6"), (0.12, "F#6")] {
        clip.mix_clip(
            start,
            1.0,
            &AudioClip::create_note(Waveform::Triangle, 0.35 - start, 11.0, parse_pitch(name)),
        );
    }
    clip.normalize_peak(0.34)
}

pub(crate) fn synthesize_high_score() -> AudioClip {
    let mut clip = AudioClip::create_silence(0.8);
    for (start, seconds, high, low) in [
        (0.0, 0.09, "A5", "F#5"),
        (0.09, 0.09, "F#5", "D5"),
        (0.18, 0.09, "A5", "F#5"),
        (0.27, 0.12, "B5", "G5"),
        (0.39, 0.41, "D6", "F#5"),
    ] {
        clip.mix_clip(
            start,
            1.0,
            &AudioClip::create_note(Waveform::Pulse(0.3), seconds, 3.5, parse_pitch(high)),
        );
        clip.mix_clip(
            start,
            0.5,
            &AudioClip::create_note(SQUARE_WAVE, seconds, 3.5, parse_pitch(low)),
        );
    }
    clip.mix_clip(
        0.39,
        0.7,
        &AudioClip::create_note(Waveform::Triangle, 0.41, 3.0, parse_pitch("D3")),
    );
    clip.normalize_peak(0.46)
}

/// Two pips, over an octave above the tune's highest note.
pub(crate) fn synthesize_jump_warning() -> AudioClip {
    let mut clip = AudioClip::create_silence(0.12);
    for start in [0.0, 0.075] {
        clip.mix_clip(
            start,
            1.0,
            &AudioClip::create_note(Waveform::Triangle, 0.045, 4.0, parse_pitch("D7")),
        );
    }
    clip.normalize_peak(0.48)
}

/// One of those pips, lower.
pub(crate) fn synthesize_hop_warning() -> AudioClip {
    AudioClip::create_note(Waveform::Triangle, 0.05, 4.0, parse_pitch("A6")).normalize_peak(0.48)
}

pub(crate) fn synthesize_egg_pickup() -> AudioClip {
    let mut clip = AudioClip::create_silence(0.16);
    for (start, name) in [(0.0, "D6"), (0.035, "A6")] {
        clip.mix_clip(
            start,
            1.0,
            &AudioClip::create_note(Waveform::Sine, 0.16 - start, 20.0, parse_pitch(name)),
        );
    }
    clip.normalize_peak(0.26)
}

/// Three falling notes, as soft as an egg's, so that it is not taken for a warning.
pub(crate) fn synthesize_broken_streak() -> AudioClip {
    let mut clip = AudioClip::create_silence(0.34);
    for (start, name) in [(0.0, "B4"), (0.08, "G4"), (0.16, "E4")] {
        clip.mix_clip(
            start,
            1.0,
            &AudioClip::create_note(Waveform::Sine, 0.18, 14.0, parse_pitch(name)),
        );
    }
    clip.normalize_peak(0.26)
}

/// One sagging buzz. Two waves out of tune make it rougher than anything in the music.
pub(crate) fn synthesize_duck_warning() -> AudioClip {
    let mut clip = AudioClip::create_sweep(Waveform::Pulse(0.2), 0.15, 0.5, 185.0, 140.0);
    clip.mix_clip(0.0, 0.8, &AudioClip::create_sweep(SQUARE_WAVE, 0.15, 0.5, 262.0, 198.0));
    clip.normalize_peak(0.5)
}

pub(crate) fn synthesize_click() -> AudioClip {
    AudioClip::create_sweep(Waveform::Triangle, 0.04, 70.0, 1500.0, 900.0).normalize_peak(0.25)
}

pub(crate) fn synthesize_countdown() -> AudioClip {
    AudioClip::create_note(SQUARE_WAVE, 0.1, 6.0, parse_pitch("A5")).normalize_peak(0.3)
}
