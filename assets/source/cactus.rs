//! Saguaros, barrel cacti and prickly pears, alone and in clusters.

use crate::grid::{OBJECT_GRIDS, parse_outlined_grid};
use crate::image::{Image, create_cell};
use crate::palette::{CREAM, Color, GREEN, select_shade};
use crate::shape::{Ellipse, SurfacePoint, Tube, sample_ellipse};

/// Ribs run lengthwise, and the spines stay inside the outline so that they never cause a hit.
fn shade_ribs(point: &SurfacePoint, ribs: f32) -> Color {
    let along = point.along.ceil() as i32;
    let across = (point.across + 1.0) / 2.0 * ribs;
    let in_rib = across.fract();
    if (0.55..0.85).contains(&in_rib) && (along + across as i32 * 3) % 6 == 0 {
        return if point.illumination > -0.3 { CREAM[0] } else { GREEN[0] };
    }
    let groove = in_rib < 0.3 && across >= 1.0;
    select_shade(GREEN, point.illumination + if groove { -0.42 } else { 0.14 })
}

/// An arm of a saguaro: how far it reaches sideways, then the rows of its elbow and its tip.
pub(crate) type Arm = (f32, f32, f32);

pub(crate) fn draw_saguaro(cell: &mut Image, x: f32, top: f32, radius: f32, arms: &[Arm]) {
    let trunk = Tube::from_polyline(&[(x, cell.height as f32, radius), (x, top + radius, radius)]);
    let thick = (radius * 0.5).max(3.0);
    let arm = |&(reach, elbow, tip): &Arm| {
        let side = x + reach;
        Tube::from_curve(&[
            (x, elbow, thick),
            (side, elbow, thick),
            (side, elbow - 5.0, thick),
            (side, (tip + thick).min(elbow - 5.5), thick),
        ])
    };
    let arms: Vec<Tube> = arms.iter().map(arm).collect();
    let plant = Image::from_fn(cell.width, cell.height - 1, |x, y| {
        let on_arm = || {
            arms.iter()
                .find_map(|arm| arm.sample_surface(x, y))
                .map(|point| shade_ribs(&point, 2.0))
        };
        trunk
            .sample_surface(x, y)
            .map(|point| shade_ribs(&point, (radius * 0.62).round()))
            .or_else(on_arm)
    });
    draw_outlined_plant(cell, &plant);
}

fn draw_barrel_cactus(cell: &mut Image, oval: Ellipse) {
    let ribs = (oval.2 * 0.55).round();
    let plant = Image::from_fn(cell.width, cell.height - 1, |x, y| {
        sample_ellipse(oval, x, y).map(|point| shade_ribs(&point, ribs))
    });
    draw_outlined_plant(cell, &plant);
}

/// The flat pads of a prickly pear, back to front.
fn draw_pads(cell: &mut Image, ovals: &[Ellipse]) {
    for &oval in ovals {
        let pad = Image::from_fn(cell.width, cell.height - 1, |x, y| {
            let light = sample_ellipse(oval, x, y)?.illumination;
            let spine = y % 3 == 0 && (x + y / 3 * 2) % 4 == 0 && light.abs() < 0.55;
            Some(if spine { CREAM[1] } else { select_shade(GREEN, light * 0.85 + 0.05) })
        });
        draw_outlined_plant(cell, &pad);
    }
}

/// Plants stop one row short of the ground, which leaves room for their outline.
fn draw_outlined_plant(cell: &mut Image, plant: &Image) {
    cell.draw_image(&plant.crop_region(0, 0, cell.width, cell.height).with_outline(), 0, 0);
}

fn draw_decoration(cell: &mut Image, name: &str, x: i32, y: i32) {
    cell.draw_image(&parse_outlined_grid(OBJECT_GRIDS, name), x, y);
}

pub(crate) fn create_sheet() -> Image {
    let cells = [
        create_cell(16, 28, |c| {
            draw_barrel_cactus(c, (8.0, 18.0, 7.0, 14.0));
            draw_decoration(c, "pink-flower", 4, 0);
        }),
        create_cell(24, 26, |c| {
            draw_barrel_cactus(c, (12.0, 16.0, 11.0, 12.0));
            draw_decoration(c, "gold-flower", 5, 2);
            draw_decoration(c, "gold-flower", 11, 0);
        }),
        create_cell(21, 34, |c| draw_saguaro(c, 6.0, 1.0, 5.0, &[(11.0, 22.0, 8.0)])),
        create_cell(28, 33, |c| {
            draw_pads(c, &[(7.0, 13.0, 6.0, 7.5), (20.5, 11.0, 6.5, 7.5), (14.0, 24.5, 8.0, 10.0)]);
            draw_decoration(c, "fruit", 18, 0);
            draw_decoration(c, "fruit", 3, 2);
        }),
        create_cell(30, 38, |c| {
            draw_saguaro(c, 15.0, 1.0, 5.0, &[(-11.0, 26.0, 12.0), (11.0, 21.0, 7.0)])
        }),
        create_cell(35, 37, |c| {
            draw_saguaro(c, 7.0, 12.0, 6.0, &[]);
            draw_saguaro(c, 18.0, 4.0, 6.0, &[]);
            draw_barrel_cactus(c, (27.0, 30.0, 7.0, 9.0));
            draw_decoration(c, "pink-flower", 14, 0);
            draw_decoration(c, "gold-flower", 24, 18);
        }),
        create_cell(40, 40, |c| {
            draw_saguaro(c, 15.0, 1.0, 5.0, &[(-11.0, 24.0, 9.0), (11.0, 19.0, 6.0)]);
            draw_barrel_cactus(c, (30.0, 34.0, 9.0, 8.0));
            draw_decoration(c, "pink-flower", 27, 22);
        }),
        create_cell(40, 48, |c| {
            draw_saguaro(c, 20.0, 4.0, 7.0, &[(-15.5, 33.0, 15.0), (15.5, 27.0, 10.0)]);
            draw_decoration(c, "pink-flower", 16, 0);
        }),
        create_cell(57, 47, |c| {
            draw_saguaro(c, 17.0, 1.0, 6.0, &[(-13.0, 30.0, 13.0), (13.0, 22.0, 7.0)]);
            draw_pads(c, &[(49.5, 25.0, 6.5, 7.5), (32.0, 35.0, 6.0, 6.5), (43.0, 39.0, 8.0, 9.5)]);
            draw_decoration(c, "fruit", 47, 14);
        }),
        create_cell(75, 50, |c| {
            draw_saguaro(c, 15.0, 13.0, 5.0, &[(-11.0, 37.0, 23.0)]);
            draw_saguaro(c, 60.0, 10.0, 5.0, &[(11.0, 33.0, 18.0)]);
            draw_saguaro(c, 37.0, 1.0, 6.0, &[(-12.0, 26.0, 9.0), (12.0, 31.0, 15.0)]);
            draw_barrel_cactus(c, (25.0, 44.0, 8.0, 8.0));
            draw_barrel_cactus(c, (50.0, 46.0, 7.0, 7.0));
            draw_decoration(c, "pink-flower", 21, 32);
            draw_decoration(c, "gold-flower", 57, 7);
        }),
    ];
    Image::from_cells(75, 50, &cells)
}

pub(crate) fn create_classic_sprite() -> Image {
    create_cell(32, 59, |c| {
        draw_saguaro(c, 15.0, 1.0, 7.0, &[(-10.8, 38.0, 24.0), (12.0, 29.0, 14.0)])
    })
}
