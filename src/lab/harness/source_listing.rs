//! Extracts each code column's function from a lab's source text.

use super::Lab;
use crate::messages::{DiffKind, SourceLine};

/// Returns the lines of each column of the variant at `variant_index`. For the fixed variant,
/// which is the last, they are a diff against the first.
pub(super) fn extract_columns(lab: &Lab, variant_index: usize) -> Vec<Vec<SourceLine>> {
    let variants = lab.info.variants;
    let extract_column = |name: &&str| {
        let lines = extract_function(lab.source, variants[variant_index].module_name, name);
        if variant_index + 1 < variants.len() {
            return lines;
        }
        let broken_lines = extract_function(lab.source, variants[0].module_name, name);
        let to_texts =
            |lines: &[SourceLine]| lines.iter().map(|line| line.text).collect::<Vec<_>>();
        let (mut old_lines, mut new_lines) = (broken_lines.iter().copied(), lines.iter().copied());
        let mark_as = |diff_kind| move |line| SourceLine { diff_kind, ..line };
        let take_line = |difference| match difference {
            diff::Result::Left(_) => old_lines.next().map(mark_as(DiffKind::Removed)),
            diff::Result::Right(_) => new_lines.next().map(mark_as(DiffKind::Added)),
            diff::Result::Both(..) => old_lines.next().and(new_lines.next()),
        };
        diff::slice(&to_texts(&broken_lines), &to_texts(&lines))
            .into_iter()
            .filter_map(take_line)
            .collect()
    };
    lab.info.columns.iter().map(extract_column).collect()
}

/// Returns the lines of the function `name`, without its visibility. It searches `module_name`
/// first and then the top level, and returns no lines if neither has it. It relies on rustfmt's
/// indentation.
fn extract_function(source: &'static str, module_name: &str, name: &str) -> Vec<SourceLine> {
    let find_function = |indent: &str, start_index: usize, line_count: usize| {
        let lines = (1..).zip(source.lines()).skip(start_index).take(line_count);
        let mut lines = lines.map(|(line_number, line)| SourceLine {
            text: line.trim_prefix(indent).trim_prefix("pub ").trim_prefix("pub(crate) "),
            line_number,
            diff_kind: DiffKind::Unchanged,
        });
        let signature = lines.find(|line| line.text.starts_with(&format!("fn {name}(")))?;
        let mut function_lines = vec![signature];
        while function_lines.last()?.text != "}" {
            function_lines.push(lines.next()?);
        }
        Some(function_lines)
    };
    let module_start = source.lines().position(|line| line == format!("mod {module_name} {{"));
    let module_function = module_start.and_then(|start| {
        find_function("    ", start, source.lines().skip(start).position(|line| line == "}")?)
    });
    module_function.or_else(|| find_function("", 0, usize::MAX)).unwrap_or_default()
}
