//! Misty ridges of pines, a waterfall, and tree ferns over the bushes.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::create_hills;
use crate::image::Image;
use crate::palette::{Color, select_shade};
use crate::scenery::{GroundPalette, WIDTH, compute_wrapped_offset, sum_sines};
use crate::shape::{Tube, sample_ellipse};

pub(crate) const GROUND_PALETTE: GroundPalette = GroundPalette {
    bands: [0xd4f29a, 0x9fd676, 0x74b866, 0x5a5048, 0x96704f, 0x7d5a45, 0x5a4440, 0x35362f],
    pebble: [0xb4906a, 0x66493f],
};

/// Tiers of boughs, each wider than the one above.
fn create_pine(height: i32, [lit, shaded]: [Color; 2]) -> Image {
    let (tier, middle) = (height as f32 / 5.5, height as f32 * 0.25);
    Image::from_fn(height / 2 + 1, height, |x, y| {
        let (dx, y) = (x as f32 - middle, y as f32);
        let reach = 0.6 + y * 0.14 + y % tier * 0.5;
        (dx.abs() < reach).then_some(if dx > y % tier * 0.35 - 1.5 { lit } else { shaded })
    })
}

fn create_waterfall(center: i32) -> Image {
    Image::from_fn(WIDTH, 130, |x, y| {
        let dx = compute_wrapped_offset(x, center);
        let depth = y as f32 - 22.0 - dx * dx / 500.0 + sum_sines(x, &[(23, 1.5, 0.0)]);
        let reach = 52.0 + depth * 0.3 + sum_sines(y, &[(59, 2.0, dx.signum())]);
        let stream = (dx - 8.0).abs() < 6.0 + depth * 0.06;
        (depth > 0.0 && dx.abs() < reach).then(|| match () {
            _ if stream && (y + (x * x * 7) % 23) % 19 < 6 => 0xd2ecf4,
            _ if stream => 0xf2fbfb,
            _ if depth < 7.0 + sum_sines(x, &[(61, 2.5, 0.0), (29, 2.0, 1.0)]) => 0xa6d4b4,
            _ if (depth + sum_sines(x, &[(11, 2.0, 0.0)])) % 13.0 < 2.0 => 0xa8bfc4,
            _ if dx < -22.0 + sum_sines(y, &[(37, 5.0, 0.0)]) => 0xafc6ca,
            _ => 0xc2d6d2,
        })
    })
}

pub(crate) fn create_far_layer() -> Image {
    let mut layer = create_hills(
        130,
        46.0,
        &[(2, 20.0, 1.0), (5, 9.0, 0.0), (17, 1.5, 0.0)],
        [0xc6e8de, 0xbae0d8],
    );
    layer.draw_image(&create_waterfall(520), 0, 0);
    let mut random = Pcg32::seed_from_u64(3);
    for (level, phase, tallest, tones) in
        [(84.0, 0.5, 40, [0xaad8c2, 0x9ccdbc]), (108.0, 2.5, 60, [0x98cfae, 0x88c1a8])]
    {
        let ridge = [(3, 8.0, phase), (7, 3.0, 0.0)];
        for x in (0..WIDTH).step_by(tallest as usize / 3) {
            // Clearings, and one in front of the waterfall.
            if sum_sines(x, &[(4, 1.0, phase)]) < 0.55
                && compute_wrapped_offset(x, 520).abs() > 40.0
            {
                let tree = create_pine(random.random_range(tallest * 3 / 5..tallest), tones);
                let foot = (level + sum_sines(x, &ridge)) as i32 + 6;
                layer.draw_wrapped(&tree, x - tree.width / 2, foot - tree.height);
            }
        }
        layer.draw_image(&create_hills(130, level, &ridge, tones), 0, 0);
    }
    layer
}

fn create_tree_fern() -> Image {
    let trunk = Tube::from_curve(&[(28.0, 64.0, 2.8), (31.0, 38.0, 2.2), (30.0, 16.0, 2.0)]);
    let fronds =
        [(-27.0, 9.0), (-21.0, -4.0), (-9.0, -12.0), (9.0, -12.0), (21.0, -4.0), (27.0, 9.0)];
    let fronds = fronds.map(|(dx, dy): (f32, f32)| {
        Tube::from_curve(&[
            (30.0, 16.0, 1.5),
            (30.0 + dx * 0.55, 7.0 + dy * 0.5, 4.0),
            (30.0 + dx, 16.0 + dy, 0.8),
        ])
    });
    Image::from_fn(60, 64, |x, y| {
        let leaf = fronds.iter().find_map(|frond| frond.sample_surface(x, y));
        let leaf = leaf.filter(|point| point.across.abs() < 0.45 || point.along % 3.0 < 2.0);
        let leaf = leaf.map(|point| if point.illumination > 0.0 { 0xc6e8a8 } else { 0xaedaa0 });
        leaf.or(trunk.sample_surface(x, y).map(|_| if y % 4 == 0 { 0xb2bc98 } else { 0xc2caa4 }))
    })
}

pub(crate) fn create_near_layer() -> Image {
    let (mut layer, mut random) = (Image::new(WIDTH, 64), Pcg32::seed_from_u64(5));
    for (x, y) in [(60, 0), (105, 13), (350, 5), (600, 2), (560, 16)] {
        layer.draw_image(&create_tree_fern(), x, y);
    }
    for (level, ramp) in [
        (48, [0xc4e6ae, 0xb2dca4, 0xa2d2a2, 0xa2d2a2]),
        (62, [0xdcf2bc, 0xcaeab0, 0xb8e0a8, 0xb8e0a8]),
    ] {
        for x in (0..WIDTH).step_by(25) {
            let size = random.random_range(15.0..25.0);
            let bush = Image::from_fn(50, 50, |x, y| {
                let point = sample_ellipse((25.0, 25.0, size, size * 0.8), x, y)?;
                Some(select_shade(
                    ramp,
                    point.illumination + sum_sines(x + 3 * y, &[(110, 0.12, 0.0)]),
                ))
            });
            layer.draw_wrapped(
                &bush,
                x,
                level - 20 + sum_sines(x, &[(3, 5.0, level as f32)]) as i32,
            );
        }
    }
    layer
}
