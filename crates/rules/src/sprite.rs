//! Sprites. They are part of the rules because collision detection tests the pixels that are drawn.

use std::io::Cursor;

use super::{Point, Rect};

/// A color as `0xRRGGBB`.
pub type Rgb = u32;

/// Embeds `assets/sprites/NAME.png` in the binary, and decodes it into `$cell_count` sprites.
#[macro_export]
macro_rules! sheet {
    ($name:expr, $cell_count:expr) => {
        $crate::Sprite::decode_sheet(
            assets::include_asset!(concat!("sprites/", $name, ".png")),
            $cell_count,
        )
    };
}

/// An image whose pixels are either opaque or transparent, stored as horizontal spans.
#[derive(Clone, Debug)]
pub struct Sprite {
    /// In pixels, including transparent margins.
    pub width: i32,
    /// In pixels, including transparent margins.
    pub height: i32,
    /// The bounding box of the opaque pixels.
    pub bounds: Rect,
    /// The opaque pixels in row-major order. Drawing a span is one copy.
    pub spans: Vec<Span>,
}

/// Consecutive opaque pixels of one row.
#[derive(Clone, Debug)]
pub struct Span {
    /// The leftmost pixel, relative to the sprite's top-left corner.
    pub start: Point,
    /// One color per pixel, from left to right.
    pub colors: Vec<Rgb>,
}

impl Span {
    /// Returns the rectangle, one pixel high, that the span covers within its sprite.
    pub fn get_rect(&self) -> Rect {
        Rect::new(self.start.x, self.start.y, self.colors.len() as i32, 1)
    }
}

impl Sprite {
    /// Decodes `png`, which must be 8-bit RGBA, and splits it into a row of `cell_count` sprites of
    /// equal width. A pixel is opaque unless its alpha is 0.
    ///
    /// # Panics
    ///
    /// If `png` cannot be decoded, or `cell_count` is 0.
    pub fn decode_sheet(png: &[u8], cell_count: usize) -> Vec<Self> {
        let mut reader =
            png::Decoder::new(Cursor::new(png)).read_info().expect("invalid PNG header");
        let mut bytes = vec![0; reader.output_buffer_size().expect("PNG is too large")];
        let info = reader.next_frame(&mut bytes).expect("invalid PNG image data");
        let (pixels, _) = bytes.as_chunks::<4>();
        let width = info.width as usize / cell_count;
        let decode_cell = |index: usize| {
            Self::from_fn(width as i32, info.height as i32, |Point { x, y }| {
                let [r, g, b, a] =
                    pixels[y as usize * info.width as usize + index * width + x as usize];
                (a > 0).then_some(u32::from_be_bytes([0, r, g, b]))
            })
        };
        (0..cell_count).map(decode_cell).collect()
    }

    /// Creates a sprite by calling `get_pixel` for each pixel. `None` is transparent.
    pub fn from_fn(width: i32, height: i32, get_pixel: impl Fn(Point) -> Option<Rgb>) -> Self {
        let mut spans: Vec<Span> = Vec::new();
        for point in Rect::new(0, 0, width, height).iter_points() {
            let Some(color) = get_pixel(point) else { continue };
            match spans.last_mut() {
                Some(span) if span.start.y == point.y && span.get_rect().get_right() == point.x => {
                    span.colors.push(color)
                }
                _ => spans.push(Span { start: point, colors: vec![color] }),
            }
        }
        let bounds =
            spans.iter().map(Span::get_rect).reduce(Rect::compute_union).unwrap_or_default();
        Self { width, height, bounds, spans }
    }

    /// Returns the color at `point`, or `None` if that is transparent or outside the sprite.
    pub fn get_color(&self, point: Point) -> Option<Rgb> {
        let end_index =
            self.spans.partition_point(|span| (span.start.y, span.start.x) <= (point.y, point.x));
        let span = self.spans[..end_index].last().filter(|span| span.get_rect().contains(point))?;
        Some(span.colors[(point.x - span.start.x) as usize])
    }

    /// Returns whether the sprite has a color at `point`, which may be outside it.
    pub fn is_opaque(&self, point: Point) -> bool {
        self.get_color(point).is_some()
    }

    /// Returns a copy with `transform` applied to every opaque pixel.
    pub fn map_colors(&self, transform: impl Fn(Rgb) -> Rgb) -> Self {
        let mut sprite = self.clone();
        for color in sprite.spans.iter_mut().flat_map(|span| &mut span.colors) {
            *color = transform(*color);
        }
        sprite
    }
}
