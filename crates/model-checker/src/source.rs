//! Reads the checked program's source, to quote its lines and to name its objects.

use crate::operation::SourceLocation;

/// Returns the line `line_number` of `file`, or `None` if that cannot be read.
pub(crate) fn read_source_line(file: &str, line_number: u32) -> Option<String> {
    std::fs::read_to_string(file).ok()?.lines().nth(line_number as usize - 1).map(String::from)
}

/// Returns the variable, static or field that the expression at `location` initializes. For a
/// pair, such as the ends of a channel, returns both.
pub(crate) fn find_variable_name(location: SourceLocation) -> Option<String> {
    let line = read_source_line(location.file(), location.line())?;
    let prefix: String = line.chars().take(location.column() as usize - 1).collect();

    let pattern = match (prefix.trim_end().strip_suffix(':'), prefix.split_once('=')) {
        (Some(field), _) => field.rsplit(is_separator).next()?,
        (None, Some((binding, _))) => {
            binding.split_once("let ").or(binding.split_once("static "))?.1.split(':').next()?
        }
        (None, None) => return None,
    };
    let names: Vec<_> =
        pattern.split(is_separator).filter(|name| !["", "_", "mut"].contains(name)).collect();
    (1..=2).contains(&names.len()).then(|| names.join("/"))
}

/// Returns the variable or field whose method is called at `location`, such as `x` in `pose.x.load`.
pub(crate) fn find_receiver_name(location: SourceLocation) -> Option<String> {
    let line =
        read_source_line(location.file(), location.line()).filter(|_| !is_in_checker(location))?;
    let prefix: String = line.chars().take(location.column() as usize - 1).collect();
    let name = prefix.strip_suffix('.')?.rsplit(is_separator).next()?;
    name.starts_with(char::is_alphabetic).then(|| name.into())
}

fn is_separator(character: char) -> bool {
    !character.is_alphanumeric() && character != '_'
}

/// Returns `location` as `file.rs:12`, without its directory.
pub(crate) fn format_location(location: &std::panic::Location) -> String {
    format_file_line(location.file(), location.line())
}

pub(crate) fn format_file_line(file: &str, line: u32) -> String {
    format!("{}:{line}", file.rsplit(['/', '\\']).next().unwrap_or(file))
}

/// Returns whether `location` is in this crate, as it is for an operation in a destructor.
pub(crate) fn is_in_checker(location: SourceLocation) -> bool {
    location.file().starts_with(file!().trim_suffix("source.rs"))
}
