//! The names of the keys that the game distinguishes, and their fixed actions in the menus.

use std::fmt;
use std::str::FromStr;

use rules::Mode;

use super::{Command, LabAction, MenuAction};
use KeyName::{Character, Named};

macro_rules! define_named_keys {
    ($($name:ident)*) => {
        /// A key that types no character, or is on the keypad.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum NamedKey { $($name),* }

        const NAMED_KEYS: &[(NamedKey, &str)] = &[$((NamedKey::$name, stringify!($name))),*];
    };
}

// Ctrl, Alt and Super are omitted, since they are the modifiers of keyboard shortcuts.
define_named_keys! {
    Up Down Left Right Space Enter Escape Tab Backspace Shift Insert Delete Home End PageUp PageDown
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
    NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter
}

impl NamedKey {
    /// Whether the key is on the numeric keypad. Relies on those keys being declared last.
    pub fn is_on_keypad(self) -> bool {
        self as u8 >= Self::Numpad0 as u8
    }
}

/// Names for the punctuation keys of a US keyboard. A name needs no quoting, and a screen reader
/// can pronounce it.
const PUNCTUATION_NAMES: [(char, &str); 11] = [
    (',', "Comma"),
    ('.', "Period"),
    ('/', "Slash"),
    (';', "Semicolon"),
    ('\'', "Quote"),
    ('[', "BracketLeft"),
    (']', "BracketRight"),
    ('\\', "Backslash"),
    ('-', "Minus"),
    ('=', "Equal"),
    ('`', "Backquote"),
];

/// A key's name in the settings file and the hints. Create one with `parse`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyName {
    /// A key that types no character, or is on the keypad.
    Named(NamedKey),
    /// The character that the key types without modifiers, in upper case.
    Character(char),
}

/// The names of a pressed key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyPress {
    /// The key's label in the current keyboard layout.
    pub label: KeyName,
    /// Used where `label` has no mapping: W for Russian's Ц, or Up for the keypad's 8.
    pub fallback: Option<KeyName>,
}

impl KeyPress {
    /// Returns `lookup(label)`, or `lookup(fallback)` if that is `None`.
    pub fn find_mapping<T>(self, lookup: impl Fn(KeyName) -> Option<T>) -> Option<T> {
        lookup(self.label).or_else(|| lookup(self.fallback?))
    }

    /// Returns the names that no other physical key has in the current layout, label first.
    pub fn get_unique_names(self) -> Vec<KeyName> {
        let fallback = self.fallback.filter(|&fallback| match (self.label, fallback) {
            (Character(_), Character('0'..='9')) => true,
            // A Latin layout can have the fallback on another key, as German has Minus beside ß.
            (label, _) => label.is_non_latin_letter(),
        });
        [self.label].into_iter().chain(fallback).collect()
    }
}

impl From<KeyName> for KeyPress {
    fn from(label: KeyName) -> Self {
        Self { label, fallback: None }
    }
}

impl KeyName {
    /// Returns the key's command on the course code page, or `None` if it does not edit the code.
    pub fn to_code_command(self) -> Option<Command> {
        match self {
            Named(NamedKey::Backspace | NamedKey::Delete) => Some(Command::EraseDigit),
            Named(_) => None,
            Character(digit @ '0'..='9') => Some(Command::AppendDigit(digit as u8 - b'0')),
            Character(letter) => Mode::from_letter(letter).map(Command::SetCodeMode),
        }
    }

    /// Returns the key's action in the menus and labs, if any. The mapping is fixed, so no key
    /// binding can make the settings page unreachable.
    pub fn to_menu_action(self) -> Option<MenuAction> {
        Some(match self {
            Named(NamedKey::Up) | Character('W') => MenuAction::Up,
            Named(NamedKey::Down) | Character('S') => MenuAction::Down,
            Named(NamedKey::Left) => MenuAction::Left,
            Named(NamedKey::Right) => MenuAction::Right,
            Named(NamedKey::Space | NamedKey::Enter) => MenuAction::Activate,
            Named(NamedKey::Escape) => MenuAction::Back,
            Named(NamedKey::Backspace) | Character('U') => MenuAction::Lab(LabAction::Undo),
            Character('R') => MenuAction::Lab(LabAction::Restart),
            Character('H') => MenuAction::Lab(LabAction::ShowFailure),
            Character('A') => MenuAction::Lab(LabAction::ExploreAll),
            Character('L') => MenuAction::Lab(LabAction::ToggleAutoRun),
            Character('1'..='4') => self.to_step_action()?,
            _ => return None,
        })
    }

    /// Returns the step of the thread with this key's number. `main` is 0, and has the last index.
    pub(super) fn to_step_action(self) -> Option<MenuAction> {
        let Character(digit) = self else { return None };
        "1234560".find(digit).map(|index| MenuAction::Lab(LabAction::Step(index)))
    }

    /// Whether the key types a letter of a script such as Cyrillic, Greek or Hebrew.
    pub fn is_non_latin_letter(self) -> bool {
        matches!(self, Character(letter @ '\u{370}'..) if letter.is_alphabetic())
    }
}

/// Parses a case-insensitive key name or one printable character. The error is text for the player.
impl FromStr for KeyName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_match = |name: &str| name.eq_ignore_ascii_case(text);
        let is_printable = |&character: &char| {
            !(character.is_control()
                || character.is_whitespace()
                || character == char::REPLACEMENT_CHARACTER)
        };
        let punctuation = PUNCTUATION_NAMES
            .into_iter()
            .find(|(_, name)| is_match(name))
            .map(|(symbol, _)| symbol);
        let character = text.parse().ok().filter(is_printable).map(convert_to_upper_case);
        (punctuation.or(character).map(Character))
            .or_else(|| {
                NAMED_KEYS.iter().find(|(_, name)| is_match(name)).map(|&(key, _)| Named(key))
            })
            .ok_or_else(|| format!("no key is called {text:.20}"))
    }
}

/// Returns a letter such as ß or ς unchanged, since its upper case form belongs to another key.
fn convert_to_upper_case(character: char) -> char {
    let upper_case = character.to_uppercase().next();
    upper_case.filter(|upper_case| upper_case.to_lowercase().eq([character])).unwrap_or(character)
}

impl fmt::Display for KeyName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Named(key) => write!(f, "{key:?}"),
            Character(character) => {
                match PUNCTUATION_NAMES.iter().find(|&&(symbol, _)| symbol == character) {
                    Some((_, name)) => f.write_str(name),
                    None => character.fmt(f),
                }
            }
        }
    }
}

impl fmt::Debug for KeyName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
