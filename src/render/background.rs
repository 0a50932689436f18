//! Draws the sky, the clouds, two parallax layers of terrain and the ground, by day and by night.

use std::sync::LazyLock;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rules::{
    Biome, BiomeBoundary, HEIGHT, Mode, Point, Rect, Rgb, Scenery, Scroll, Sprite, WIDTH, sheet,
};

use super::biomes::{BiomeLayers, preload_journey_layers};
use super::colors::{CREAM, DAY_SKY, mix_colors};
use super::layer::Layer;
use super::{Canvas, ExtrapolationFactor, hud};

const HORIZON_Y: i32 = 248;
const CLASSIC_HORIZON_Y: i32 = 191;
const SUN_POSITION: Point = Point { x: 470, y: 26 };
const MOON_POSITION: Point = Point { x: 626, y: 52 };
/// Each cloud's sprite index, and its x and y in the repeating strip.
const CLOUD_LAYOUT: [(usize, i32, i32); 10] = [
    (0, 30, 62),
    (2, 250, 92),
    (1, 430, 68),
    (2, 650, 40),
    (1, 170, -24),
    (0, 540, -62),
    (2, 330, -190),
    (1, 700, -260),
    (0, 90, -380),
    (2, 480, -520),
];

static SUN_AND_MOON_SPRITES: LazyLock<[Sprite; 2]> =
    LazyLock::new(|| [sheet!("sun", 1).remove(0), sheet!("moon", 1).remove(0)]);

static CLASSIC_SCENERY: LazyLock<Layer> =
    LazyLock::new(|| Layer::from_sprite(&sheet!("classic-scenery", 1)[0]));

#[derive(Default)]
pub(super) struct BackgroundRenderer {
    /// The tinted layers for one biome and darkness, so that a night frame costs no more than a day
    /// frame.
    tint_cache: Option<((Biome, u32), BiomeLayers)>,
}

/// Repeats `layer` every [`WIDTH`] pixels across the clip rectangle, shifted left by `scroll_x`.
fn draw_tiled(canvas: &mut Canvas, layer: &Layer, scroll_x: i32, position: Point) {
    layer.draw_tiled(canvas, Point { x: position.x - scroll_x, ..position }, WIDTH);
}

impl BackgroundRenderer {
    /// Fills the clip rectangle with `scenery`, extrapolated by `factor`. With `reduce_motion`,
    /// only the ground scrolls.
    pub(crate) fn draw_background(
        &mut self,
        canvas: &mut Canvas,
        mode: Mode,
        scenery: Scenery,
        factor: ExtrapolationFactor,
        reduce_motion: bool,
    ) {
        let clip = canvas.get_clip();
        let get_band = |from: i32, to: i32| Rect { y: from, h: to - from, ..clip };
        let compute_scroll_x = |scroll: Scroll| {
            (scroll.offset + factor.compute_offset(scroll.speed))
                .div_euclid(Scroll::SUBPIXELS_PER_PIXEL)
        };
        let parallax = if reduce_motion { Scenery::default() } else { scenery };
        if mode == Mode::Classic {
            canvas.fill_background(get_band(clip.y, 0), DAY_SKY);
            canvas.fill_background(
                get_band(HEIGHT, clip.get_bottom()),
                BiomeLayers::get_untinted_layers(Biome::Desert).get_bottom_color(),
            );
            for (band, scroll) in [
                (get_band(0, CLASSIC_HORIZON_Y), parallax.ground),
                (get_band(CLASSIC_HORIZON_Y, HEIGHT), scenery.ground),
            ] {
                canvas.set_clip(band);
                draw_tiled(canvas, &CLASSIC_SCENERY, compute_scroll_x(scroll), Point::default());
            }
            return canvas.set_clip(clip);
        }
        if mode == Mode::Journey {
            preload_journey_layers();
        }

        let darkness = scenery.darkness * 256 / Scenery::MAX_DARKNESS;
        let layers = self.get_tinted_layers(scenery.biome, darkness);
        let sky_color =
            scenery.boundary.map_or(layers.sky, |BiomeBoundary { from, to, progress, .. }| {
                mix_colors(
                    BiomeLayers::get_untinted_layers(from).sky,
                    BiomeLayers::get_untinted_layers(to).sky,
                    progress,
                )
            });
        // At a biome boundary the terrain sinks below the horizon, and the next biome's rises. That
        // has no extra cost, whereas a crossfade would draw both.
        let proximity =
            parallax.boundary.map_or(0, |boundary| 128 - boundary.progress.abs_diff(128) as i32);
        let get_position = |terrain: &Layer| Point {
            x: 0,
            y: HORIZON_Y - terrain.height + terrain.height * proximity.pow(2) / 128_i32.pow(2),
        };
        // Nothing is drawn behind a layer's opaque rows.
        let get_band_above = |terrain: &Layer| {
            let opaque_top = get_position(terrain).y + terrain.height - terrain.opaque_height;
            get_band(clip.y, opaque_top.min(HORIZON_Y))
        };
        canvas.set_clip(get_band_above(&layers.far));
        canvas.fill_background(clip, sky_color);
        draw_sun_or_moon(canvas, sky_color, darkness);
        canvas.set_clip(get_band_above(&layers.near));
        draw_tiled(
            canvas,
            &layers.far,
            compute_scroll_x(parallax.mountains),
            get_position(&layers.far),
        );
        // Higher clouds would be clipped, or would overlap the score.
        for (index, x, y) in CLOUD_LAYOUT.into_iter().filter(|&(.., y)| y > clip.y + 24) {
            draw_tiled(
                canvas,
                &layers.clouds[index],
                compute_scroll_x(parallax.clouds),
                Point { x, y },
            );
        }
        canvas.set_clip(get_band(clip.y, HORIZON_Y));
        draw_tiled(
            canvas,
            &layers.near,
            compute_scroll_x(parallax.dunes),
            get_position(&layers.near),
        );

        let mut draw_ground = |layers: &BiomeLayers, from: i32, to: i32| {
            if let Some(band) =
                Rect::new(from, HORIZON_Y, to - from, clip.h).compute_intersection(clip)
            {
                canvas.set_clip(band);
                canvas.fill_background(
                    get_band(HEIGHT, clip.get_bottom()),
                    layers.get_bottom_color(),
                );
                draw_tiled(
                    canvas,
                    &layers.ground,
                    compute_scroll_x(scenery.ground),
                    Point { x: 0, y: HORIZON_Y },
                );
            }
        };
        match scenery.boundary {
            Some(BiomeBoundary { from, to, x, .. }) => {
                let x =
                    x - factor.compute_offset(scenery.ground.speed / Scroll::SUBPIXELS_PER_PIXEL);
                draw_ground(BiomeLayers::get_untinted_layers(from), clip.x, x);
                draw_ground(BiomeLayers::get_untinted_layers(to), x, clip.get_right());
            }
            None => draw_ground(layers, clip.x, clip.get_right()),
        }
        canvas.set_clip(clip);
    }

    /// `darkness` ranges from 0 (day) to 256 (night).
    fn get_tinted_layers(&mut self, biome: Biome, darkness: u32) -> &BiomeLayers {
        if darkness == 0 {
            return BiomeLayers::get_untinted_layers(biome);
        }
        self.tint_cache.take_if(|(cache_key, _)| *cache_key != (biome, darkness));
        &self
            .tint_cache
            .get_or_insert_with(|| {
                (
                    (biome, darkness),
                    BiomeLayers::get_untinted_layers(biome).with_night_tint(darkness),
                )
            })
            .1
    }
}

fn draw_sun_or_moon(canvas: &mut Canvas, sky_color: Rgb, darkness: u32) {
    let [sun, moon] = &*SUN_AND_MOON_SPRITES;
    let (sprite, position, fade_weight) = if darkness < 128 {
        (sun, SUN_POSITION, 2 * darkness)
    } else {
        (moon, MOON_POSITION, 2 * (256 - darkness))
    };
    if darkness >= 128 {
        draw_stars(canvas, mix_colors(sky_color, CREAM, 2 * darkness - 256), sky_color);
    }
    match fade_weight {
        0 => canvas.draw_sprite(sprite, position),
        _ => canvas.draw_sprite(
            &sprite.map_colors(|color| mix_colors(color, sky_color, fade_weight)),
            position,
        ),
    }
}

fn draw_stars(canvas: &mut Canvas, bright_color: Rgb, sky_color: Rgb) {
    let mut rng = Pcg32::seed_from_u64(7);
    let dim_color = mix_colors(bright_color, sky_color, 130);
    let (top, score_row) = (canvas.get_clip().y, hud::get_top_row(canvas).inset_by(-3));
    // 70 stars per 144-pixel band of sky, from the horizon upward.
    for index in 0..70 * (170 - top + 143) / 144 {
        let (x, y) = (rng.random_range(0..WIDTH), rng.random_range(26..170) - index / 70 * 144);
        // A star next to the score would look like a decimal point.
        if (score_row.y..score_row.get_bottom()).contains(&y) {
            continue;
        }
        if index % 7 == 0 {
            canvas.fill_rect(Rect::new(x - 2, y, 5, 1), dim_color);
            canvas.fill_rect(Rect::new(x, y - 2, 1, 5), dim_color);
        }
        canvas.set_pixel(Point { x, y }, if index % 3 == 1 { dim_color } else { bright_color });
    }
}
