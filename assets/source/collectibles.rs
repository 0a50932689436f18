//! The egg and the flag. Their outermost edge is white where an obstacle's is dark, since both are safe.

use crate::image::Image;
use crate::palette::{CORAL, CREAM, GOLD, SLATE, TEAL, WHITE, select_shade};
use crate::shape::sample_ellipse;

pub(crate) fn create_egg() -> Image {
    let spots = [
        (10.0, 14.0, 2.6, 3.0),
        (8.0, 7.5, 1.6, 1.6),
        (15.5, 10.5, 1.5, 2.0),
        (5.0, 15.5, 1.4, 1.6),
        (14.5, 18.0, 1.8, 1.3),
    ];
    let shell = Image::from_fn(21, 24, |x, y| {
        let light =
            sample_ellipse((10.5, 14.0, 7.5, if y < 14 { 11.0 } else { 7.5 }), x, y)?.illumination;
        let is_spotted = spots.iter().any(|&spot| sample_ellipse(spot, x, y).is_some());
        Some(if is_spotted {
            TEAL[2]
        } else {
            select_shade([WHITE, CREAM[0], CREAM[1], CREAM[2]], light + 0.2)
        })
    });
    shell.with_border(TEAL[2]).with_border(TEAL[3]).with_border(WHITE)
}

pub(crate) fn create_flag() -> Image {
    Image::from_fn(30, 72, |x, y| {
        let ripple = (x as f32 * 0.3).sin() * 1.5;
        let is_cloth = x > 3 && (y as f32 - 14.0 - ripple).abs() < (29 - x) as f32 * 0.38;
        match (x, y) {
            (1..=4, 1..=4) => Some(GOLD[1]),
            (2, 5..) => Some(SLATE[1]),
            (3, 5..) => Some(SLATE[0]),
            _ => is_cloth.then_some(CORAL[usize::from(ripple < 0.6)]),
        }
    })
    .with_border(WHITE)
}
