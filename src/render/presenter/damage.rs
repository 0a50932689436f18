//! Finds which of the tiles that a frame has drawn differ from the previous frame. Most are drawn
//! in the same flat color again.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;
use rules::Rgb;

use crate::render::Canvas;
use crate::render::prefetch::prefetch_pixel;
use crate::render::tiles::{BLOCK_WIDTH, TileMask};

#[derive(Default)]
pub(super) struct DamageTracker {
    previous_frame: Vec<Rgb>,
    /// Each row's changed tiles in the latest frame and in the frame before it.
    row_masks: Vec<[TileMask; 2]>,
}

impl DamageTracker {
    /// Marks the whole of the next frame as changed.
    pub(crate) fn invalidate_frame(&mut self) {
        self.previous_frame.clear();
    }

    /// Compares the dirty tiles of `canvas` with the previous frame, and stores them for the next
    /// call. It must be called for every frame of `canvas`, or after [`Self::invalidate_frame`].
    ///
    /// Passes each changed block of 8 pixels, with its x and y, to `handle_change` while it is
    /// still in the cache. It omits a row's partial last block, and all blocks after
    /// [`Self::invalidate_frame`].
    #[inline(always)] // So that it is compiled for the instruction set of `simd`.
    pub(crate) fn compare_frame<S: Simd>(
        &mut self,
        simd: S,
        canvas: &Canvas,
        mut handle_change: impl FnMut(u32x8<S>, usize, usize),
    ) {
        let (width, pixels) = (canvas.get_size().width as usize, canvas.get_pixels());
        if self.previous_frame.len() != pixels.len() {
            self.previous_frame = pixels.to_vec();
            self.row_masks = vec![[TileMask::MAX; 2]; pixels.len() / width];
            return;
        }
        let (tile_map, layout) = (canvas.get_tile_map(), canvas.get_tile_map().layout);
        let rows = pixels.chunks(width).zip(self.previous_frame.chunks_mut(width));
        for (y, ((new_row, old_row), masks)) in rows.zip(&mut self.row_masks).enumerate() {
            let mut changed_tiles = 0;
            for columns in layout.iter_column_ranges(tile_map.get_dirty_tiles(y)) {
                let (new_blocks, new_rest) = new_row[columns.clone()].as_chunks();
                let (old_blocks, old_rest) = old_row[columns.clone()].as_chunks_mut();
                for (index, (new, old)) in new_blocks.iter().zip(old_blocks).enumerate() {
                    prefetch_pixel(new, width);
                    prefetch_pixel(old, width);
                    let new = u32x8::load_array_ref(simd, new);
                    if new.simd_eq(u32x8::load_array_ref(simd, old)).any_false() {
                        let x = columns.start + index * BLOCK_WIDTH;
                        new.store_array(old);
                        changed_tiles |= layout.get_tile(x);
                        handle_change(new, x, y);
                    }
                }
                if !new_rest.is_empty() && new_rest != old_rest {
                    old_rest.copy_from_slice(new_rest);
                    changed_tiles |= layout.get_tile(width - 1);
                }
            }
            *masks = [changed_tiles, masks[0]];
        }
    }

    /// Returns the tiles in which either of `rows` may differ from the frame `age` frames ago. That
    /// is all tiles if `age` is 0 (unknown) or above 2.
    pub(crate) fn get_changed_tiles(&self, age: u8, rows: [usize; 2]) -> TileMask {
        let [upper_mask, lower_mask] = rows.map(|row| match (age, self.row_masks[row]) {
            (1, [latest, _]) => latest,
            (2, [latest, previous]) => latest | previous,
            _ => TileMask::MAX,
        });
        upper_mask | lower_mask
    }
}
