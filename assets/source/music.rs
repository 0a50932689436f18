//! How a tune is played, and the desert's: 16 bars in D, with a skipping A part and a broader B part.

use crate::synth::{AudioClip, Waveform, parse_pitch};

/// An eighth note, in seconds: 133 beats a minute.
const STEP_SECONDS: f64 = 0.225;

/// A chord's bass note, then the three notes of its arpeggio.
pub(crate) type Chord = [&'static str; 4];
pub(crate) const D: Chord = ["D2", "D4", "F#4", "A4"];
pub(crate) const C: Chord = ["C2", "C4", "E4", "G4"];
pub(crate) const G: Chord = ["G2", "D4", "G4", "B4"];
pub(crate) const A: Chord = ["A2", "C#4", "E4", "A4"];
pub(crate) const B_MINOR: Chord = ["B2", "D4", "F#4", "B4"];
pub(crate) const E_MINOR: Chord = ["E2", "E4", "G4", "B4"];
pub(crate) const F_SHARP_MINOR: Chord = ["F#2", "C#4", "F#4", "A4"];

const BAR_COUNT: usize = 16;

pub(crate) struct Song {
    /// Eight steps a bar. A dash holds the note before it, and a dot is a rest. A tune of eight
    /// bars is its own B part, with the second lead and the other backing.
    pub bars: &'static [(Chord, &'static str)],
    pub lead_waveforms: [Waveform; 2],
    /// How fast the lead's notes fade.
    pub decay_rate: f64,
    pub drum_pattern: &'static str,
}

pub(crate) const DESERT: Song = Song {
    bars: &[
        (D, "D5 . A4 D5 - E5 F#5 A5"),
        (C, "G5 - E5 C5 - D5 E5 ."),
        (G, "D5 . B4 D5 - E5 G5 B5"),
        (D, "A5 - - F#5 A5 - . ."),
        (D, "D5 . A4 D5 - E5 F#5 A5"),
        (C, "G5 - E5 G5 - A5 C6 ."),
        (G, "B5 - G5 D5 - G5 F#5 E5"),
        (D, "D5 - - - . D5 E5 F#5"),
        (G, "B5 - - A5 - - G5 -"),
        (A, "A5 - - E5 - - F#5 G5"),
        (F_SHARP_MINOR, "A5 - - F#5 - - C#5 E5"),
        (B_MINOR, "D5 - F#5 B4 - - . ."),
        (E_MINOR, "G5 - - F#5 - - E5 B4"),
        (G, "D5 - - G5 - - A5 B5"),
        (C, "C6 - G5 E5 - G5 B5 -"),
        (A, "A5 - - . G5 E5 C#5 ."),
    ],
    lead_waveforms: [Waveform::Pulse(0.27), Waveform::Pulse(0.5)],
    decay_rate: 1.6,
    drum_pattern: "k.h.s.h.k.k.s.hh",
};

fn mix_lead(song: &mut AudioClip, start: f64, melody: &str, wave: Waveform, decay: f64) {
    let steps: Vec<&str> = melody.split(' ').collect();
    for (i, &name) in steps.iter().enumerate() {
        if name == "-" || name == "." {
            continue;
        }
        let held = steps[i + 1..].iter().take_while(|&&s| s == "-").count();
        let note = AudioClip::create_note(
            wave,
            (held as f64 + 0.92) * STEP_SECONDS,
            decay,
            parse_pitch(name),
        );
        let at = start + i as f64 * STEP_SECONDS;
        song.mix_clip(at, 0.42, &note);
        // One quiet echo gives the bare wave some room.
        song.mix_clip(at + 1.5 * STEP_SECONDS, 0.08, &note);
    }
}

fn mix_backing(song: &mut AudioClip, start: f64, chord: Chord, b_part: bool) {
    // Multiples of the root: 1.5 is its fifth and 2 its octave.
    for (step, length, ratio) in [
        (0.0, 1.6, 1.0),
        (2.0, 0.7, 2.0),
        (3.0, 0.9, 1.0),
        (4.0, 1.6, 1.5),
        (6.0, 0.7, 2.0),
        (7.0, 0.8, 1.5),
    ] {
        let hz = parse_pitch(chord[0]) * ratio;
        // The thin pulse carries the bass on speakers too small for the triangle.
        for (wave, gain) in [(Waveform::Triangle, 0.36), (Waveform::Pulse(0.3), 0.09)] {
            song.mix_clip(
                start + step * STEP_SECONDS,
                gain,
                &AudioClip::create_note(wave, length * STEP_SECONDS, 2.5, hz),
            );
        }
    }
    for i in 0..16 {
        // The B part ripples through the chord. The A part strums it off the beat.
        let notes = match (b_part, i % 4) {
            (true, index) => &chord[[1, 2, 3, 2][index]..][..1],
            (false, 2) => &chord[1..],
            _ => &[],
        };
        for name in notes {
            let pluck = AudioClip::create_note(
                Waveform::Pulse(0.4),
                STEP_SECONDS * 0.8,
                11.0,
                parse_pitch(name),
            );
            song.mix_clip(
                start + i as f64 * STEP_SECONDS / 2.0,
                if b_part { 0.17 } else { 0.12 },
                &pluck,
            );
        }
    }
}

/// Sixteen steps a bar: kick, snare, hi-hat or rest.
fn mix_drums(song: &mut AudioClip, start: f64, pattern: &str) {
    for (i, drum) in pattern.chars().enumerate() {
        let at = start + i as f64 * STEP_SECONDS / 2.0;
        match drum {
            'k' => song.mix_clip(
                at,
                0.5,
                &AudioClip::create_sweep(Waveform::Sine, 0.11, 18.0, 160.0, 42.0),
            ),
            's' => {
                song.mix_clip(at, 0.55, &AudioClip::create_noise(0.12, 26.0, 2500.0));
                song.mix_clip(
                    at,
                    0.18,
                    &AudioClip::create_sweep(Waveform::Triangle, 0.07, 30.0, 230.0, 160.0),
                );
            }
            'h' => song.mix_clip(at, 0.25, &AudioClip::create_noise(0.04, 80.0, 8000.0)),
            _ => {}
        }
    }
}

impl Song {
    pub(crate) fn synthesize_clip(&self) -> AudioClip {
        let mut song = AudioClip::create_silence(BAR_COUNT as f64 * 8.0 * STEP_SECONDS);
        for (bar, &(chord, melody)) in self.bars.iter().cycle().take(BAR_COUNT).enumerate() {
            let start = bar as f64 * 8.0 * STEP_SECONDS;
            let b_part = bar >= 8;
            mix_lead(
                &mut song,
                start,
                melody,
                self.lead_waveforms[usize::from(b_part)],
                self.decay_rate,
            );
            mix_backing(&mut song, start, chord, b_part);
            mix_drums(
                &mut song,
                start,
                if bar % 8 == 7 { "k.h.s.h.k.s.s.ss" } else { self.drum_pattern },
            );
        }
        song.normalize_peak(0.45)
    }
}
