//! Stones and the pterosaur. Outlines and bright fills keep them readable at night.

use crate::grid::{OBJECT_GRIDS, parse_outlined_grid};
use crate::image::{Image, create_cell};
use crate::palette::{BRONZE, CORAL, GOLD, ICE, Ramp, SLATE, SOOT, VIOLET};
use crate::shape::is_in_polygon;

/// A boulder's facets on a 10x10 square, each with its tone. Later ones cover earlier ones.
const FACETS: [(usize, &[(f32, f32)]); 5] = [
    (
        2,
        &[
            (0.4, 10.0),
            (-0.2, 6.5),
            (1.2, 2.0),
            (3.8, -0.2),
            (7.2, 0.2),
            (9.3, 3.0),
            (10.2, 7.5),
            (9.7, 10.0),
        ],
    ),
    (1, &[(3.6, 3.5), (9.3, 3.0), (10.2, 7.5), (7.5, 8.8), (4.4, 7.8)]),
    (0, &[(2.0, 1.9), (3.8, -0.2), (7.2, 0.2), (9.3, 3.0), (7.0, 4.2), (3.6, 3.5)]),
    (3, &[(0.4, 10.0), (-0.2, 6.5), (2.2, 8.2), (4.4, 8.8), (8.0, 10.0)]),
    (2, &[(6.6, 4.0), (7.3, 4.0), (6.9, 5.8), (7.9, 7.2), (7.2, 7.4), (6.2, 5.8)]),
];

fn draw_boulder(cell: &mut Image, left: i32, width: i32, height: i32) {
    let rock = Image::from_fn(width, height, |x, y| {
        let scale = |at: i32, size: i32| (at as f32 - 0.5) / (size - 2) as f32 * 10.0;
        let inside = (1..width - 1).contains(&x) && (1..height - 1).contains(&y);
        let facet = FACETS.iter().rfind(|(_, corners)| {
            inside && is_in_polygon(corners, scale(x, width), scale(y, height))
        })?;
        Some(SLATE[facet.0])
    });
    cell.draw_image(&rock.with_outline(), left, cell.height - height);
}

pub(crate) fn create_stone_sheet() -> Image {
    let cells = [
        create_cell(24, 16, |c| draw_boulder(c, 0, 24, 16)),
        create_cell(32, 22, |c| {
            draw_boulder(c, 7, 25, 22);
            draw_boulder(c, 0, 15, 11);
        }),
        create_cell(40, 26, |c| {
            draw_boulder(c, 0, 31, 26);
            draw_boulder(c, 22, 18, 14);
        }),
    ];
    Image::from_cells(40, 26, &cells)
}

/// One for each of Journey's biomes: sandstone, granite, ice, ember and amethyst.
pub(crate) fn create_biome_stone_sheet(width: i32, height: i32) -> Image {
    // Darker than the spire, or dusk on the snow would hide it.
    let ice = [ICE[0], ICE[1], ICE[3], 0x24509c];
    let ember = [GOLD[0], GOLD[2], CORAL[1], SOOT[2]];
    let stone = |ramp: Ramp| {
        let tone = |color| {
            SLATE.iter().position(|&slate| slate == color).map_or(color, |index| ramp[index])
        };
        create_cell(width, height, |c| draw_boulder(c, 0, width, height)).map_colors(tone)
    };
    Image::from_cells(width, height, &[BRONZE, SLATE, ice, ember, VIOLET].map(stone))
}

pub(crate) fn create_classic_stone() -> Image {
    create_cell(32, 26, |c| draw_boulder(c, 4, 25, 23))
}

pub(crate) fn create_bird_sheet() -> Image {
    let pose = |wing, top| {
        create_cell(46, 30, |c| {
            c.draw_image(&parse_outlined_grid(OBJECT_GRIDS, "bird"), 0, 7);
            c.draw_image(&parse_outlined_grid(OBJECT_GRIDS, wing), 20, top);
        })
    };
    Image::from_cells(46, 30, &[pose("wing-up", 0), pose("wing-down", 16)])
}
