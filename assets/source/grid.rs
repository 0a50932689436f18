//! Reads the text drawings in `grids/`: a line `= name`, then a row of palette letters a line.

use crate::image::Image;
use crate::palette::parse_color;

pub(crate) const OBJECT_GRIDS: &str = include_str!("grids/objects.txt");

pub(crate) fn parse_grid(file: &str, name: &str) -> Image {
    let heading = format!("= {name}");
    let rows: Vec<&[u8]> = file
        .lines()
        .skip_while(|line| *line != heading)
        .skip(1)
        .take_while(|line| !line.is_empty())
        .map(str::as_bytes)
        .collect();
    let width = rows.first().unwrap_or_else(|| panic!("no grid named {name}")).len();
    assert!(rows.iter().all(|row| row.len() == width), "the rows of {name} differ in length");
    Image::from_fn(width as i32, rows.len() as i32, |x, y| {
        parse_color(rows[y as usize][x as usize] as char)
    })
}

/// A grid with an outline round it, which makes it one pixel larger on every side.
pub(crate) fn parse_outlined_grid(file: &str, name: &str) -> Image {
    let fill = parse_grid(file, name);
    fill.crop_region(-1, -1, fill.width + 2, fill.height + 2).with_outline()
}
