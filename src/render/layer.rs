//! A background sprite, in the form that is cheapest to draw.
//!
//! Between two frames the caches go cold, so drawing costs what it reads. Most of a background is
//! long runs of one color, which need no read.

use std::ops::Range;

use rules::{Point, Rect, Rgb, Sprite};

use super::Canvas;

/// A shorter run is cheaper to copy with its neighbors than to fill.
const MIN_FILL_WIDTH: usize = 160;

#[derive(Clone)]
pub(super) struct Layer {
    pub height: i32,
    /// The number of rows, counted from the bottom, that have no transparent pixel.
    pub opaque_height: i32,
    /// Each is one row high, with its indices in `colors`: one for each pixel, or one for all.
    segments: Vec<(Rect, Range<u32>)>,
    colors: Vec<Rgb>,
}

impl Layer {
    pub(super) fn from_sprite(sprite: &Sprite) -> Self {
        let (mut segments, mut colors) = (Vec::<(Rect, Range<u32>)>::new(), Vec::new());
        for span in &sprite.spans {
            let (mut x, mut is_copy_open) = (span.start.x, false);
            for run in span.colors.chunk_by(|left, right| left == right) {
                let (is_fill, first_index) = (run.len() >= MIN_FILL_WIDTH, colors.len() as u32);
                if is_fill || !is_copy_open {
                    segments.push((Rect::new(x, span.start.y, 0, 1), first_index..first_index));
                }
                colors.extend(if is_fill { &run[..1] } else { run });
                let (rect, indices) = segments.last_mut().expect("the run has a segment");
                (rect.w, indices.end) = (rect.w + run.len() as i32, colors.len() as u32);
                (x, is_copy_open) = (rect.get_right(), !is_fill);
            }
        }
        let rows = sprite.spans.iter().rev().zip((0..sprite.height).rev());
        let opaque_rows =
            rows.take_while(|&(span, y)| span.get_rect() == Rect::new(0, y, sprite.width, 1));
        Self { height: sprite.height, opaque_height: opaque_rows.count() as i32, segments, colors }
    }

    /// Returns a copy with `transform` applied to every color.
    pub(super) fn map_colors(&self, transform: impl Fn(Rgb) -> Rgb) -> Self {
        Self {
            colors: self.colors.iter().copied().map(transform).collect(),
            segments: self.segments.clone(),
            ..*self
        }
    }

    /// Returns the color of the last pixel of the last row.
    pub(super) fn get_last_color(&self) -> Rgb {
        self.colors.last().copied().unwrap_or_default()
    }

    /// Repeats the layer every `period` pixels across the clip rectangle, with a corner at
    /// `position`.
    pub(super) fn draw_tiled(&self, canvas: &mut Canvas, position: Point, period: i32) {
        let clip = canvas.get_clip();
        let first_x = clip.x - period + (position.x - clip.x).rem_euclid(period);
        let is_visible = |(rect, _): &&(Rect, _)| rect.y + position.y < clip.get_bottom();
        for (rect, indices) in self.segments.iter().take_while(is_visible) {
            let mut target = rect.translate_by(Point { x: first_x, ..position });
            let colors = &self.colors[indices.start as usize..indices.end as usize];
            if let &[color] = colors
                && rect.w == period
            {
                canvas.fill_background(Rect { x: clip.x, w: clip.w, ..target }, color);
                continue;
            }
            if target.get_right() <= clip.x {
                target.x += period;
            }
            while target.x < clip.get_right() {
                match colors {
                    &[color] => canvas.fill_rect(target, color),
                    colors => canvas.copy_row(colors, target),
                }
                target.x += period;
            }
        }
    }
}
