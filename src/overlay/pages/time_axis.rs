//! The horizontal axis that the timeline and the cores page share.

use std::ops::Range;
use std::time::Instant;

use rules::Rect;

use crate::overlay::style::{
    BODY_AREA, BORDER_COLOR, DIM_TEXT_COLOR, LINE_HEIGHT, TIME_ROWS_AREA, format_duration,
};
use crate::render::Canvas;
use crate::render::font::Style;
use crate::render::mono_font::LARGE_FONT;

const NAME_COLUMN_WIDTH: i32 = 150;
/// The least distance between two labeled grid lines.
const GRID_SPACING: i32 = 170;

/// Maps `time_range` linearly to `columns`.
#[derive(Clone)]
pub(super) struct TimeAxis {
    pub time_range: Range<Instant>,
    pub columns: Range<i32>,
}

impl TimeAxis {
    /// Creates an axis across the page, right of the rows' names.
    pub(super) fn from_time_range(time_range: Range<Instant>) -> Self {
        Self { time_range, columns: BODY_AREA.x + NAME_COLUMN_WIDTH..BODY_AREA.get_right() }
    }

    /// A time outside `time_range` gives the nearer end.
    pub(super) fn compute_x(&self, time: Instant) -> i32 {
        let fraction = (time - self.time_range.start)
            .div_duration_f64(self.time_range.end - self.time_range.start);
        (self.columns.start + (fraction.min(1.0) * self.columns.len() as f64) as i32)
            .min(self.columns.end - 1)
    }

    /// Returns the part of `row` from `start` to `end`, or `None` outside `time_range`. A bar is at
    /// least 1 pixel wide, or most turns would be invisible.
    pub(super) fn compute_bar_rect(
        &self,
        row: Rect,
        Range { start, end }: Range<Instant>,
    ) -> Option<Rect> {
        let x = self.compute_x(start);
        (end >= self.time_range.start && start <= self.time_range.end).then(|| Rect {
            x,
            w: (self.compute_x(end) - x).max(1),
            ..row
        })
    }

    /// Draws vertical lines, each labeled with its time since `zero_time`.
    pub(super) fn draw_grid(&self, canvas: &mut Canvas, zero_time: Instant) {
        let line_count = (self.columns.len() as i32 / GRID_SPACING).clamp(1, 5) as u32;
        let first_time = zero_time.max(self.time_range.start);
        for index in 1..=line_count {
            let time = first_time + (self.time_range.end - first_time) * index / line_count;
            let (x, top) = (self.compute_x(time), TIME_ROWS_AREA.y);
            canvas.fill_rect(Rect::new(x, top - 4, 1, TIME_ROWS_AREA.h + 4), BORDER_COLOR);
            let label_area = Rect::new(x - 80, top - LINE_HEIGHT, 78, LINE_HEIGHT);
            canvas.draw_monospace(
                &LARGE_FONT,
                &format_duration(time - zero_time),
                label_area,
                Style::align_right(DIM_TEXT_COLOR),
            );
        }
    }
}
