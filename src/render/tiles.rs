//! Divides a row of pixels into at most 64 tiles, so that a set of columns is one integer.

use std::ops::Range;

/// A set of the tiles of one row. Bit 0 is the leftmost.
pub(super) type TileMask = u64;

/// The pixels in a block, which is one SIMD vector. A tile is a power-of-two number of blocks.
pub(super) const BLOCK_WIDTH: usize = 8;

/// Converts between columns and tiles, for rows of one width.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TileLayout {
    row_width: usize,
    /// The base-2 logarithm of the tile width.
    shift: u32,
}

impl TileLayout {
    pub(super) fn from_row_width(row_width: usize) -> Self {
        let tile_width = row_width.div_ceil(TileMask::BITS as usize).next_power_of_two();
        Self { row_width, shift: tile_width.max(BLOCK_WIDTH).ilog2() }
    }

    /// Returns the tile that contains `column`.
    pub(super) fn get_tile(self, column: usize) -> TileMask {
        1 << (column >> self.shift)
    }

    /// Returns the tiles that contain any of `columns`.
    pub(super) fn get_overlapping_tiles(self, columns: Range<usize>) -> TileMask {
        if columns.is_empty() {
            return 0;
        }
        let (first, last) = (self.get_tile(columns.start), self.get_tile(columns.end - 1));
        last | (last - first)
    }

    /// Returns the tiles that contain any column outside `columns`.
    pub(super) fn get_outer_tiles(self, columns: Range<usize>) -> TileMask {
        self.get_overlapping_tiles(0..columns.start)
            | self.get_overlapping_tiles(columns.end..self.row_width)
    }

    /// Returns the columns from the first tile of `mask` to its last, or `None` if it is empty.
    pub(super) fn compute_extent(self, mask: TileMask) -> Option<Range<usize>> {
        Some(self.get_columns(mask.lowest_one()?..mask.highest_one()? + 1))
    }

    /// Yields the columns of each run of adjacent tiles in `mask`, from the left.
    pub(super) fn iter_column_ranges(self, mask: TileMask) -> impl Iterator<Item = Range<usize>> {
        let mut mask = mask & self.get_overlapping_tiles(0..self.row_width);
        std::iter::from_fn(move || {
            let start = mask.lowest_one()?;
            let end = start + (mask >> start).trailing_ones();
            mask &= TileMask::MAX.unbounded_shl(end);
            Some(self.get_columns(start..end))
        })
    }

    fn get_columns(self, Range { start, end }: Range<u32>) -> Range<usize> {
        (start as usize) << self.shift..((end as usize) << self.shift).min(self.row_width)
    }
}
