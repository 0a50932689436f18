//! Hides memory latency. A frame touches scattered parts of each row, with cold caches, so the CPU
//! cannot predict its accesses. But a row's changes are mostly below those of the row above.

use rules::Rgb;

pub(super) const PIXELS_PER_CACHE_LINE: usize = 16;

/// Starts loading the pixel `offset` pixels after the first of `pixels` into the cache. It has no
/// other effect, so that pixel may be out of bounds.
#[inline(always)]
pub(super) fn prefetch_pixel(pixels: &[Rgb], offset: usize) {
    branches::prefetch_read_data::<_, 0>(pixels.as_ptr().wrapping_add(offset));
}
