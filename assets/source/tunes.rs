//! A tune for each biome after the desert. All keep its tempo and its length, so that one can take
//! over from another on the beat.

use crate::music::{A, B_MINOR, C, Chord, D, E_MINOR, F_SHARP_MINOR, G, Song};
use crate::synth::Waveform;

const A_MINOR: Chord = ["A2", "C4", "E4", "A4"];
const D_MINOR: Chord = ["D2", "D4", "F4", "A4"];
const B_FLAT: Chord = ["A#1", "D4", "F4", "A#4"];
const G_MINOR: Chord = ["G2", "D4", "G4", "A#4"];
const E: Chord = ["E2", "E4", "G#4", "B4"];

/// Wooden, on five notes, over hand drums.
pub(crate) const FOREST: Song = Song {
    bars: &[
        (G, "G5 . D5 E5 . G5 . D5"),
        (E_MINOR, "E5 . B4 D5 . E5 G5 ."),
        (C, "A5 . E5 G5 . A5 . E5"),
        (D, "D5 E5 D5 A4 - . D5 E5"),
        (G, "B5 . G5 A5 . B5 . D6"),
        (E_MINOR, "B5 A5 G5 E5 . G5 A5 ."),
        (A_MINOR, "A5 . E5 A5 . G5 E5 D5"),
        (D, "E5 D5 . A4 D5 - - ."),
    ],
    lead_waveforms: [Waveform::Triangle, Waveform::Pulse(0.45)],
    decay_rate: 7.0,
    drum_pattern: "k..k..h.k.h.s..h",
};

/// Long notes like bells, with hardly any drums.
pub(crate) const GLACIER: Song = Song {
    bars: &[
        (B_MINOR, "F#5 - - B5 - - D6 -"),
        (G, "B5 - - - G5 - F#5 -"),
        (D, "A5 - - F#5 - - D5 -"),
        (A, "E5 - - - - - C#5 E5"),
        (B_MINOR, "F#5 - - B5 - - F#6 -"),
        (E_MINOR, "E6 - - B5 - - G5 -"),
        (G, "D6 - B5 - G5 - B5 -"),
        (F_SHARP_MINOR, "C#6 - - - A5 - - ."),
    ],
    lead_waveforms: [Waveform::Sine, Waveform::Triangle],
    decay_rate: 2.2,
    drum_pattern: "k.h.h.h...h.h.hh",
};

/// Low, minor and driving.
pub(crate) const VOLCANO: Song = Song {
    bars: &[
        (D_MINOR, "D4 D4 . D4 F4 . G4 A4"),
        (D_MINOR, "D5 - C5 A4 - G4 A4 ."),
        (B_FLAT, "A#4 A#4 . A#4 D5 . C5 A#4"),
        (C, "C5 - G4 E4 - G4 C5 ."),
        (D_MINOR, "D5 D5 . D5 F5 . E5 D5"),
        (G_MINOR, "G5 - D5 A#4 - D5 G5 ."),
        (B_FLAT, "F5 - D5 F5 - G5 F5 D5"),
        (A, "E5 - C#5 A4 - C#5 E5 ."),
    ],
    lead_waveforms: [Waveform::Pulse(0.15), Waveform::Pulse(0.3)],
    decay_rate: 2.5,
    drum_pattern: "k.k.s.hkk.k.s.sh",
};

/// Quick, high and glittering.
pub(crate) const CRYSTALS: Song = Song {
    bars: &[
        (D, "D5 A5 F#5 D6 A5 F#6 D6 A5"),
        (E, "G#5 B5 E6 B5 G#5 - E5 ."),
        (F_SHARP_MINOR, "F#5 C#6 A5 F#6 C#6 A5 F#5 A5"),
        (A, "E6 - C#6 A5 - . E5 F#5"),
        (D, "D6 A5 F#5 A5 D6 E6 F#6 D6"),
        (E, "E6 B5 G#5 B5 E6 - B5 ."),
        (B_MINOR, "D6 B5 F#5 B5 D6 C#6 B5 F#5"),
        (A, "A5 - C#6 E6 - - . ."),
    ],
    lead_waveforms: [Waveform::Triangle, Waveform::Pulse(0.12)],
    decay_rate: 5.5,
    drum_pattern: "k.hh..h.k.hhs.h.",
};
