//! Splits `settings.toml` into entries, so that each is parsed, rejected or rewritten separately.
//! A parser of whole documents would discard every setting for one typo or duplicate key.

use std::ops::Range;

use toml::Value;
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::text_file::strip_comment;

/// A `key = value` pair, or any other line that is not blank or a comment.
pub(super) struct SettingEntry {
    /// The entry's first line, counted from 1.
    pub line_number: usize,
    /// In lower case. `None` if the line has no `=`.
    pub key: Option<String>,
    /// The source text, with LF line endings.
    pub value: String,
    /// The position of `value` in the file's text.
    byte_range: Range<usize>,
}

/// Returns the entries of `text` in order. Lines may end in LF, CRLF or CR.
pub(super) fn split_entries(text: &str) -> Vec<SettingEntry> {
    // These replacements preserve every byte offset.
    let text = text.replace("\r\n", " \n").replace('\r', "\n");
    let (mut entries, mut next_line_start, mut value_end) = (Vec::new(), 0, 0);
    for (line_number, line) in (1..).zip(text.split_inclusive('\n')) {
        let line_start = next_line_start;
        next_line_start += line.len();
        // Only ASCII is trimmed, since a save decodes a multibyte space as several characters.
        let content = strip_comment(line).trim_ascii_end();
        if line_start < value_end || content.trim().is_empty() {
            continue;
        }
        let (key, value) = content.split_once('=').unzip();
        let content_end = line_start + content.len();
        let value_start = content_end - value.unwrap_or_default().trim_ascii_start().len();
        let toml_length = key.and_then(|_| measure_toml_value(&text[value_start..]));
        value_end = toml_length.map_or(content_end, |length| value_start + length);
        let key = key.map(|key| key.trim_prefix('\u{feff}').trim().trim_matches(['"', '\'']));
        entries.push(SettingEntry {
            line_number,
            key: key.map(str::to_ascii_lowercase),
            value: text[value_start..value_end].to_owned(),
            byte_range: value_start..value_end,
        });
    }
    entries
}

/// Returns the length in bytes of the value that `text` starts with, if that is valid TOML or an
/// array with a closing bracket. Such a value can span lines, and can have a `#` inside a string.
fn measure_toml_value(text: &str) -> Option<usize> {
    let (mut depth, mut length) = (0, 0);
    for token in Source::new(text).lex() {
        match token.kind() {
            TokenKind::Newline | TokenKind::Eof if depth == 0 => break,
            // The next entry, or the end of the text, comes before the value is complete.
            TokenKind::Equals | TokenKind::Eof => return None,
            TokenKind::Newline | TokenKind::Whitespace | TokenKind::Comment => continue,
            TokenKind::LeftSquareBracket => depth += 1,
            TokenKind::RightSquareBracket => depth -= 1,
            _ => {}
        }
        length = token.span().end();
    }
    let value = &text[..length];
    (value.starts_with('[') && value.ends_with(']') || value.parse::<Value>().is_ok())
        .then_some(length)
}

/// Returns `text` with `value` in each entry for `key`, or in a new last line if there is none.
pub(super) fn replace_value(text: &str, key: &str, value: &str) -> String {
    let (mut edited_text, mut copied_length) = (String::new(), 0);
    for entry in split_entries(text).iter().filter(|entry| entry.key.as_deref() == Some(key)) {
        edited_text.extend([&text[copied_length..entry.byte_range.start], value]);
        copied_length = entry.byte_range.end;
    }
    edited_text += &text[copied_length..];
    if copied_length == 0 {
        let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let separator = if text.is_empty() || text.ends_with('\n') { "" } else { newline };
        edited_text.extend([separator, key, " = ", value, newline]);
    }
    edited_text
}
