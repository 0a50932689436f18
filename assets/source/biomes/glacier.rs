//! Snowy peaks behind cliffs of ice and drifts.

use super::create_hills;
use crate::image::Image;
use crate::palette::Color;
use crate::scenery::{GroundPalette, WIDTH, compute_wrapped_offset, create_dune, sum_sines};

pub(crate) const GROUND_PALETTE: GroundPalette = GroundPalette {
    bands: [0xffffff, 0xe8f3ff, 0xc6dcf6, 0x5f90c8, 0x92ccec, 0x6eaade, 0x4c78b6, 0x2a3c6e],
    pebble: [0xd4f2ff, 0x5a92cc],
};

/// Each pair is the sunny face and the shaded one.
fn create_peak(center: i32, top: i32, snow: [Color; 2], rock: [Color; 2]) -> Image {
    Image::from_fn(WIDTH, 130, |x, y| {
        let (dx, depth) = (compute_wrapped_offset(x, center), (y - top) as f32);
        let crags = sum_sines(x, &[(23, 2.5, 1.0), (53, 1.2, 0.0)]);
        let ridge = depth * 0.18 + sum_sines(y, &[(29, 4.5, center as f32), (79, 1.5, 0.0)]);
        // Tongues of snow run down the gullies, which fan out from the summit.
        let gully = (dx / (depth + 8.0) * 11.0 + center as f32).sin();
        let is_snow = depth < 38.0 + 13.0 * gully + sum_sines(x, &[(71, 2.0, 0.0)]);
        let tones = if is_snow { snow } else { rock };
        (depth > dx.abs() * 0.85 + crags).then_some(tones[usize::from(dx < ridge)])
    })
}

pub(crate) fn create_far_layer() -> Image {
    let mut layer = Image::new(WIDTH, 130);
    for (center, top) in [(20, 34), (180, 28), (330, 40), (450, 24), (610, 38), (760, 44)] {
        layer.draw_image(
            &create_peak(center, top, [0xe6f0fc, 0xd0e0f6], [0xbcd2f0, 0xb0c6ea]),
            0,
            0,
        );
    }
    for (center, top) in [(105, 4), (265, 36), (540, 10), (690, 22)] {
        layer.draw_image(
            &create_peak(center, top, [0xffffff, 0xd6e2f8], [0xb4c2e4, 0x9eaed8]),
            0,
            0,
        );
    }
    layer.draw_image(
        &create_hills(130, 104.0, &[(3, 5.0, 0.0), (8, 2.0, 1.0)], [0xf4f9ff, 0xdce9f9]),
        0,
        0,
    );
    layer
}

/// A stepped cliff of ice with cracks down it, and snow hanging over its edge.
fn create_ice_shelf(center: i32, half_width: f32, top: i32) -> Image {
    Image::from_fn(WIDTH, 64, |x, y| {
        let dx = compute_wrapped_offset(x, center);
        let depth = (y - top) as f32 - (dx.abs() / half_width * 2.4).floor() * 6.0;
        let facet = sum_sines(x + y / 3, &[(31, 1.0, 0.0), (73, 0.7, 1.0)]);
        let icicle = 4.0 + sum_sines(x, &[(131, 1.5, 0.0), (47, 1.5, 0.0)]).max(-1.0);
        (depth >= 0.0 && dx.abs() < half_width + depth * 0.25).then_some(match facet {
            _ if depth < icicle => 0xffffff,
            _ if depth < icicle + 2.0 => 0xa8d4ec,
            ..-0.9 => 0xa8d4ec,
            ..0.3 => 0xbce4f4,
            _ => 0xd6f3fa,
        })
    })
}

pub(crate) fn create_near_layer() -> Image {
    let mut layer = Image::new(WIDTH, 64);
    for (center, half_width, top) in [(90, 70.0, 4), (370, 48.0, 14), (620, 84.0, 0)] {
        layer.draw_image(&create_ice_shelf(center, half_width, top), 0, 0);
    }
    for (center, top) in [(10, 36), (235, 24), (480, 30), (720, 38), (370, 44)] {
        layer.draw_image(&create_dune(center, top, [0xffffff, 0xeef5fe, 0xd2e0f6]), 0, 0);
    }
    layer
}
