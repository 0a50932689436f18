//! Scales a row of the canvas to a row of the window.

use std::ops::Range;

use rules::Rgb;

use crate::render::colors::mix_colors;

/// The filter tap for one window row or column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Tap {
    /// The canvas row or column in which it starts.
    index: usize,
    /// The weight of the canvas row or column at `index + 1`, in 256ths.
    pub next_weight: u8,
}

impl Tap {
    /// Returns one tap per target pixel, for scaling `source_length` pixels to `target_length`.
    pub(crate) fn compute_taps(source_length: u32, target_length: i32) -> Vec<Self> {
        let (source_length, target_length) = (u64::from(source_length), target_length as u64);
        let compute_tap = |target: u64| {
            let index = target * source_length / target_length;
            let overhang =
                ((target + 1) * source_length).saturating_sub((index + 1) * target_length);
            Self { index: index as usize, next_weight: (overhang * 256 / source_length) as u8 }
        };
        (0..target_length).map(compute_tap).collect()
    }

    /// Returns the two canvas rows or columns that the tap samples. They are equal if `next_weight`
    /// is 0.
    pub(crate) fn get_source_indices(self) -> [usize; 2] {
        [self.index, self.index + usize::from(self.next_weight > 0)]
    }
}

/// Blends at the canvas's width, where there are fewer pixels. Each window pixel is then one lookup
/// in `palette`.
#[derive(Default)]
pub(super) struct RowScaler {
    column_taps: Vec<Tap>,
    /// For each canvas column, the window columns that sample it.
    target_ranges: Vec<Range<usize>>,
    /// For each canvas column, the weight of its right neighbor at their shared edge, in 256ths.
    edge_weights: Vec<u8>,
    /// A row of the canvas, followed by each pixel's blend with its right neighbor.
    palette: Vec<Rgb>,
    /// For each window column, its index in `palette`.
    palette_indices: Vec<u16>,
}

impl RowScaler {
    /// Precomputes the tables for scaling `source_width` pixels to `target_width`.
    pub(crate) fn new(source_width: u32, target_width: i32) -> Self {
        let (column_taps, width) =
            (Tap::compute_taps(source_width, target_width), source_width as usize);
        let find_targets = |column| {
            let first = column_taps.partition_point(|tap| tap.get_source_indices()[1] < column);
            first..column_taps.partition_point(|tap| tap.index <= column)
        };
        let mut edge_weights = vec![0; width];
        column_taps.iter().for_each(|tap| edge_weights[tap.index] = tap.next_weight);
        let to_palette_index =
            |tap: &Tap| (tap.index + if tap.next_weight > 0 { width } else { 0 }) as u16;
        Self {
            target_ranges: (0..width).map(find_targets).collect(),
            edge_weights,
            palette: vec![0; 2 * width],
            palette_indices: column_taps.iter().map(to_palette_index).collect(),
            column_taps,
        }
    }

    /// Returns the window columns that sample any canvas column in `source_range`, or `None` if
    /// there are none.
    pub(crate) fn find_target_range(&self, source_range: Range<usize>) -> Option<Range<usize>> {
        let last = source_range.end - 1;
        Some(self.target_ranges[source_range.start].start..self.target_ranges[last].end)
            .filter(|range| !range.is_empty())
    }

    /// Writes the window columns `span` to `output`, blending two canvas `rows` with `weight`
    /// 256ths of the second. `span` must not be empty.
    pub(crate) fn scale_row(
        &mut self,
        rows: [&[Rgb]; 2],
        weight: u8,
        span: Range<usize>,
        output: &mut [Rgb],
    ) {
        let source_range = self.column_taps[span.start].index
            ..self.column_taps[span.end - 1].get_source_indices()[1] + 1;
        let [upper, lower] = rows.map(|row| &row[source_range.clone()]);
        let width = self.target_ranges.len();
        // Wayland alternates two buffers, so its usual scale comes here too.
        if (self.column_taps.len(), weight) == (2 * width, 0) {
            let pairs = output.as_chunks_mut().0.iter_mut().zip(upper);
            return pairs.for_each(|(pair, &color)| *pair = [color; 2]);
        }
        let (row, edges) = self.palette.split_at_mut(width);
        let row = &mut row[source_range.clone()];
        if weight == 0 {
            row.copy_from_slice(upper);
        } else {
            for ((pixel, &upper), &lower) in row.iter_mut().zip(upper).zip(lower) {
                *pixel = mix_colors(upper, lower, weight.into());
            }
        }
        let edges = edges[source_range.clone()].iter_mut().zip(&self.edge_weights[source_range]);
        for ((edge, &weight), (&left, &right)) in edges.zip(row.iter().zip(&row[1..])) {
            *edge = mix_colors(left, right, weight.into());
        }
        for (pixel, &index) in output.iter_mut().zip(&self.palette_indices[span]) {
            *pixel = self.palette[usize::from(index)];
        }
    }
}
