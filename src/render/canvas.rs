//! An in-memory frame buffer that clips, and records which tiles each frame draws in.

use std::io::Write;
use std::ops::Range;

use rules::{Point, Rect, Rgb, Sprite};

use super::colors::mix_colors;
use super::prefetch::{PIXELS_PER_CACHE_LINE, prefetch_pixel};
use super::tile_map::TileMap;
use crate::model::Size;

/// The x and y of a set pixel in a glyph's cell. A glyph's spans are too short to be worth filling.
pub(super) type GlyphPixel = [u8; 2];

/// A frame buffer. Drawing methods take page coordinates, and are clipped to the clip rectangle.
#[derive(Clone, Debug, Default)]
pub struct Canvas {
    /// The canvas's bounds. They can extend above and to the left of the page, whose top-left
    /// corner is always the origin.
    area: Rect,
    pixels: Vec<Rgb>,
    clip: Rect,
    tile_map: TileMap,
    /// The number of labels that did not fit their area, over all frames.
    pub truncated_label_count: u32,
}

impl Canvas {
    /// Returns the size in pixels.
    pub fn get_size(&self) -> Size {
        Size::from_rect(self.area)
    }

    /// Returns the pixels in row-major order, from the top.
    pub fn get_pixels(&self) -> &[Rgb] {
        &self.pixels
    }

    /// Returns the bounds in page coordinates. `x` and `y` can be negative.
    pub fn get_area(&self) -> Rect {
        self.area
    }

    /// Returns the clip rectangle in page coordinates.
    pub fn get_clip(&self) -> Rect {
        self.clip
    }

    /// Sets the bounds and the clip rectangle to `area`. If `area` is unchanged, the previous
    /// frame's pixels are kept, and no tile is dirty.
    pub fn begin_frame(&mut self, area: Rect) {
        self.clip = area;
        if std::mem::replace(&mut self.area, area) == area {
            return self.tile_map.begin_frame();
        }
        self.pixels.resize((area.w * area.h) as usize, 0);
        self.tile_map = TileMap::new(area.w as usize, area.h as usize);
    }

    /// Clips subsequent drawing to `area`.
    pub fn set_clip(&mut self, area: Rect) {
        self.clip = area.compute_intersection(self.area).unwrap_or_default();
    }

    /// Returns which tiles have been written since [`Self::begin_frame`].
    pub(super) fn get_tile_map(&self) -> &TileMap {
        &self.tile_map
    }

    /// Like [`Self::fill_rect`], but skips the tiles that have not been drawn in since the last
    /// such fill of their row, if that had the same `color`. So an empty sky costs nothing.
    pub fn fill_background(&mut self, rect: Rect, color: Rgb) {
        let Some(rect) = rect.compute_intersection(self.clip) else { return };
        let ((rows, columns), width) = (self.to_index_ranges(rect), self.area.w as usize);
        self.tile_map.mark_filled(rows, columns, color, |row_index, span| {
            let pixels = &mut self.pixels[row_index * width..][span];
            pixels.chunks(PIXELS_PER_CACHE_LINE).for_each(|line| prefetch_pixel(line, 2 * width));
            pixels.fill(color)
        });
    }

    /// Fills `rect` with opaque `color`.
    pub fn fill_rect(&mut self, rect: Rect, color: Rgb) {
        self.for_each_row(rect, |row| row.fill(color));
    }

    /// Sets one pixel. Does nothing outside the clip rectangle.
    pub fn set_pixel(&mut self, Point { x, y }: Point, color: Rgb) {
        self.fill_rect(Rect::new(x, y, 1, 1), color);
    }

    /// Draws `glyphs` from the left of `line`, with each pixel `scale` wide and high. A glyph is
    /// its pixels and its width. All of them must fit in `line`.
    pub(super) fn draw_glyphs(
        &mut self,
        glyphs: impl Iterator<Item = (impl AsRef<[GlyphPixel]>, i32)>,
        line: Rect,
        scale: i32,
        color: Rgb,
    ) {
        let Some(clip) = self.mark_drawn(line) else { return };
        let (area, is_clipped, mut left) = (self.area, clip != line, line.x);
        for (pixels, width) in glyphs {
            for offset in Rect::new(left, line.y, scale, scale).iter_points() {
                for &[x, y] in pixels.as_ref() {
                    let (x, y) = (offset.x + i32::from(x) * scale, offset.y + i32::from(y) * scale);
                    if !is_clipped || clip.contains(Point { x, y }) {
                        self.pixels[compute_index(area, x, y)] = color;
                    }
                }
            }
            left += width * scale;
        }
    }

    /// Blends `color` over `rect`, with `opacity` from 0 to 256.
    pub fn blend_rect(&mut self, rect: Rect, color: Rgb, opacity: u32) {
        self.for_each_row(rect, |row| {
            row.iter_mut().for_each(|pixel| *pixel = mix_colors(*pixel, color, opacity))
        });
    }

    /// Fills a rectangle, except for a 2-pixel bevel at each corner.
    pub fn fill_rounded_rect(&mut self, Rect { x, y, w, h }: Rect, color: Rgb) {
        for (inset, y) in [(2, y), (1, y + 1), (1, y + h - 2), (2, y + h - 1)] {
            self.fill_rect(Rect::new(x + inset, y, w - 2 * inset, 1), color);
        }
        self.fill_rect(Rect::new(x, y + 2, w, h - 4), color);
    }

    /// Draws a 1-pixel border just inside a rectangle.
    pub fn draw_outline(&mut self, Rect { x, y, w, h }: Rect, color: Rgb) {
        for edge in [(x, y, w, 1), (x, y + h - 1, w, 1), (x, y, 1, h), (x + w - 1, y, 1, h)] {
            self.fill_rect(Rect::new(edge.0, edge.1, edge.2, edge.3), color);
        }
    }

    /// Draws the opaque pixels of `sprite`, with its top-left corner at `position`.
    pub fn draw_sprite(&mut self, sprite: &Sprite, position: Point) {
        for span in &sprite.spans {
            self.copy_row(&span.colors, span.get_rect().translate_by(position));
        }
    }

    /// Like [`Self::draw_sprite`], but sets each pixel to `blend(canvas_color, sprite_color)`.
    pub fn blend_sprite(
        &mut self,
        sprite: &Sprite,
        position: Point,
        blend: impl Fn(Rgb, Rgb) -> Rgb,
    ) {
        for span in &sprite.spans {
            let (target, clipped_width) =
                (span.get_rect().translate_by(position), self.clip.x - span.start.x - position.x);
            self.for_each_row(target, |row| {
                for (pixel, &color) in
                    row.iter_mut().zip(&span.colors[clipped_width.max(0) as usize..])
                {
                    *pixel = blend(*pixel, color);
                }
            });
        }
    }

    /// Returns the color at a point, ignoring the clip rectangle. The point must be inside
    /// [`Self::get_area`]: otherwise this panics or returns another pixel.
    pub fn get_pixel(&self, Point { x, y }: Point) -> Rgb {
        self.pixels[compute_index(self.area, x, y)]
    }

    /// Moves the pixels in the clip rectangle down by `offset_y` rows, or up if it is negative. The
    /// vacated rows keep their contents.
    pub fn shift_rows(&mut self, offset_y: i32) {
        self.mark_drawn(self.clip);
        let Rect { x, y, w, h } = self.clip;
        for step in 0..h - offset_y.abs() {
            let row = if offset_y > 0 { h - 1 - step } else { step };
            let (source, target) = (
                compute_index(self.area, x, y + row - offset_y),
                compute_index(self.area, x, y + row),
            );
            self.pixels.copy_within(source..source + w as usize, target);
        }
    }

    /// Fills `area` with the region whose top-left corner is `origin`, scaled by 2.
    pub fn magnify_region(&mut self, origin: Point, area: Rect) {
        let original = self.pixels.clone();
        for Point { x, y } in area.iter_points() {
            let source =
                compute_index(self.area, origin.x + (x - area.x) / 2, origin.y + (y - area.y) / 2);
            self.set_pixel(Point { x, y }, original[source]);
        }
    }

    /// Encodes the whole canvas as an RGB PNG. Fails if the canvas is empty or `output` fails.
    pub fn write_png(&self, output: impl Write) -> Result<(), png::EncodingError> {
        let mut encoder = png::Encoder::new(output, self.get_size().width, self.get_size().height);
        encoder.set_color(png::ColorType::Rgb);
        let bytes: Vec<u8> =
            self.pixels.iter().flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(1)).collect();
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&bytes)?;
        writer.finish()
    }

    /// Copies `colors` to `target`, which is one row of that many pixels.
    pub(super) fn copy_row(&mut self, colors: &[Rgb], target: Rect) {
        let clipped_width = (self.clip.x - target.x).max(0) as usize;
        self.for_each_row(target, |row| row.copy_from_slice(&colors[clipped_width..][..row.len()]));
    }

    /// Returns the rows and the columns of `rect`, counted from the canvas's top-left corner.
    fn to_index_ranges(&self, rect: Rect) -> (Range<usize>, Range<usize>) {
        let (top, left) = ((rect.y - self.area.y) as usize, (rect.x - self.area.x) as usize);
        (top..top + rect.h as usize, left..left + rect.w as usize)
    }

    /// Clips `rect`, and records that its tiles are about to be written.
    #[inline(always)]
    fn mark_drawn(&mut self, rect: Rect) -> Option<Rect> {
        let rect = rect.compute_intersection(self.clip)?;
        let (rows, columns) = self.to_index_ranges(rect);
        self.tile_map.mark_drawn(rows, columns);
        Some(rect)
    }

    fn for_each_row(&mut self, rect: Rect, mut visit_row: impl FnMut(&mut [Rgb])) {
        let Some(rect) = self.mark_drawn(rect) else { return };
        for y in rect.y..rect.get_bottom() {
            let start = compute_index(self.area, rect.x, y);
            visit_row(&mut self.pixels[start..][..rect.w as usize]);
        }
    }
}

/// Returns the index of the pixel at `x` and `y`, in a canvas whose bounds are `area`.
fn compute_index(area: Rect, x: i32, y: i32) -> usize {
    ((y - area.y) * area.w + x - area.x) as usize
}
