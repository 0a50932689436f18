//! Maps winit key events to the game's key names, on any keyboard layout.

use winit::event::KeyEvent;
use winit::keyboard::{Key, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use crate::model::KeyName::{Character, Named};
use crate::model::{KeyName, KeyPress, NamedKey, Page};

/// Identifies the key of `event` by its label, so that M mutes on AZERTY too. Shift and Caps Lock
/// have no effect. `page` determines whether keypad digits act as arrows. Returns `None` for a key
/// that has no [`KeyName`].
pub(super) fn identify_key(event: &KeyEvent, page: Page) -> Option<KeyPress> {
    // winit names a physical key after its label on the US layout.
    let us_name = match event.physical_key {
        PhysicalKey::Code(code) => {
            format!("{code:?}").trim_prefix("Key").trim_prefix("Digit").parse().ok()
        }
        PhysicalKey::Unidentified(_) => None,
    };
    let (label, fallback) = match (us_name, parse_logical_key(&event.key_without_modifiers())) {
        (Some(Named(name)), _) if name.is_on_keypad() => {
            // The keypad's arrows work regardless of NumLock, except during course code input.
            let arrow = match name {
                _ if matches!(page, Page::CodeInput(_)) => None,
                NamedKey::Numpad8 => Some(Named(NamedKey::Up)),
                NamedKey::Numpad2 => Some(Named(NamedKey::Down)),
                NamedKey::Numpad4 => Some(Named(NamedKey::Left)),
                NamedKey::Numpad6 => Some(Named(NamedKey::Right)),
                _ => None,
            };
            (Named(name), arrow.or_else(|| parse_logical_key(&event.logical_key)))
        }
        (Some(Character(us_label)), Some(Character(label)))
            if is_us_fallback_needed(us_label, label)
                || matches!(event.logical_key, Key::Dead(_)) =>
        {
            (Character(label), us_name)
        }
        // AZERTY types its period with Shift.
        (_, Some(label)) => (label, parse_logical_key(&event.logical_key)),
        // A named key that the game does not use, such as a remapped Caps Lock or Ctrl, is ignored.
        // On Linux a dead key has no character, so it takes its US name.
        (_, None) if matches!(event.logical_key, Key::Named(_)) => return None,
        (_, None) => (us_name?, None),
    };
    Some(KeyPress { label, fallback: fallback.filter(|&fallback| fallback != label) })
}

fn parse_logical_key(key: &Key) -> Option<KeyName> {
    match key {
        Key::Named(named) => format!("{named:?}").trim_prefix("Arrow").parse().ok(),
        key => key.to_text()?.parse().ok(),
    }
}

/// Whether a layout with `label` in the position of `us_label` has no other key for `us_label`.
fn is_us_fallback_needed(us_label: char, label: char) -> bool {
    match (us_label, label) {
        // AZERTY needs Shift for its digits.
        ('0'..='9', _) => true,
        // Hebrew and Greek have no Latin letters, and ASCII punctuation in these positions.
        ('W', '\'') | ('Q', '/' | ';') => true,
        _ => !label.is_ascii(),
    }
}
