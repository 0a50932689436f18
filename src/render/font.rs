//! The proportional UI font: the project's own glyphs for ASCII, and GNU Unifont for everything
//! else.

use std::borrow::Cow;
use std::sync::LazyLock;

use rules::{Point, Rect, Rgb, Sprite, sheet};

use super::Canvas;
use super::canvas::GlyphPixel;

pub(crate) const LINE_HEIGHT: i32 = 16;
const SPACE_WIDTH: i32 = 4;

static ASCII_GLYPHS: LazyLock<Vec<AsciiGlyph>> =
    LazyLock::new(|| sheet!("font", 95).iter().map(AsciiGlyph::from_sprite).collect());

/// The horizontal alignment of text in its area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// Starts at the left edge.
    Left,
    /// Leaves equal margins on both sides.
    Center,
    /// Ends at the right edge.
    Right,
}

/// How a line of text is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// The glyphs' color. The background is not drawn.
    pub color: Rgb,
    /// The horizontal alignment. Text is always centered vertically.
    pub align: Align,
    /// The size of a glyph pixel, in canvas pixels.
    pub scale: i32,
}

impl Style {
    /// Creates a left-aligned style at scale 1.
    pub fn align_left(color: Rgb) -> Self {
        Self { color, align: Align::Left, scale: 1 }
    }

    /// Creates a centered style at scale 1.
    pub fn align_center(color: Rgb) -> Self {
        Self { color, align: Align::Center, scale: 1 }
    }

    /// Creates a right-aligned style at scale 1.
    pub fn align_right(color: Rgb) -> Self {
        Self { color, align: Align::Right, scale: 1 }
    }

    /// Returns this style with each glyph pixel `scale` canvas pixels wide and high.
    pub fn with_scale(self, scale: i32) -> Self {
        Self { scale, ..self }
    }
}

struct AsciiGlyph {
    pixels: Vec<GlyphPixel>,
    advance: i32,
}

impl AsciiGlyph {
    fn from_sprite(sprite: &Sprite) -> Self {
        let points = sprite.spans.iter().flat_map(|span| span.get_rect().iter_points());
        let pixels: Vec<_> = points.map(|Point { x, y }| [x as u8, y as u8]).collect();
        let advance = if pixels.is_empty() { SPACE_WIDTH } else { sprite.bounds.get_right() + 1 };
        Self { pixels, advance }
    }
}

enum Glyph {
    Ascii(&'static AsciiGlyph),
    Unifont(&'static unifont::Glyph),
}

impl Glyph {
    fn from_char(character: char) -> Option<Self> {
        match character {
            ' '..='~' => Some(Self::Ascii(&ASCII_GLYPHS[character as usize - 32])),
            _ if character.is_control() => None,
            _ => unifont::get_glyph(character).map(Self::Unifont),
        }
    }

    fn from_char_or_fallback(character: char) -> Self {
        Self::from_char(character).unwrap_or(Self::Ascii(&ASCII_GLYPHS['?' as usize - 32]))
    }

    fn get_advance(&self) -> i32 {
        match self {
            Self::Ascii(glyph) => glyph.advance,
            Self::Unifont(glyph) => glyph.get_width() as i32 + 1,
        }
    }

    fn get_pixels(&self) -> Cow<'static, [GlyphPixel]> {
        match *self {
            Self::Ascii(glyph) => Cow::Borrowed(&glyph.pixels),
            Self::Unifont(glyph) => {
                let mut pixels = Vec::with_capacity(128);
                for y in 0..LINE_HEIGHT as u8 {
                    // Bit 0 is the leftmost pixel.
                    let row: u32 = match glyph {
                        unifont::Glyph::Halfwidth(rows) => rows[y as usize].reverse_bits().into(),
                        unifont::Glyph::Fullwidth(rows) => rows[y as usize].reverse_bits().into(),
                    };
                    // Emboldened to match the ASCII glyphs, except where that would close a gap.
                    let mut row = row | (row << 1 & !(row >> 1));
                    while let Some(x) = row.lowest_one() {
                        pixels.push([x as u8, y]);
                        row ^= 1 << x;
                    }
                }
                Cow::Owned(pixels)
            }
        }
    }
}

/// Whether the font can draw `character`. A character without a glyph is drawn as `?`.
pub fn has_glyph(character: char) -> bool {
    Glyph::from_char(character).is_some()
}

/// Returns the width of `text` in pixels at scale 1, including the spacing after the last glyph.
pub(crate) fn measure_width(text: &str) -> i32 {
    text.chars().map(|character| Glyph::from_char_or_fallback(character).get_advance()).sum()
}

impl Canvas {
    /// Draws one line of `text`, centered vertically in `area`. Text that is too wide is truncated
    /// with an ellipsis, and counted in `truncated_label_count`.
    pub fn draw_label(&mut self, text: &str, area: Rect, style: Style) {
        let Style { color, align, scale } = style;
        let (mut text, mut width) = (Cow::from(text), measure_width(text) * scale);
        if width > area.w {
            self.truncated_label_count += 1;
            width += measure_width("...") * scale;
            while width > area.w
                && let Some(character) = text.to_mut().pop()
            {
                width -= Glyph::from_char_or_fallback(character).get_advance() * scale;
            }
            text += "...";
        }
        let height = LINE_HEIGHT * scale;
        let spare_width = area.w - width + scale;
        let x = match align {
            Align::Left => 0,
            Align::Center => spare_width / 2,
            Align::Right => spare_width,
        };
        let line = Rect::new(area.x + x, area.y + (area.h - height) / 2, width, height);
        let glyphs = text.chars().map(Glyph::from_char_or_fallback);
        self.draw_glyphs(
            glyphs.map(|glyph| (glyph.get_pixels(), glyph.get_advance())),
            line,
            scale,
            color,
        );
    }
}
