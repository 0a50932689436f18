//! A valley of crystals as tall as hills.

use super::create_hills;
use crate::image::{Image, create_cell};
use crate::palette::{Color, Ramp};
use crate::scenery::{GroundPalette, WIDTH, create_dune};

pub(crate) const GROUND_PALETTE: GroundPalette = GroundPalette {
    bands: [0xfbeaff, 0xdcc4f4, 0xbca2e6, 0x5c4496, 0x8a68c4, 0x7252ac, 0x503a88, 0x30245c],
    pebble: [0xa8f4f0, 0x48b4cc],
};

const LILAC: Ramp = [0xf0eaff, 0xdcd2fa, 0xcec2f4, 0xc2b6ee];
const ROSE: Ramp = [0xfff4fc, 0xf6d6f0, 0xe2bce8, 0xc8a8e0];
const MINT: Ramp = [0xf4ffff, 0xcceef6, 0xb4d8f2, 0xa6bcea];

/// A six-sided prism with a point, standing on `foot` and leaning by `lean` pixels a pixel.
pub(crate) fn create_prism(
    image: &Image,
    foot: (f32, f32),
    (radius, length, lean): (f32, f32, f32),
    ramp: Ramp,
) -> Image {
    let (sin, cos) = lean.atan().sin_cos();
    Image::from_fn(image.width, image.height, |x, y| {
        let (dx, up) = (x as f32 + 0.5 - foot.0, foot.1 - y as f32);
        let (across, to_tip) =
            ((dx * cos - up * sin) / radius, (length - dx * sin - up * cos) / radius);
        let is_on_point = to_tip < 1.3;
        let face = across / (to_tip / 1.3).min(1.0);
        let glint = (to_tip + across * 0.8 + 0.7) % 3.1 < 0.35;
        let tone: Color = match face {
            ..-0.4 => ramp[3 - usize::from(is_on_point)],
            ..0.4 => ramp[2 - usize::from(is_on_point || glint)],
            _ => ramp[1 - usize::from(is_on_point || glint)],
        };
        (to_tip > 0.0 && face.abs() < 1.0).then_some(tone)
    })
}

fn draw_cluster(layer: &mut Image, x: i32, size: f32, ramp: Ramp) {
    let shards = [(-0.5, 0.55, -0.62), (0.5, 0.62, 0.55), (-0.2, 0.8, -0.22), (0.1, 1.0, 0.08)];
    let cluster = create_cell(240, layer.height, |image| {
        for (aside, length, lean) in shards {
            let foot = (120.0 + aside * size * 0.3, image.height as f32);
            image.draw_image(
                &create_prism(
                    image,
                    foot,
                    (size * (0.06 + length * 0.06), size * length, lean),
                    ramp,
                ),
                0,
                0,
            );
        }
    });
    layer.draw_wrapped(&cluster, x - 120, 0);
}

pub(crate) fn create_far_layer() -> Image {
    let mut layer = Image::new(WIDTH, 130);
    for (x, size) in [(20, 96.0), (215, 108.0), (330, 84.0), (500, 100.0), (700, 90.0)] {
        draw_cluster(&mut layer, x, size, LILAC);
    }
    layer.draw_image(
        &create_hills(130, 88.0, &[(3, 8.0, 1.0), (7, 3.0, 0.0)], [0xe2d8fa, 0xcec2f2]),
        0,
        0,
    );
    for (x, size, ramp) in [(115, 128.0, ROSE), (410, 112.0, MINT), (610, 124.0, ROSE)] {
        draw_cluster(&mut layer, x, size, ramp);
    }
    layer.draw_image(
        &create_hills(130, 108.0, &[(4, 4.0, 0.0), (9, 2.0, 1.0)], [0xeadcfa, 0xd6c6f2]),
        0,
        0,
    );
    layer
}

pub(crate) fn create_near_layer() -> Image {
    let mut layer = Image::new(WIDTH, 64);
    for (center, top) in [(60, 16), (300, 22), (500, 12), (710, 24)] {
        layer.draw_image(&create_dune(center, top, [0xf6eaff, 0xe4d4f8, 0xcebeee]), 0, 0);
    }
    for (center, top) in [(180, 36), (410, 38), (620, 34), (790, 44)] {
        layer.draw_image(&create_dune(center, top, [0xfdf2ff, 0xeedef9, 0xdac8f2]), 0, 0);
    }
    layer
}
