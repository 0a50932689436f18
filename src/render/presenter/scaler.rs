//! Scales the canvas on the CPU, and redraws only what has changed.
//!
//! At an integer scale every canvas pixel becomes a sharp square. At any other scale, only the
//! window pixels that straddle an edge are blended, as in the shader of the `pixels` crate.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};
use rules::{Rect, Rgb};

use super::Viewport;
use super::damage::DamageTracker;
use super::row_scaler::{RowScaler, Tap};
use crate::model::Size;
use crate::render::Canvas;
use crate::render::prefetch::prefetch_pixel;
use crate::render::tiles::BLOCK_WIDTH;

/// Changed rows within this distance of each other are merged into one damage rectangle.
const DAMAGE_MERGE_ROWS: i32 = 16;

/// Scales successive frames into a window's buffer, and reports their damage.
#[derive(Default)]
pub struct Scaler {
    damage_tracker: DamageTracker,
    /// The canvas and window sizes that the fields below were computed for.
    configured_sizes: (Size, Size),
    target_rect: Rect,
    row_taps: Vec<Tap>,
    row_scaler: RowScaler,
    frames_since_resize: u8,
}

impl Scaler {
    /// Makes the next frame a full redraw.
    pub fn invalidate_frame(&mut self) {
        self.configured_sizes = Default::default();
    }

    /// Scales `canvas` into `output`, and returns the window rectangles that it redrew.
    ///
    /// `output` must have exactly the pixel count of `window_size`. It holds the frame of `age`
    /// calls ago, or unspecified contents if `age` is 0.
    pub fn scale_frame(
        &mut self,
        canvas: &Canvas,
        window_size: Size,
        output: &mut [Rgb],
        age: u8,
    ) -> Vec<Rect> {
        let window_rect = Rect::new(0, 0, window_size.width as i32, window_size.height as i32);
        if self.configured_sizes != (canvas.get_size(), window_size) {
            self.configure_sizes(canvas.get_size(), window_size);
        }
        let age = if age <= self.frames_since_resize.min(2) { age } else { 0 };
        self.frames_since_resize = self.frames_since_resize.saturating_add(1);
        let viewport = Viewport { canvas_size: canvas.get_size(), rect: self.target_rect };
        let scale = self.target_rect.w as u32 / canvas.get_size().width;
        let (stride, width) = (window_size.width as usize, canvas.get_size().width as usize);
        let is_written = age == 1
            && viewport.is_integer_scale()
            && (1..=4).contains(&scale)
            && width.is_multiple_of(BLOCK_WIDTH);
        dispatch!(Level::new(), simd => match scale {
            _ if !is_written => self.damage_tracker.compare_frame(simd, canvas, |_, _, _| {}),
            1 => self.write_changes::<1>(simd, canvas, output),
            2 => self.write_changes::<2>(simd, canvas, output),
            3 => self.write_changes::<3>(simd, canvas, output),
            _ => self.write_changes::<4>(simd, canvas, output),
        });

        let mut damage: Vec<Rect> = Vec::new();
        if age == 0 {
            output.fill(0);
            damage.push(window_rect);
        }
        let (mut y, layout) = (self.target_rect.y, canvas.get_tile_map().layout);
        // Window rows with the same tap are equal.
        for taps in self.row_taps.chunk_by(|upper, lower| upper == lower) {
            let (tap, row_indices) = (taps[0], taps[0].get_source_indices());
            let changed_tiles = self.damage_tracker.get_changed_tiles(age, row_indices);
            let row_start = y as usize * stride + self.target_rect.x as usize;
            let rows = row_indices.map(|row| &canvas.get_pixels()[row * width..][..width]);
            for columns in layout.iter_column_ranges(if is_written { 0 } else { changed_tiles }) {
                let Some(span) = self.row_scaler.find_target_range(columns) else { continue };
                let target = row_start + span.start..row_start + span.end;
                self.row_scaler.scale_row(rows, tap.next_weight, span, &mut output[target.clone()]);
                (1..taps.len()).for_each(|offset| {
                    output.copy_within(target.clone(), target.start + offset * stride)
                });
            }
            let extent = layout.compute_extent(changed_tiles);
            if let Some(span) = extent.and_then(|extent| self.row_scaler.find_target_range(extent))
            {
                let x = self.target_rect.x + span.start as i32;
                let rect = Rect::new(x, y, span.len() as i32, taps.len() as i32);
                match damage.last_mut() {
                    Some(last) if y < last.get_bottom() + DAMAGE_MERGE_ROWS => {
                        *last = last.compute_union(rect)
                    }
                    _ => damage.push(rect),
                }
            }
            y += taps.len() as i32;
        }
        damage
    }

    /// Finds the changes and writes them in one pass, which touches the least memory. `output` must
    /// hold the previous frame, at an integer `SCALE`, and a row of `canvas` must be whole blocks.
    #[inline(always)]
    fn write_changes<const SCALE: usize>(
        &mut self,
        simd: impl Simd,
        canvas: &Canvas,
        output: &mut [Rgb],
    ) {
        let stride = self.configured_sizes.1.width as usize;
        let output =
            &mut output[self.target_rect.y as usize * stride + self.target_rect.x as usize..];
        self.damage_tracker.compare_frame(
            simd,
            canvas,
            #[inline(always)]
            |block, x, y| {
                for row in y * SCALE..(y + 1) * SCALE {
                    let target = &mut output[row * stride + x * SCALE..][..BLOCK_WIDTH * SCALE];
                    prefetch_pixel(target, SCALE * stride);
                    for (index, target) in target.as_chunks_mut().0.iter_mut().enumerate() {
                        u32x8::from_fn(simd, |lane| block[(index * BLOCK_WIDTH + lane) / SCALE])
                            .store_array(target);
                    }
                }
            },
        );
    }

    fn configure_sizes(&mut self, canvas_size: Size, window_size: Size) {
        self.target_rect = Viewport::fit_canvas(canvas_size, window_size).rect;
        self.row_taps = Tap::compute_taps(canvas_size.height, self.target_rect.h);
        self.row_scaler = RowScaler::new(canvas_size.width, self.target_rect.w);
        (self.configured_sizes, self.frames_since_resize) = ((canvas_size, window_size), 0);
        self.damage_tracker.invalidate_frame();
    }
}
