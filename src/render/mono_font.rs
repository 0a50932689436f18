//! Monospace text for source code and metrics, using the fonts of `embedded-graphics`.

use std::sync::LazyLock;

use embedded_graphics::mono_font::iso_8859_1::{FONT_6X13, FONT_8X13, FONT_10X20};
use embedded_graphics::mono_font::{MonoFont, MonoTextStyle};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{DrawTarget, Drawable, OriginDimensions, Pixel, PointsIter, Size};
use embedded_graphics::primitives::Line;
use embedded_graphics::text::{self, Baseline};
use rules::{Point, Rect, Rgb};

use super::Canvas;
use super::canvas::GlyphPixel;
use super::font::{Align, Style};
use super::strings::Text;
use super::widgets::Painter;

pub(crate) const CODE_CHAR_WIDTH: i32 = 10;
pub(crate) const CODE_LINE_HEIGHT: i32 = 20;

pub(crate) static LARGE_FONT: LazyLock<MonospaceFont> =
    LazyLock::new(|| MonospaceFont::from_font(&FONT_10X20));
pub(crate) static MEDIUM_FONT: LazyLock<MonospaceFont> =
    LazyLock::new(|| MonospaceFont::from_font(&FONT_8X13));
pub(crate) static SMALL_FONT: LazyLock<MonospaceFont> =
    LazyLock::new(|| MonospaceFont::from_font(&FONT_6X13));

/// The Latin-1 glyphs of a font, rasterized once.
pub struct MonospaceFont {
    /// The width of a character cell, in pixels.
    pub width: i32,
    /// The height of a character cell, in pixels.
    pub height: i32,
    glyphs: Vec<Glyph>,
}

#[derive(Default)]
struct Glyph(Vec<GlyphPixel>);

impl MonospaceFont {
    fn from_font(font: &MonoFont) -> Self {
        let rasterize_glyph = |code: u8| {
            let (mut glyph, style) = (Glyph::default(), MonoTextStyle::new(font, BinaryColor::On));
            let character = char::from(code).to_string();
            let text = text::Text::with_baseline(&character, (0, 0).into(), style, Baseline::Top);
            let Ok(_) = text.draw(&mut glyph);
            glyph
        };
        let Size { width, height } = font.character_size;
        Self {
            width: width as i32,
            height: height as i32,
            glyphs: (0..=255).map(rasterize_glyph).collect(),
        }
    }
}

impl OriginDimensions for Glyph {
    fn size(&self) -> Size {
        Size::new_equal(u8::MAX.into())
    }
}

impl DrawTarget for Glyph {
    type Color = BinaryColor;
    type Error = !;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), !> {
        self.0.extend(pixels.into_iter().map(|Pixel(point, _)| [point.x as u8, point.y as u8]));
        Ok(())
    }
}

impl Canvas {
    /// Draws one line of `text`, centered vertically in `area` and truncated to its width.
    ///
    /// The monospace fonts cover only Latin-1, so other text, such as Chinese, falls back to
    /// [`Self::draw_label`]. `style.scale` applies only in that case.
    pub fn draw_monospace(&mut self, font: &MonospaceFont, text: &str, area: Rect, style: Style) {
        if text.chars().any(|character| u8::try_from(character).is_err()) {
            return self.draw_label(text, area, style);
        }
        let (length, max_length) = (text.chars().count() as i32, (area.w / font.width).max(0));
        self.truncated_label_count += u32::from(length > max_length);
        let width = length.min(max_length) * font.width;
        let spare_width = area.w - width;
        let x = match style.align {
            Align::Left => 0,
            Align::Center => spare_width / 2,
            Align::Right => spare_width,
        };
        let line = Rect::new(area.x + x, area.y + (area.h - font.height) / 2, width, font.height);
        let characters = text.chars().take(max_length as usize);
        let glyphs = characters.map(|character| (&font.glyphs[character as usize].0, font.width));
        self.draw_glyphs(glyphs, line, 1, style.color);
    }

    /// Draws `text` left-aligned in `area`, in the 10 by 20 monospace font.
    pub fn draw_code(&mut self, text: &str, area: Rect, color: Rgb) {
        self.draw_monospace(&LARGE_FONT, text, area, Style::align_left(color));
    }

    /// Draws a 1-pixel line that includes both endpoints.
    pub fn draw_line(&mut self, from: Point, to: Point, color: Rgb) {
        for point in Line::new((from.x, from.y).into(), (to.x, to.y).into()).points() {
            self.set_pixel(Point { x: point.x, y: point.y }, color);
        }
    }
}

impl Painter<'_> {
    /// Localizes `text` and draws it with [`Canvas::draw_code`].
    pub(crate) fn draw_large_text(&mut self, text: Text, area: Rect, color: Rgb) {
        self.canvas.draw_code(&text.to_string(self.language), area, color);
    }
}
