//! Journey's biomes after the desert. Like it, they are pale and have no outlines.

pub(crate) mod crystals;
pub(crate) mod forest;
pub(crate) mod glacier;
pub(crate) mod volcano;

use crate::image::Image;
use crate::palette::Color;
use crate::scenery::{WIDTH, sum_sines};

/// Rolling land, with a lighter rim along its top.
fn create_hills(
    height: i32,
    level: f32,
    shape: &[(i32, f32, f32)],
    [rim, body]: [Color; 2],
) -> Image {
    Image::from_fn(WIDTH, height, |x, y| {
        let depth = y as f32 - level - sum_sines(x, shape);
        (depth >= 0.0).then_some(if depth < 2.0 { rim } else { body })
    })
}
