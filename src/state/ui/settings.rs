//! Changes to the settings and the key bindings.

use rules::Cue;

use super::{Ui, UiEffect};
use crate::model::{
    Command, Control, ErrorNotice, KeyName, KeyPress, Language, NamedKey, Page, Setting, Settings,
    Volume,
};

impl Ui {
    /// Sets a volume to `level`, clamped, or toggles any other `setting` and ignores `level`.
    pub(super) fn change_setting(&mut self, setting: Setting, level: Option<i32>) {
        let volume = Volume::from_clamped(level.unwrap_or_default());
        let mut cue = Cue::Click;
        match setting {
            Setting::Music => self.settings.music = volume,
            Setting::Effects => (self.settings.effects, cue) = (volume, Cue::Jump),
            Setting::Mute => {
                self.settings.muted = !self.get_effective_settings().muted;
                self.config.mute_override = false;
            }
            Setting::WarningTones => self.settings.warning_tones ^= true,
            Setting::SlowMode => self.settings.slow_mode ^= true,
            Setting::ReduceMotion => self.settings.reduce_motion ^= true,
            // The window reports the result as `PlacementChanged`. It reads its inbox only after a
            // new frame, which `ShowScreen` causes.
            Setting::FullScreen => {
                return self.effects.extend([
                    UiEffect::ToggleFullScreen,
                    UiEffect::ShowScreen(Box::new(self.create_screen())),
                ]);
            }
            Setting::Language => {
                self.settings.language = Some(match self.get_language() {
                    Language::English => Language::Chinese,
                    Language::Chinese => Language::English,
                });
                self.config.language_override = None;
            }
        }
        self.effects.extend([UiEffect::PlayCue(cue), UiEffect::SaveSettings(self.settings)]);
    }

    /// Binds `key` to `control`, or sets an error notice if that is not allowed. Escape cancels, as
    /// does a `key` of `None`, which is a press on another device.
    pub(super) fn rebind_control(&mut self, control: Control, key: Option<KeyPress>) {
        if let Some(key) = key.filter(|key| key.label != KeyName::Named(NamedKey::Escape)) {
            self.notice = self.bind_key(control, key).err();
        }
        self.open_page(Page::KeyBindings(None), Command::Rebind(control));
    }

    fn bind_key(&mut self, control: Control, key: KeyPress) -> Result<(), ErrorNotice> {
        let (bindings, names) = (&mut self.settings.bindings, key.get_unique_names());
        if !names.iter().all(|&name| control.is_key_allowed(name)) {
            return Err(ErrorNotice::KeyReserved(key.label));
        }
        if let Some(&(other, _)) = bindings.find_orphaned_controls(control, &names).first() {
            return Err(ErrorNotice::LastKeyOfControl(key.label, other));
        }
        // This unbinds each of the key's names from the other controls.
        bindings.bind_keys(control, &names);
        // Users of a non-Latin layout also switch to a Latin one, so they keep both names.
        if !key.label.is_non_latin_letter() {
            bindings.bind_keys(control, &[key.label]);
        }
        self.effects.push(UiEffect::SaveSettings(self.settings));
        Ok(())
    }

    /// Returns the settings to save, which exclude the command line's overrides.
    pub fn get_settings(&self) -> Settings {
        self.settings
    }

    /// Returns the settings with `--mute` applied.
    pub(super) fn get_effective_settings(&self) -> Settings {
        Settings { muted: self.config.mute_override || self.settings.muted, ..self.settings }
    }

    /// Returns the language from `--lang`, else from the settings, else from the system locale.
    pub(super) fn get_language(&self) -> Language {
        self.config
            .language_override
            .or(self.settings.language)
            .unwrap_or(self.config.system_language)
    }
}
