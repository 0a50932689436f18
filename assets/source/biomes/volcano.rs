//! Smoking cones behind steps of basalt and dunes of ash.

use super::create_hills;
use crate::image::Image;
use crate::palette::select_shade;
use crate::scenery::{GroundPalette, WIDTH, compute_wrapped_offset, create_dune, sum_sines};
use crate::shape::sample_ellipse;

pub(crate) const GROUND_PALETTE: GroundPalette = GroundPalette {
    bands: [0xe6c2b8, 0xbc9aa0, 0x9c7e8e, 0x4e3a52, 0x6c4c60, 0xf0783c, 0x8c3a40, 0x3a2434],
    pebble: [0xffc45e, 0xd85a38],
};

fn create_cone(center: i32, top: i32, crater: f32) -> Image {
    Image::from_fn(WIDTH, 130, |x, y| {
        let (dx, depth) =
            (compute_wrapped_offset(x, center), (y - top) as f32 + sum_sines(x, &[(61, 1.0, 0.0)]));
        let reach = crater + depth * 0.6 + depth * depth * 0.012;
        let share = dx / reach;
        let flow = |(way, length): (f32, f32)| {
            let winding =
                way * reach + sum_sines(y, &[(41, 2.5, way * 9.0)]) * (depth / 20.0).min(1.0);
            (dx - winding).abs() - 2.8 * (1.0 - depth / length)
        };
        let lava =
            [(-0.5, 42.0), (0.05, 75.0), (0.55, 52.0)].map(flow).into_iter().fold(9.0, f32::min);
        let gully = (share * 13.0 + sum_sines(y, &[(23, 0.7, 0.0)])).sin() > 0.6;
        (depth >= 0.0 && dx.abs() < reach).then_some(match () {
            _ if depth < 2.5 || lava < -1.2 => 0xffe2a0,
            _ if lava < 0.4 => 0xffa878,
            _ if share < -0.25 + sum_sines(y, &[(31, 0.08, 0.0)]) => 0xb496b0,
            _ if gully => 0xc2a0b2,
            _ => 0xd0acb6,
        })
    })
}

fn draw_smoke(layer: &mut Image, x: i32, y: i32) {
    for puff in (0..6).rev() {
        let size = 6.0 + puff as f32 * 1.6;
        let cloud = Image::from_fn(50, 40, |x, y| {
            let light = sample_ellipse((25.0, 20.0, size * 1.35, size * 0.85), x, y)?.illumination;
            Some(select_shade([0xf6e0d8, 0xe8cecc, 0xd8bcc4, 0xd8bcc4], light + 0.2))
        });
        layer.draw_wrapped(&cloud, x - 25 - puff * puff * 3, y - 23 - puff * (y - 16) / 5);
    }
}

pub(crate) fn create_far_layer() -> Image {
    let jagged = [(3, 13.0, 2.0), (9, 7.0, 0.0), (23, 2.5, 1.0), (51, 1.0, 0.0)];
    let mut layer = create_hills(130, 66.0, &jagged, [0xf2c6b6, 0xeabcb2]);
    for (center, top, crater) in [(390, 62, 8.0), (170, 36, 15.0), (620, 44, 12.0)] {
        draw_smoke(&mut layer, center, top);
        layer.draw_image(&create_cone(center, top, crater), 0, 0);
    }
    layer.draw_image(
        &create_hills(130, 110.0, &[(4, 3.0, 0.0), (11, 1.5, 1.0)], [0xffc08c, 0xd4aeb2]),
        0,
        0,
    );
    layer
}

/// Columns side by side, tallest in the middle.
fn create_basalt_columns(center: i32, top: i32) -> Image {
    Image::from_fn(WIDTH, 64, |x, y| {
        let across = compute_wrapped_offset(x, center) as i32;
        let (column, inside) = (across.div_euclid(9), across.rem_euclid(9));
        let depth = y - top - column.abs() * 5 - (column * column * 7 + column).rem_euclid(5) * 2;
        (depth >= 0).then_some(match inside {
            _ if depth < 3 => 0xecd0cc,
            0..3 => 0xbca2b4,
            _ if (y + column * 5).rem_euclid(14) == 0 => 0xbca2b4,
            _ => 0xd2b6be,
        })
    })
}

pub(crate) fn create_near_layer() -> Image {
    let mut layer = Image::new(WIDTH, 64);
    for (center, top) in [(40, 16), (300, 8), (520, 20), (735, 12)] {
        layer.draw_image(&create_basalt_columns(center, top), 0, 0);
    }
    for (center, top) in [(165, 30), (410, 34), (630, 32), (790, 44)] {
        layer.draw_image(&create_dune(center, top, [0xf8dcce, 0xe8c8c2, 0xd2b2ba]), 0, 0);
    }
    layer
}
