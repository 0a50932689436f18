//! Breaks text into rows of a monospace font.

/// Splits `text` into rows of at most `column_count` cells, at a space where there is one. A
/// character outside Latin-1 counts as two cells, and a control character becomes a space.
pub(super) fn wrap_text(text: &str, column_count: usize) -> Vec<String> {
    let count_cells =
        |text: &str| text.chars().map(|character| 1 + usize::from(character > 'ÿ')).sum::<usize>();
    let (mut rows, mut row) = (Vec::new(), String::new());
    for character in text.chars() {
        row.push(if character.is_control() { ' ' } else { character });
        if count_cells(&row) > column_count {
            let space_index = row.rfind(' ').filter(|&index| !row[..index].trim().is_empty());
            let rest = row.split_off(space_index.unwrap_or(row.floor_char_boundary(row.len() - 1)));
            rows.push(std::mem::replace(&mut row, rest.trim_start().into()));
        }
    }
    rows.push(row);
    rows
}
