//! Warnings on standard error.

use std::fmt::Display;
use std::io::Write;

/// Writes `message` to standard error as one line, prefixed with the program name. Control
/// characters are escaped, because the message may quote a user's file.
pub fn log_warning(message: impl Display) {
    let mut line = String::new();
    for character in message.to_string().chars() {
        if character.is_control() {
            line.extend(character.escape_default());
        } else {
            line.push(character);
        }
    }
    // `eprintln!` would panic on a closed pipe.
    let _ = writeln!(std::io::stderr(), "{}: {line}", crate::PROGRAM_NAME);
}
