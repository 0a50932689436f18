//! What only a full jump clears: one for each biome. All are blunt, so a fall past one is slow.

use crate::biomes::crystals::create_prism;
use crate::cactus::draw_saguaro;
use crate::image::{Image, create_cell};
use crate::palette::{BRONZE, GOLD, GREEN, ICE, PINK, Ramp, SOOT, select_shade};
use crate::scenery::sum_sines;
use crate::shape::{SurfacePoint, Tube, sample_ellipse};

const WIDTH: i32 = 34;
const HEIGHT: i32 = 78;

fn create_outlined_cell(compute_color: impl FnMut(i32, i32) -> Option<u32>) -> Image {
    Image::from_fn(WIDTH, HEIGHT - 1, compute_color).crop_region(0, 0, WIDTH, HEIGHT).with_outline()
}

fn create_column(foot: f32, top: f32) -> Tube {
    Tube::from_curve(&[(17.0, 84.0, foot), (17.0, 58.0, top + 1.5), (17.0, 0.0, top)])
}

fn create_stump() -> Image {
    let (trunk, branch) = (
        create_column(15.0, 8.0),
        Tube::from_curve(&[(17.0, 42.0, 4.0), (29.0, 38.0, 3.0), (29.5, 24.0, 2.6)]),
    );
    let bark = |point: SurfacePoint, y: i32| {
        let groove = (point.across * 7.0 + sum_sines(y, &[(43, 0.9, 0.0)])).sin() > 0.62;
        select_shade(BRONZE, point.across * 0.7 - if groove { 0.7 } else { 0.05 })
    };
    create_outlined_cell(|x, y| {
        let on_trunk = trunk.sample_surface(x, y).filter(|_| y > (x * 5 % 4));
        let point = on_trunk.or_else(|| branch.sample_surface(x, y))?;
        let moss = [(12.0, 74.0, 10.0, 9.0), (20.0, 3.0, 9.0, 8.0), (10.0, 30.0, 3.5, 7.0)]
            .into_iter()
            .find_map(|ellipse| sample_ellipse(ellipse, x, y + x % 2));
        let hollow = sample_ellipse((17.0, 50.0, 3.0, 5.0), x, y).map(|_| SOOT[3]);
        Some(
            hollow
                .or(moss.map(|point| select_shade(GREEN, point.illumination + 0.3)))
                .unwrap_or_else(|| bark(point, y)),
        )
    })
}

fn create_chimney() -> Image {
    let stack = create_column(15.5, 8.5);
    create_outlined_cell(|x, y| {
        let point = stack.sample_surface(x, y).filter(|_| y > 0)?;
        let crack = (point.across * 4.0 + sum_sines(y, &[(37, 1.6, 0.0), (91, 0.6, 1.0)])).abs();
        Some(match () {
            _ if y < 3 || crack < 0.3 => GOLD[1],
            _ if y < 6 + x * 7 % 5 || crack < 0.8 => 0xf8614b,
            _ => select_shade(
                SOOT,
                point.across * 0.9 - if (y + x / 4) % 9 == 0 { 0.6 } else { 0.0 },
            ),
        })
    })
}

/// A cluster of prisms, grown to that height.
fn create_shards(height: f32, ramp: Ramp) -> Image {
    create_cell(WIDTH, HEIGHT, |image| {
        for (x, shape) in [
            (17.0, (9.5, height + 2.0, 0.0)),
            (10.0, (4.5, 12.0 + height * 0.3, -0.12)),
            (24.5, (4.5, 10.0 + height * 0.2, 0.14)),
        ] {
            let shard = create_prism(image, (x, HEIGHT as f32), shape, ramp);
            image.draw_image(
                &create_outlined_cell(|x, y| shard.get_pixel(x, y).filter(|_| y > 0)),
                0,
                0,
            );
        }
    })
}

pub(crate) fn create_sheet() -> Image {
    let cactus = create_cell(WIDTH, HEIGHT, |c| {
        draw_saguaro(c, 17.0, 1.0, 7.5, &[(-12.0, 48.0, 22.0), (12.0, 36.0, 10.0)])
    });
    Image::from_cells(
        WIDTH,
        HEIGHT,
        &[cactus, create_stump(), create_shards(79.0, ICE), create_chimney()],
    )
}

/// Its stages, as it shoots up.
pub(crate) fn create_crystal_sheet() -> Image {
    Image::from_cells(
        WIDTH,
        HEIGHT,
        &[26.0, 38.0, 54.0, 68.0, 79.0].map(|height| create_shards(height, PINK)),
    )
}
