//! The land. It is pale and has no outlines, so that nothing in it looks like an obstacle.

use std::f32::consts::TAU;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::grid::{OBJECT_GRIDS, parse_grid};
use crate::image::Image;
use crate::palette::{Color, SKY};
use crate::shape::sample_ellipse;
use crate::sky;

pub(crate) const WIDTH: i32 = 800;

/// A sum of sines, each (waves across the image, height, phase). Whole waves make it tile.
pub(crate) fn sum_sines(x: i32, parts: &[(i32, f32, f32)]) -> f32 {
    let wave = |&(count, height, phase): &(i32, f32, f32)| {
        height * (TAU * (x * count).rem_euclid(WIDTH) as f32 / WIDTH as f32 + phase).sin()
    };
    parts.iter().map(wave).sum()
}

/// The distance from `center` to `x` by the shorter way round.
pub(crate) fn compute_wrapped_offset(x: i32, center: i32) -> f32 {
    ((x - center + WIDTH / 2).rem_euclid(WIDTH) - WIDTH / 2) as f32
}

fn draw_mountains(layer: &mut Image) {
    for (center, top) in [(40, 40), (215, 22), (290, 46), (470, 34), (560, 52), (720, 18)] {
        let peak = Image::from_fn(WIDTH, 130, |x, y| {
            let dx = compute_wrapped_offset(x, center);
            let depth = (y - top) as f32;
            let crags = sum_sines(x, &[(19, 2.0, 1.0), (47, 1.0, 0.0)]);
            let ridge = depth * 0.25 + sum_sines(y, &[(31, 3.5, center as f32), (83, 1.2, 0.0)]);
            (depth > dx.abs() * 0.56 + crags).then_some(if dx > ridge {
                0xc3d8f5
            } else {
                0xb3cdf0
            })
        });
        layer.draw_image(&peak, 0, 0);
    }
}

/// A flat-topped hill: cliffs with a ledge above a slope of rubble.
fn create_mesa(center: i32, half_width: f32, top: i32) -> Image {
    const LIT: [Color; 3] = [0xf5dcd6, 0xefcfcd, 0xe1bfc9];
    const SHADED: [Color; 3] = [0xd6c4dc, 0xc6b7d8, 0xbdb0d4];
    let cliff = (130 - top) as f32 * 0.42;
    Image::from_fn(WIDTH, 130, |x, y| {
        let dx = compute_wrapped_offset(x, center);
        let depth = (y - top) as f32 + sum_sines(x, &[(13, 1.3, 0.5), (41, 0.7, 2.0)]);
        let ledge = if depth > cliff * 0.45 { 3.0 } else { 0.0 };
        let rubble = (depth - cliff).max(0.0);
        let reach = half_width + depth.clamp(0.0, 3.0) + depth * 0.14 + ledge + rubble * 1.25;
        if depth < 0.0 || dx.abs() > reach + sum_sines(y, &[(67, 0.8, dx.signum())]) {
            return None;
        }
        // Gullies fan out from the top, so they are measured as a share of the width.
        let share = dx / reach;
        let gully = (share * half_width * 0.42 + center as f32).sin()
            + 0.5 * (share * half_width * 0.9).sin();
        let in_gully = gully > 1.55 - (depth / cliff).min(1.0) && rubble < gully * 14.0;
        let shaded = share < -0.42 + sum_sines(y, &[(53, 0.05, 0.0)]) || (in_gully && share < 0.7);
        let band = depth + sum_sines(x, &[(7, 1.5, 0.0)]);
        let tone = if depth < 2.5 {
            0
        } else if rubble < 3.0 && band % 9.0 > 6.5 {
            2
        } else {
            1
        };
        Some(if shaded { SHADED[tone] } else { LIT[tone] })
    })
}

pub(crate) fn create_far_layer() -> Image {
    let mut layer = Image::new(WIDTH, 130);
    draw_mountains(&mut layer);
    for (center, half_width, top) in
        [(178, 7.0, 50), (110, 36.0, 36), (395, 22.0, 56), (675, 15.0, 58), (600, 44.0, 42)]
    {
        layer.draw_image(&create_mesa(center, half_width, top), 0, 0);
    }
    let plain = Image::from_fn(WIDTH, 130, |x, y| {
        (y as f32 > 106.0 + sum_sines(x, &[(3, 4.0, 0.0), (8, 2.0, 1.0)])).then_some(0xebd3cf)
    });
    layer.draw_image(&plain, 0, 0);
    layer
}

/// A dune whose sharp crest winds down between its shaded and its sunny face.
pub(crate) fn create_dune(center: i32, top: i32, [rim, lit, shaded]: [Color; 3]) -> Image {
    Image::from_fn(WIDTH, 64, |x, y| {
        let dx = compute_wrapped_offset(x, center);
        let depth = (y - top) as f32;
        let surface = (dx.hypot(14.0) - 14.0) * if dx < 0.0 { 0.3 } else { 0.21 };
        let crest = 13.0 * (depth / 6.5).sin() - depth * 0.9;
        let ripple = (depth + sum_sines(x, &[(17, 1.5, 0.0)]) - surface * 0.6) % 7.0 < 1.0
            && sum_sines(x + y * 9, &[(14, 1.0, 0.0)]) > 0.45;
        (depth >= surface).then_some(if dx < crest {
            shaded
        } else if depth < surface + 1.5 || ripple {
            rim
        } else {
            lit
        })
    })
}

pub(crate) fn create_near_layer() -> Image {
    let mut layer = Image::new(WIDTH, 64);
    for (center, top) in [(20, 14), (270, 4), (480, 10), (730, 20)] {
        layer.draw_image(&create_dune(center, top, [0xfdebcf, 0xf7dfc0, 0xe9cbbb]), 0, 0);
    }
    for (center, top) in [(140, 29), (375, 34), (610, 27), (780, 40)] {
        layer.draw_image(&create_dune(center, top, [0xfeebc0, 0xf9dcaa, 0xebc5a3]), 0, 0);
    }
    layer
}

/// A ground's colors, from its surface down, and those of the pebbles in it.
pub(crate) struct GroundPalette {
    pub bands: [Color; 8],
    pub pebble: [Color; 2],
}

pub(crate) const SAND_PALETTE: GroundPalette = GroundPalette {
    bands: [0xffeab0, 0xf6cd82, 0xe8b06c, 0x9e5a48, 0xc47c52, 0xa9644b, 0x794443, 0x52303e],
    pebble: [0xd4966a, 0x8d5046],
};

/// A surface over layers of earth. The last 24 rows stay plain, because text is written on them.
pub(crate) fn create_ground_layer(
    height: i32,
    GroundPalette { bands, pebble: [lit, shaded] }: GroundPalette,
) -> Image {
    let earth = (height - 26 - 16) as f32;
    let floors = [1.5, 12.0, 15.0, 17.0, 16.0 + earth * 0.45, 16.0 + earth * 0.75, 16.0 + earth];
    let mut ground = Image::from_fn(WIDTH, height, |x, y| {
        let floor = |i: usize| {
            // The sand's lip and its shadow share one wave, so the shadow keeps its thickness.
            let phase = if i < 4 { 0.0 } else { i as f32 * 2.0 };
            let size = if i == 0 { 0.5 } else { 1.0 };
            floors[i]
                + size * sum_sines(x, &[(11, 0.8, phase), (37, 0.7, phase * 2.0), (64, 0.4, 1.0)])
        };
        Some(bands[(0..floors.len()).find(|&i| (y as f32) < floor(i)).unwrap_or(7)])
    });
    let mut random = Pcg32::seed_from_u64(7);
    for i in 0..130 {
        let color = bands[if i % 3 == 0 { 0 } else { 2 }];
        let streak = Image::from_fn(random.random_range(1..7), 1, |_, _| Some(color));
        ground.draw_wrapped(&streak, random.random_range(0..WIDTH), random.random_range(3..11));
    }
    for _ in 0..height {
        let size = random.random_range(2..4);
        let radius = size as f32;
        let pebble = Image::from_fn(size * 2, size + 1, |x, y| {
            let point =
                sample_ellipse((radius, (radius + 1.0) / 2.0, radius, (radius + 1.0) / 2.0), x, y)?;
            Some(if point.illumination > -0.1 { lit } else { shaded })
        });
        ground.draw_wrapped(
            &pebble,
            random.random_range(0..WIDTH),
            random.random_range(18..height - 29),
        );
    }
    ground
}

/// Classic mode scrolls one whole image, so the layers are flattened into it.
pub(crate) fn create_classic_background() -> Image {
    let mut scene = Image::from_fn(WIDTH, 300, |_, _| Some(SKY));
    for (shape, x, y) in [(0, 60, 26), (2, 270, 48), (1, 450, 16), (2, 630, 38)] {
        scene.draw_image(&sky::create_cloud(shape), x, y);
    }
    scene.draw_image(&create_far_layer(), 0, 61);
    scene.draw_image(&create_near_layer(), 0, 127);
    scene.draw_image(&create_ground_layer(109, SAND_PALETTE), 0, 191);
    for (name, x, y) in [
        ("fossil-shell", 90, 240),
        ("fossil-bone", 235, 219),
        ("fossil-fish", 395, 243),
        ("fossil-shell", 560, 216),
        ("fossil-bone", 690, 246),
    ] {
        let fossil = parse_grid(OBJECT_GRIDS, name);
        scene.draw_image(&fossil.map_colors(|_| 0x8d5046), x - 1, y + 1);
        scene.draw_image(&fossil.map_colors(|_| 0xe8be8e), x, y);
    }
    scene
}
