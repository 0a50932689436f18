//! Cards, buttons and medals.

use std::sync::LazyLock;

use rules::{Point, Rect, Rgb, Sprite, sheet};

use super::colors::{CREAM, DARK_GOLD, DARK_PLUM, DARK_SAND, GOLD, RED, SAND, WHITE};
use super::font::Style;
use super::{Canvas, Text};
use crate::model::Language;

/// The card behind the leaderboard, the settings pages and the list of labs.
pub(crate) const WIDE_CARD: Rect = Rect::new(30, 5, 740, 248);

static MEDAL_SPRITES: LazyLock<Vec<Sprite>> = LazyLock::new(|| sheet!("medal", 3));

/// A canvas, and the language of the text drawn on it.
pub(crate) struct Painter<'a> {
    pub canvas: &'a mut Canvas,
    pub language: Language,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ButtonStyle {
    Normal,
    Focused,
    /// The active tab or mode.
    Selected,
}

impl Painter<'_> {
    /// Localizes `text` and draws it with [`Canvas::draw_label`].
    pub(crate) fn draw_text(&mut self, text: Text, area: Rect, style: Style) {
        self.canvas.draw_label(&text.to_string(self.language), area, style);
    }

    /// Draws an empty card in `rect`, with a drop shadow that extends outside it.
    pub(crate) fn draw_card(&mut self, rect: Rect) {
        // Only the shadow's right and bottom edges are visible.
        let (right, bottom) = (rect.get_right() - 2, rect.get_bottom() - 2);
        self.canvas.blend_rect(Rect::new(right, rect.y + 4, 5, rect.h - 6), DARK_PLUM, 70);
        self.canvas.blend_rect(Rect::new(rect.x + 3, bottom, rect.w, 6), DARK_PLUM, 70);
        self.canvas.fill_rounded_rect(rect, DARK_PLUM);
        self.canvas.fill_rounded_rect(rect.inset_by(2), DARK_SAND);
        self.canvas.fill_rounded_rect(Rect { h: rect.h - 7, ..rect.inset_by(2) }, CREAM);
    }

    /// Draws a button without its label. Returns the label's area and text color.
    pub(crate) fn draw_button(&mut self, rect: Rect, style: ButtonStyle) -> (Rect, Rgb) {
        let (face_color, edge_color, text_color) = match style {
            ButtonStyle::Normal => (SAND, DARK_SAND, DARK_PLUM),
            ButtonStyle::Focused => (GOLD, DARK_GOLD, DARK_PLUM),
            ButtonStyle::Selected => (RED, DARK_PLUM, WHITE),
        };
        // The thicker border marks the focus without relying on color.
        self.canvas.fill_rounded_rect(
            rect.inset_by(if style == ButtonStyle::Focused { -2 } else { 0 }),
            DARK_PLUM,
        );
        self.canvas.fill_rounded_rect(rect.inset_by(1), edge_color);
        self.canvas.fill_rounded_rect(Rect { h: rect.h - 5, ..rect.inset_by(1) }, face_color);
        (Rect::new(rect.x + 6, rect.y, rect.w - 12, rect.h - 2), text_color)
    }

    /// Draws the medal for the zero-based `rank_index`. Draws nothing if it is above 2.
    pub(crate) fn draw_medal(&mut self, rank_index: usize, position: Point) {
        if let Some(medal) = MEDAL_SPRITES.get(rank_index) {
            self.canvas.draw_sprite(medal, position);
        }
    }
}

/// Returns a row inside the side margins of `card`, `offset_y` pixels below its top.
pub(crate) fn get_card_row(card: Rect, offset_y: i32, height: i32) -> Rect {
    Rect::new(card.x + 10, card.y + offset_y, card.w - 20, height)
}
