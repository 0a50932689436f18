//! Clouds, the sun and the moon.

use crate::image::Image;
use crate::palette::{WHITE, select_shade};
use crate::shape::{Ellipse, sample_ellipse};

/// Each cloud's puffs, back to front.
const CLOUDS: [&[Ellipse]; 3] = [
    &[
        (54.0, 15.0, 16.0, 14.0),
        (34.0, 18.0, 13.0, 11.0),
        (72.0, 22.0, 13.0, 10.0),
        (18.0, 25.0, 12.0, 7.0),
        (46.0, 27.0, 17.0, 9.0),
        (85.0, 27.0, 10.0, 5.0),
        (8.0, 28.0, 8.0, 3.0),
    ],
    &[
        (34.0, 18.0, 14.0, 12.0),
        (53.0, 22.0, 12.0, 9.0),
        (18.0, 25.0, 11.0, 7.0),
        (68.0, 27.0, 12.0, 5.0),
        (38.0, 28.0, 14.0, 6.0),
    ],
    &[
        (32.0, 22.0, 11.0, 9.0),
        (18.0, 25.0, 9.0, 6.0),
        (46.0, 27.0, 11.0, 5.0),
        (8.0, 28.0, 8.0, 3.0),
    ],
];

pub(crate) fn create_cloud(shape: usize) -> Image {
    Image::from_fn(96, 32, |x, y| {
        let point = CLOUDS[shape].iter().rev().find_map(|&puff| sample_ellipse(puff, x, y))?;
        let light = point.illumination + 0.45 - (y - 23).max(0) as f32 * 0.17;
        (y < 30).then(|| select_shade([WHITE, WHITE, 0xe9f3ff, 0xd9e5fa], light))
    })
}

pub(crate) fn create_cloud_sheet() -> Image {
    Image::from_cells(96, 32, &[0, 1, 2].map(create_cloud))
}

pub(crate) fn create_sun() -> Image {
    Image::from_fn(48, 48, |x, y| {
        let disc = |cx, cy, radius| sample_ellipse((cx, cy, radius, radius), x, y).is_some();
        if disc(24.0, 24.0, 15.0) {
            let tone = usize::from(disc(25.5, 22.5, 14.0)) + usize::from(disc(28.0, 20.0, 7.5));
            return Some([0xffd25e, 0xffe678, 0xfff5b4][tone]);
        }
        let (dx, dy) = (x as f32 - 23.5, y as f32 - 23.5);
        let ray = (dy.atan2(dx) * 6.0).sin().abs().asin();
        if disc(24.0, 24.0, 17.0) {
            Some(0xfffbd9)
        } else {
            disc(24.0, 24.0, 24.0 - ray * 5.0).then_some(0xfff0a0)
        }
    })
}

pub(crate) fn create_moon() -> Image {
    const CRATERS: [Ellipse; 5] = [
        (14.0, 14.0, 4.0, 4.0),
        (26.0, 25.0, 5.0, 4.5),
        (14.0, 27.0, 2.5, 2.5),
        (26.0, 10.0, 2.0, 2.0),
        (32.0, 16.0, 1.5, 1.5),
    ];
    Image::from_fn(40, 40, |x, y| {
        sample_ellipse((20.0, 20.0, 18.0, 18.0), x, y)?;
        let crater = CRATERS.iter().find_map(|&crater| sample_ellipse(crater, x, y));
        let lit = sample_ellipse((23.0, 17.5, 18.0, 18.0), x, y).is_some();
        Some(match crater {
            Some(point) if point.illumination > 0.4 => 0xc4c4dc,
            None if lit => 0xfffbe6,
            _ => 0xe0dee6,
        })
    })
}
