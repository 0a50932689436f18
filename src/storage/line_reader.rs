//! Streams the content lines of a score file, with one line in memory at a time.

use std::fmt;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use rules::Mode;
use unicode_normalization::UnicodeNormalization;

use super::text_file::strip_comment;

/// The remainder of a longer line is skipped.
const MAX_LINE_BYTES: usize = 1 << 20;

/// A line of a score file that does not parse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineError {
    /// Counted from 1.
    pub line_number: usize,
    /// What was expected. It never quotes the line.
    pub reason: &'static str,
}

impl fmt::Display for LineError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "line {} is not a valid score: {}", self.line_number, self.reason)
    }
}

impl std::error::Error for LineError {}

pub(super) struct RawLine<'a> {
    pub line_number: usize,
    /// Trimmed, without its comment, and NFKC-normalized, which maps full-width forms to ASCII.
    pub text: &'a str,
    /// False for a last line that has no line terminator.
    pub is_terminated: bool,
}

/// Decodes `source` as UTF-8, or as UTF-16 if it has that byte order mark, and calls `handle_line`
/// on each line other than blank lines, `#` comments and leading title lines.
pub(super) fn for_each_line(
    source: impl Read,
    mut handle_line: impl FnMut(RawLine),
) -> io::Result<()> {
    let decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    let mut reader = BufReader::with_capacity(1 << 16, decoder);
    let (mut bytes, mut line_number, mut is_in_header) = (Vec::new(), 0, true);
    while (&mut reader).take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut bytes)? > 0 {
        if bytes.len() == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
            // With CR line endings, `bytes` has many short lines. Read the rest of the last one.
            if bytes.contains(&b'\r') {
                (&mut reader).take(MAX_LINE_BYTES as u64).read_until(b'\r', &mut bytes)?;
            } else {
                reader.skip_until(b'\n')?;
            }
        }
        let is_terminated = matches!(bytes.last(), Some(b'\n' | b'\r'));
        let normalized: String;
        let text = match str::from_utf8(&bytes) {
            Ok(text) if text.is_ascii() => text,
            _ => {
                normalized = String::from_utf8_lossy(&bytes).nfkc().collect();
                &normalized
            }
        };
        for line in text.trim_end().split('\r') {
            line_number += 1;
            let text = strip_comment(line).trim();
            is_in_header &= text.is_empty() || is_title(text);
            if !is_in_header && !text.is_empty() {
                handle_line(RawLine { line_number, text, is_terminated });
            }
        }
        bytes.clear();
    }
    Ok(())
}

/// Whether `text` has no number other than a date. Anything that could be a truncated or corrupt
/// score is not a title.
fn is_title(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    let is_corrupt = |character: char| {
        (character.is_control() && character != '\t') || character == char::REPLACEMENT_CHARACTER
    };
    let has_score_syntax = ["score:", "|"].iter().any(|marker| text.contains(marker));
    if "score".starts_with(&text) || has_score_syntax || text.contains(is_corrupt) {
        return false;
    }
    let mut numbers = text
        .split(|character: char| !character.is_ascii_digit())
        .filter(|digits| !digits.is_empty());
    let Some(first_number) = numbers.next() else { return true };
    let is_year = first_number.len() == 4 && ("1970".."2100").contains(&first_number);
    let mut words = text.split(|character: char| !character.is_alphabetic());
    is_year
        && numbers.all(|date_part| date_part.len() <= 2)
        && text.contains(char::is_alphabetic)
        && !words.any(|word| word == "score" || word.parse::<Mode>().is_ok())
}
