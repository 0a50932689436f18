//! An image whose pixels are either solid or empty, because the game collides by opaque pixel.

use crate::palette::{Color, OUTLINE};
use std::{error::Error, fs::File, io::BufWriter, path::Path};

#[derive(Clone)]
pub(crate) struct Image {
    pub width: i32,
    pub height: i32,
    pixels: Vec<Option<Color>>,
}

impl Image {
    pub(crate) fn new(width: i32, height: i32) -> Self {
        Self::from_fn(width, height, |_, _| None)
    }

    /// Asks `compute_color` for every pixel, row by row.
    pub(crate) fn from_fn(
        width: i32,
        height: i32,
        mut compute_color: impl FnMut(i32, i32) -> Option<Color>,
    ) -> Self {
        let pixels = (0..width * height).map(|i| compute_color(i % width, i / width)).collect();
        Self { width, height, pixels }
    }

    /// One row of equal cells, each image at its cell's left and bottom.
    pub(crate) fn from_cells(width: i32, height: i32, cells: &[Image]) -> Self {
        let mut sheet = Self::new(width * cells.len() as i32, height);
        for (i, cell) in (0..).zip(cells) {
            assert!(
                cell.width <= width && cell.height <= height,
                "cell {i} is {}x{}, over {width}x{height}",
                cell.width,
                cell.height
            );
            sheet.draw_image(cell, i * width, height - cell.height);
        }
        sheet
    }

    fn compute_index(&self, x: i32, y: i32) -> Option<usize> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        inside.then(|| (y * self.width + x) as usize)
    }

    pub(crate) fn get_pixel(&self, x: i32, y: i32) -> Option<Color> {
        self.pixels[self.compute_index(x, y)?]
    }

    pub(crate) fn is_opaque(&self, x: i32, y: i32) -> bool {
        self.get_pixel(x, y).is_some()
    }

    pub(crate) fn set_pixel(&mut self, x: i32, y: i32, color: Color) {
        if let Some(i) = self.compute_index(x, y) {
            self.pixels[i] = Some(color);
        }
    }

    pub(crate) fn draw_image(&mut self, other: &Image, left: i32, top: i32) {
        for (i, pixel) in (0..).zip(&other.pixels) {
            if let Some(color) = *pixel {
                self.set_pixel(left + i % other.width, top + i / other.width, color);
            }
        }
    }

    /// Draws across the left and right edges, so that the image still tiles.
    pub(crate) fn draw_wrapped(&mut self, other: &Image, left: i32, top: i32) {
        for shift in [-self.width, 0, self.width] {
            self.draw_image(other, left + shift, top);
        }
    }

    pub(crate) fn map_colors(&self, change: impl Fn(Color) -> Color) -> Self {
        Self::from_fn(self.width, self.height, |x, y| self.get_pixel(x, y).map(&change))
    }

    pub(crate) fn crop_region(&self, left: i32, top: i32, width: i32, height: i32) -> Self {
        Self::from_fn(width, height, |x, y| self.get_pixel(left + x, top + y))
    }

    /// Adds a one-pixel border without changing the image's size.
    pub(crate) fn with_border(&self, color: Color) -> Self {
        Self::from_fn(self.width, self.height, |x, y| {
            let beside = [(-1, 0), (1, 0), (0, -1), (0, 1)]
                .iter()
                .any(|(dx, dy)| self.is_opaque(x + dx, y + dy));
            self.get_pixel(x, y).or(beside.then_some(color))
        })
    }

    pub(crate) fn with_outline(&self) -> Self {
        self.with_border(OUTLINE)
    }

    pub(crate) fn to_rgba(&self) -> Vec<u8> {
        let rgba = |pixel: &Option<Color>| pixel.map_or([0; 4], |c| (c << 8 | 0xff).to_be_bytes());
        self.pixels.iter().flat_map(rgba).collect()
    }

    pub(crate) fn save_png(&self, path: &Path) -> Result<(), Box<dyn Error>> {
        let file = BufWriter::new(File::create(path)?);
        let mut encoder = png::Encoder::new(file, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_depth(png::BitDepth::Eight);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.to_rgba())?;
        Ok(writer.finish()?)
    }
}

/// An empty image, after `draw` has drawn on it.
pub(crate) fn create_cell(width: i32, height: i32, draw: impl Fn(&mut Image)) -> Image {
    let mut cell = Image::new(width, height);
    draw(&mut cell);
    cell
}
