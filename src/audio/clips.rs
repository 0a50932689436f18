//! The audio clips embedded in the executable.

use std::sync::LazyLock;

use rules::{Biome, Cue, EggStats};

/// Decoded audio.
#[derive(Debug)]
pub struct Clip {
    /// Mono PCM.
    pub samples: Vec<i16>,
    /// In hertz.
    pub sample_rate: u32,
}

/// The decoded sound effects.
#[derive(Debug)]
pub struct Clips {
    /// One clip for each cue.
    pub effects: [(Cue, Clip); Clips::EFFECT_COUNT],
}

macro_rules! decode_clip {
    ($name:literal) => {
        Clip::from_wav(assets::include_asset!(concat!("sounds/", $name, ".wav")))
    };
}

static CLIPS: LazyLock<Clips> = LazyLock::new(|| Clips {
    effects: [
        (Cue::Jump, decode_clip!("jump")),
        (Cue::Land, decode_clip!("land")),
        (Cue::Hit, decode_clip!("hit")),
        (Cue::Milestone, decode_clip!("milestone")),
        (Cue::Record, decode_clip!("record")),
        (Cue::WarnJump, decode_clip!("warn-jump")),
        (Cue::WarnDuck, decode_clip!("warn-duck")),
        (Cue::WarnHop, decode_clip!("warn-hop")),
        (Cue::Egg(EggStats::MAX_STREAK_LEVEL), decode_clip!("egg")),
        (Cue::StreakBroken, decode_clip!("streak-broken")),
        (Cue::Click, decode_clip!("click")),
        (Cue::Countdown, decode_clip!("count")),
    ],
});

/// Indexed by `Biome`. Each clip is decoded on first use.
static MUSIC_CLIPS: [LazyLock<Clip>; Biome::ALL.len()] = [
    LazyLock::new(|| decode_clip!("music")),
    LazyLock::new(|| decode_clip!("music-forest")),
    LazyLock::new(|| decode_clip!("music-glacier")),
    LazyLock::new(|| decode_clip!("music-volcano")),
    LazyLock::new(|| decode_clip!("music-crystals")),
];

impl Clips {
    /// The length of `effects`.
    pub const EFFECT_COUNT: usize = 12;

    /// Decodes the effects on the first call. They are never freed, so the audio callback needs no
    /// reference counting.
    pub fn get_instance() -> &'static Self {
        &CLIPS
    }

    /// Returns the music of `biome`. The first call for each biome decodes it, and so allocates.
    pub fn get_music(biome: Biome) -> &'static Clip {
        &MUSIC_CLIPS[biome as usize]
    }
}

impl Clip {
    fn from_wav(wav: &[u8]) -> Self {
        let reader = hound::WavReader::new(wav).expect("embedded clip must be a valid WAV file");
        let sample_rate = reader.spec().sample_rate;
        let samples = reader
            .into_samples()
            .collect::<Result<_, _>>()
            .expect("embedded clip must have 16-bit samples");
        Self { samples, sample_rate }
    }

    /// Returns the amplitude, -1 to 1, linearly interpolated at the fractional sample index
    /// `position`. The index wraps from the last sample to the first.
    pub(super) fn interpolate_sample(&self, position: f64) -> f32 {
        let index = position as usize;
        let get_sample =
            |index: usize| f32::from(self.samples[index % self.samples.len()]) / 32_768.0;
        get_sample(index)
            + (get_sample(index + 1) - get_sample(index)) * (position - index as f64) as f32
    }
}
