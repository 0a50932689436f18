//! The player's settings.

use serde::{Deserialize, Serialize};

use super::{Bindings, WindowPlacement};

/// The language of the user interface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    /// `en` in the settings file and for `--lang`.
    #[default]
    #[serde(rename = "en")]
    English,
    /// Simplified Chinese: `zh` in the settings file and for `--lang`.
    #[serde(rename = "zh")]
    Chinese,
}

impl Language {
    /// Returns the element of an `(english, chinese)` pair that is in this language.
    pub fn select_text(self, (english, chinese): super::LocalizedText) -> &'static str {
        match self {
            Self::English => english,
            Self::Chinese => chinese,
        }
    }

    /// Returns the language for a locale `tag` such as `zh-CN` or `en-GB`. The fallback is English.
    pub fn from_locale(tag: &str) -> Self {
        if tag.starts_with("zh") { Self::Chinese } else { Self::English }
    }
}

/// A volume level from 0, which is silent, to [`Volume::MAX_LEVEL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub struct Volume(u8);

impl Volume {
    /// The level that corresponds to a gain of 1.
    pub const MAX_LEVEL: u8 = 10;

    /// Clamps `level` to `0..=MAX_LEVEL`.
    pub fn from_clamped(level: i32) -> Self {
        Self(level.clamp(0, Self::MAX_LEVEL.into()) as u8)
    }

    /// Returns a value in `0..=MAX_LEVEL`.
    pub fn get_level(self) -> i32 {
        self.0.into()
    }
}

impl TryFrom<i64> for Volume {
    type Error = String;

    fn try_from(level: i64) -> Result<Self, Self::Error> {
        let valid_level = u8::try_from(level).ok().filter(|&level| level <= Self::MAX_LEVEL);
        valid_level
            .map(Self)
            .ok_or_else(|| format!("volume {level}: expected 0 to {}", Self::MAX_LEVEL))
    }
}

/// The contents of the settings file. The field names are its keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Settings {
    /// The volume of the music.
    pub music: Volume,
    /// The volume of the sound effects.
    pub effects: Volume,
    /// Silences all sound without changing the volumes.
    pub muted: bool,
    /// Multiplies the tick period by 1.5 from the next round on. Such a round is unranked.
    pub slow_mode: bool,
    /// Enables the cues that announce an approaching obstacle.
    pub warning_tones: bool,
    /// Disables parallax, blinking and the crash animation.
    pub reduce_motion: bool,
    /// `None` selects the language of the system locale.
    pub language: Option<Language>,
    /// Stored as top-level keys.
    #[serde(flatten)]
    pub window: WindowPlacement,
    /// Stored as one top-level key for each control, such as `jump_keys`.
    #[serde(flatten)]
    pub bindings: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            music: Volume(7),
            effects: Volume(9),
            muted: false,
            slow_mode: false,
            warning_tones: false,
            reduce_motion: false,
            language: None,
            window: WindowPlacement::default(),
            bindings: Bindings::default(),
        }
    }
}

/// A row of the settings page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// A slider for [`Settings::music`].
    Music,
    /// A slider for [`Settings::effects`].
    Effects,
    /// A toggle for [`Settings::muted`].
    Mute,
    /// A toggle for [`Settings::warning_tones`].
    WarningTones,
    /// A toggle for [`Settings::slow_mode`].
    SlowMode,
    /// A toggle for [`Settings::reduce_motion`].
    ReduceMotion,
    /// A toggle for [`WindowPlacement::full_screen`].
    FullScreen,
    /// Alternates [`Settings::language`] between English and Chinese.
    Language,
}

impl Setting {
    /// In display order.
    pub const ALL: [Self; 8] = {
        use Setting::*;
        [Music, Effects, Mute, WarningTones, SlowMode, ReduceMotion, FullScreen, Language]
    };
}

impl Settings {
    /// Returns the value of `setting`, or `None` if it is not a volume.
    pub fn get_volume(&self, setting: Setting) -> Option<Volume> {
        match setting {
            Setting::Music => Some(self.music),
            Setting::Effects => Some(self.effects),
            _ => None,
        }
    }

    /// Returns the value of `setting`, or `None` if it is not a boolean.
    pub fn get_toggle(&self, setting: Setting) -> Option<bool> {
        match setting {
            Setting::Mute => Some(self.muted),
            Setting::WarningTones => Some(self.warning_tones),
            Setting::SlowMode => Some(self.slow_mode),
            Setting::ReduceMotion => Some(self.reduce_motion),
            Setting::FullScreen => Some(self.window.full_screen),
            Setting::Music | Setting::Effects | Setting::Language => None,
        }
    }
}
