//! The font, the logo and the medals.

use crate::grid::{OBJECT_GRIDS, parse_grid, parse_outlined_grid};
use crate::image::Image;
use crate::palette::{BRONZE, CORAL, CREAM, GOLD, Ramp, SLATE, TEAL};
use crate::shape::{Tube, sample_ellipse};

/// `font.txt` holds blocks of 12 cells, each named after the code of its first character.
pub(crate) fn create_font_sheet() -> Image {
    let mut sheet = Image::new(95 * 10, 16);
    for code in (32..127).step_by(12) {
        let block = parse_grid(include_str!("grids/font.txt"), &code.to_string());
        sheet.draw_image(&block, (code - 32) * 10, 0);
    }
    sheet
}

pub(crate) fn create_medal_sheet() -> Image {
    let medal = |metal: Ramp| {
        parse_outlined_grid(OBJECT_GRIDS, "medal").map_colors(|color| {
            GOLD.iter().position(|&gold| gold == color).map_or(color, |tone| metal[tone])
        })
    };
    Image::from_cells(16, 16, &[GOLD, SLATE, BRONZE].map(medal))
}

/// A letter of the logo, as the center lines of its strokes. Longer strokes are curved.
type GlyphStrokes = &'static [&'static [(f32, f32)]];

const STEM: &[(f32, f32)] = &[(7.0, 7.0), (7.0, 41.0)];
const D: GlyphStrokes =
    &[STEM, &[(7.0, 7.0), (22.0, 7.0), (31.0, 16.0), (31.0, 32.0), (22.0, 41.0), (7.0, 41.0)]];
const I: GlyphStrokes = &[STEM];
const N: GlyphStrokes = &[STEM, &[(8.0, 7.0), (30.0, 41.0)], &[(31.0, 7.0), (31.0, 41.0)]];
const R: GlyphStrokes = &[
    STEM,
    &[(7.0, 7.0), (26.0, 7.0), (32.0, 17.0), (26.0, 28.0), (7.0, 28.0)],
    &[(20.0, 29.0), (30.0, 41.0)],
];
const U: GlyphStrokes =
    &[&[(7.0, 7.0), (7.0, 32.0), (12.0, 41.0), (25.0, 41.0), (30.0, 32.0), (30.0, 7.0)]];

fn create_glyph(strokes: GlyphStrokes, ramp: Ramp) -> Image {
    let tube = |stroke: &&[(f32, f32)]| {
        Tube::from_curve(&stroke.iter().map(|&(x, y)| (x, y, 6.2)).collect::<Vec<_>>())
    };
    let tubes: Vec<Tube> = strokes.iter().map(tube).collect();
    let mask = Image::from_fn(40, 48, |x, y| {
        tubes.iter().find_map(|tube| tube.sample_surface(x, y)).map(|_| ramp[1])
    });
    Image::from_fn(40, 48, |x, y| {
        mask.get_pixel(x, y)?;
        let lit = !mask.is_opaque(x + 1, y - 2) || !mask.is_opaque(x, y - 2);
        let low = y > 33 || (y > 29 && (x + y) % 2 == 0);
        Some(
            ramp[if lit {
                0
            } else if low || !mask.is_opaque(x - 2, y + 1) {
                2
            } else {
                1
            }],
        )
    })
}

/// The O of DINO is a spotted egg.
fn create_egg_glyph() -> Image {
    let spots = [
        (20.0, 26.0, 6.0, 8.5),
        (12.0, 13.0, 3.0, 3.0),
        (32.0, 35.0, 3.0, 3.5),
        (8.0, 34.0, 2.5, 3.0),
        (27.0, 12.0, 2.0, 2.0),
        (18.0, 42.0, 3.0, 2.0),
    ];
    Image::from_fn(40, 48, |x, y| {
        sample_ellipse((19.5, 28.0, 18.5, if y < 28 { 27.5 } else { 19.5 }), x, y)?;
        let spotted = spots.iter().any(|&spot| sample_ellipse(spot, x, y).is_some());
        let disc = |cx, cy, rx, ry| usize::from(sample_ellipse((cx, cy, rx, ry), x, y).is_none());
        let tone = disc(26.0, 17.0, 8.0, 12.0) + disc(23.0, 22.0, 18.0, 21.0);
        Some(if spotted { TEAL[tone.max(1)] } else { CREAM[tone] })
    })
}

pub(crate) fn create_logo() -> Image {
    let faces = [
        (8, create_glyph(D, CORAL), CORAL),
        (50, create_glyph(I, CORAL), CORAL),
        (68, create_glyph(N, CORAL), CORAL),
        (109, create_egg_glyph(), CREAM),
        (166, create_glyph(R, GOLD), GOLD),
        (207, create_glyph(U, GOLD), GOLD),
        (248, create_glyph(N, GOLD), GOLD),
    ];
    let mut logo = Image::new(292, 64);
    for (i, (x, face, ramp)) in (0..).zip(faces) {
        // Alternate letters hop, as if the words were running.
        let top = 4 + i % 2 * 3;
        for depth in 1..=5 {
            logo.draw_image(&face.map_colors(|_| ramp[3]), x - 1 - depth / 2, top + depth);
        }
        logo.draw_image(&face, x - 1, top);
    }
    logo.with_outline().with_outline().with_border(CREAM[0])
}
