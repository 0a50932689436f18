//! Records which tiles of a canvas have been drawn in, so that a frame need not touch the others.

use std::ops::Range;

use rules::Rgb;

use super::tiles::{TileLayout, TileMask};

/// Rows and columns are counted from the top left of the canvas.
#[derive(Clone, Debug, Default)]
pub(super) struct TileMap {
    pub layout: TileLayout,
    rows: Vec<RowState>,
}

/// What is known about a row without reading its pixels.
#[derive(Clone, Copy, Debug)]
struct RowState {
    /// The color of every pixel outside `foreground_tiles`.
    background_color: Rgb,
    foreground_tiles: TileMask,
    /// The tiles that have been written since [`TileMap::begin_frame`].
    dirty_tiles: TileMask,
}

impl TileMap {
    /// Creates a map for pixels of unknown colors, in which every tile is dirty.
    pub(super) fn new(row_width: usize, row_count: usize) -> Self {
        let (foreground_tiles, dirty_tiles) = (TileMask::MAX, TileMask::MAX);
        let row = RowState { background_color: 0, foreground_tiles, dirty_tiles };
        Self { layout: TileLayout::from_row_width(row_width), rows: vec![row; row_count] }
    }

    /// Marks every tile as not dirty.
    pub(super) fn begin_frame(&mut self) {
        self.rows.iter_mut().for_each(|row| row.dirty_tiles = 0);
    }

    /// Returns the tiles of a row that have been written since [`Self::begin_frame`].
    pub(super) fn get_dirty_tiles(&self, row_index: usize) -> TileMask {
        self.rows[row_index].dirty_tiles
    }

    /// Records that a rectangle is being written with any colors.
    #[inline(always)]
    pub(super) fn mark_drawn(&mut self, rows: Range<usize>, columns: Range<usize>) {
        let tiles = self.layout.get_overlapping_tiles(columns);
        for row in &mut self.rows[rows] {
            row.foreground_tiles |= tiles;
            row.dirty_tiles |= tiles;
        }
    }

    /// Records that a rectangle is being filled with `color`. Calls `fill_span` with the row index
    /// and the columns of each part of it that may have another color now.
    pub(super) fn mark_filled(
        &mut self,
        rows: Range<usize>,
        columns: Range<usize>,
        color: Rgb,
        mut fill_span: impl FnMut(usize, Range<usize>),
    ) {
        let tiles = self.layout.get_overlapping_tiles(columns.clone());
        let outer_tiles = self.layout.get_outer_tiles(columns.clone());
        for (row_index, row) in rows.clone().zip(&mut self.rows[rows]) {
            if std::mem::replace(&mut row.background_color, color) != color {
                row.foreground_tiles = TileMask::MAX;
            }
            for span in self.layout.iter_column_ranges(row.foreground_tiles & tiles) {
                fill_span(row_index, span.start.max(columns.start)..span.end.min(columns.end));
            }
            row.dirty_tiles |= row.foreground_tiles & tiles;
            row.foreground_tiles &= outer_tiles;
        }
    }
}
