//! Wasps, alone and in a column. Their stripes say "danger" without color.

use crate::image::{Image, create_cell};
use crate::palette::{GOLD, ICE, OUTLINE, WHITE, select_shade};
use crate::shape::{Tube, sample_ellipse};

fn create_wasp(wings_up: bool) -> Image {
    create_cell(34, 24, |cell| {
        let tip = if wings_up { (19.0, 3.0) } else { (26.0, 6.0) };
        let wing = Tube::from_polyline(&[(14.0, 12.0, 1.5), (tip.0, tip.1 + 1.5, 3.6)]);
        let tail = Tube::from_curve(&[(18.0, 15.5, 3.0), (23.0, 16.0, 7.6), (32.0, 19.0, 0.9)]);
        let parts: [&dyn Fn(i32, i32) -> Option<u32>; 4] = [
            &|x, y| {
                let point = tail.sample_surface(x, y)?;
                Some(if (point.along + 5.0) % 5.5 < 2.2 {
                    OUTLINE
                } else {
                    select_shade(GOLD, point.illumination + 0.35)
                })
            },
            &|x, y| {
                wing.sample_surface(x, y)
                    .map(|point| if point.illumination > -0.3 { WHITE } else { ICE[1] })
            },
            &|x, y| {
                sample_ellipse((13.5, 16.0, 4.5, 5.0), x, y)
                    .map(|point| select_shade(GOLD, point.illumination - 0.3))
            },
            &|x, y| {
                let head = sample_ellipse((6.5, 16.0, 5.5, 5.5), x, y)?;
                Some(match (x, y) {
                    (3..=4, 15..=16) | (3..=5, 13) | (6..=7, 12) | (2..=5, 19) => OUTLINE,
                    (3..=6, 14..=17) => WHITE,
                    _ => select_shade(GOLD, head.illumination + 0.4),
                })
            },
        ];
        for part in parts {
            cell.draw_image(&Image::from_fn(34, 24, part).with_outline(), 0, 0);
        }
    })
}

pub(crate) fn create_sheet() -> Image {
    Image::from_cells(34, 24, &[true, false].map(create_wasp))
}

/// Taller than any jump.
pub(crate) fn create_swarm_sheet() -> Image {
    let column = |frame_index: i32| {
        create_cell(40, 116, |cell| {
            for row in 0..5 {
                cell.draw_image(&create_wasp((row + frame_index) % 2 == 0), row % 2 * 6, row * 23);
            }
        })
    };
    Image::from_cells(40, 116, &[0, 1].map(column))
}
