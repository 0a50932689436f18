//! Converts the entries of `settings.toml` to settings. The TOML library parses each value. One
//! that it rejects is read as plain text, which allows missing quotes and any letter case.

use encoding_rs::UTF_8;
use serde::de::DeserializeOwned;
use toml::Value;
use unicode_normalization::UnicodeNormalization;

use super::settings_file::FILE_NAME;
use super::settings_syntax::{SettingEntry, split_entries};
use super::text_file::strip_comment;
use crate::model::{Bindings, Control, KeyName, Settings, Size};

/// The keys that one entry binds to a control.
struct BindingEntry {
    line_number: usize,
    control: Control,
    keys: Vec<KeyName>,
}

/// Returns the defaults overridden by every valid setting in `bytes`, and a message for each
/// invalid line, in line order. Of two entries for one setting, the later takes precedence.
pub fn parse_settings(bytes: &[u8]) -> (Settings, Vec<String>) {
    let (mut settings, mut errors) = (Settings::default(), Vec::new());
    let mut binding_entries: Vec<BindingEntry> = Vec::new();
    for SettingEntry { line_number, key, value, .. } in split_entries(&UTF_8.decode(bytes).0) {
        let result = match key {
            None => Err("expected a setting such as music = 7".to_owned()),
            Some(key) if value.is_empty() => Err(format!("{key:.30} has no value")),
            Some(key) if let Some(control) = Control::from_setting_name(&key) => {
                control.parse_keys(&decode_value(&value)).map(|keys| {
                    binding_entries.retain(|earlier| earlier.control != control);
                    binding_entries.push(BindingEntry { line_number, control, keys });
                })
            }
            Some(key) => apply_setting(&mut settings, &key, &decode_value(&value)),
        };
        errors.extend(result.err().map(|message| (line_number, message)));
    }
    for entry in &binding_entries {
        let result = apply_binding(&mut settings.bindings, entry, &binding_entries);
        errors.extend(result.err().map(|message| (entry.line_number, message)));
    }
    errors.sort_by_key(|&(line_number, _)| line_number);
    let format_error =
        |(line_number, message)| format!("{FILE_NAME}, line {line_number}: {message}");
    (settings, errors.into_iter().map(format_error).collect())
}

/// Returns the content of `source` without quotes or escapes, and with spaces between the items
/// of an array.
fn decode_value(source: &str) -> String {
    const QUOTES: [char; 4] = ['"', '\'', '“', '”'];
    let format_item = |item: &Value| item.as_str().map_or_else(|| item.to_string(), str::to_owned);
    let source = source.trim();
    let text = match source.parse() {
        Ok(Value::Array(items)) => items.iter().map(format_item).collect::<Vec<_>>().join(" "),
        Ok(Value::String(text)) => text,
        // A single character is the name of a key, even if it is a quote or a bracket.
        _ if source.chars().count() == 1 => source.to_owned(),
        _ if source.starts_with('[') => {
            let lines: Vec<_> = source.lines().map(strip_comment).collect();
            lines.join(" ").replace(['[', ']', ','], " ").replace(QUOTES, " ")
        }
        _ => source.trim_prefix(QUOTES).trim_suffix(QUOTES).to_owned(),
    };
    text.trim().nfc().collect()
}

fn apply_setting(settings: &mut Settings, key: &str, text: &str) -> Result<(), String> {
    const EXPECTED_VOLUME: &str = "a whole number from 0 to 10";
    const EXPECTED_BOOLEAN: &str = "true or false";
    const INVALID_SIZE: &str = "window_size must be a width and a height, as in \"1200x450\"";
    let text = text.to_ascii_lowercase();
    if key == "window_size" {
        settings.window.window_size = Some(parse_size(&text).ok_or(INVALID_SIZE)?);
        return Ok(());
    }
    let value = text.parse().unwrap_or(Value::String(text));
    let (result, expected) = match key {
        "music" => (assign_value(&mut settings.music, value), EXPECTED_VOLUME),
        "effects" => (assign_value(&mut settings.effects, value), EXPECTED_VOLUME),
        "muted" => (assign_value(&mut settings.muted, value), EXPECTED_BOOLEAN),
        "slow_mode" => (assign_value(&mut settings.slow_mode, value), EXPECTED_BOOLEAN),
        "warning_tones" => (assign_value(&mut settings.warning_tones, value), EXPECTED_BOOLEAN),
        "reduce_motion" => (assign_value(&mut settings.reduce_motion, value), EXPECTED_BOOLEAN),
        "full_screen" => (assign_value(&mut settings.window.full_screen, value), EXPECTED_BOOLEAN),
        "maximized" => (assign_value(&mut settings.window.maximized, value), EXPECTED_BOOLEAN),
        "language" => (assign_value(&mut settings.language, value), "\"en\" or \"zh\""),
        _ => return Err(format!("there is no setting called {key:.30}")),
    };
    result.map_err(|_| format!("{key} must be {expected}"))
}

/// Deserializes `value` into `field`, which is unchanged on an error.
fn assign_value<T: DeserializeOwned>(field: &mut T, value: Value) -> Result<(), toml::de::Error> {
    value.try_into().map(|parsed| *field = parsed)
}

fn parse_size(text: &str) -> Option<Size> {
    let (width, height) = text.split_once(['x', '×'])?;
    Some(Size { width: width.trim().parse().ok()?, height: height.trim().parse().ok()? })
}

/// Applies `entry`, which is one of `all_entries`. Returns an error if that unbinds another
/// control's last key. If the file binds that key to jump or duck, `bindings` stays unchanged.
fn apply_binding(
    bindings: &mut Bindings,
    entry: &BindingEntry,
    all_entries: &[BindingEntry],
) -> Result<(), String> {
    let mut result = Ok(());
    for (control, key) in bindings.find_orphaned_controls(entry.control, &entry.keys) {
        let setting_name = control.get_name_and_default_keys().0;
        match (control, all_entries.iter().find(|other| other.control == control)) {
            (_, Some(other)) if other.line_number > entry.line_number => {}
            (Control::Jump | Control::Duck, Some(_)) => {
                return Err(format!("not used, since {setting_name} has no key but {key}"));
            }
            _ => result = Err(format!("taking {key} leaves {setting_name} with no key")),
        }
    }
    bindings.bind_keys(entry.control, &entry.keys);
    result
}
