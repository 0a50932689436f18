//! The background sprites and sky color of each biome, and their night tint.

use std::sync::LazyLock;

use rules::{Biome, Rgb, sheet};

use super::colors::{DAY_SKY, DUSK_SKY, NIGHT_SKY, mix_colors};
use super::layer::Layer;

pub(super) struct BiomeLayers {
    pub sky: Rgb,
    pub clouds: Vec<Layer>,
    pub far: Layer,
    pub near: Layer,
    pub ground: Layer,
}

macro_rules! load_layers {
    ($biome:literal, $sky:expr) => {
        BiomeLayers {
            sky: $sky,
            clouds: sheet!("cloud", 3).iter().map(Layer::from_sprite).collect(),
            far: Layer::from_sprite(&sheet!(concat!($biome, "-far"), 1)[0]),
            near: Layer::from_sprite(&sheet!(concat!($biome, "-near"), 1)[0]),
            ground: Layer::from_sprite(&sheet!(concat!($biome, "-ground"), 1)[0]),
        }
    };
}

static DESERT_LAYERS: LazyLock<BiomeLayers> = LazyLock::new(|| load_layers!("desert", DAY_SKY));

/// Separate from [`DESERT_LAYERS`], so that the first frame does not decode them. They are decoded
/// together when a Journey round starts, so that no frame at a biome boundary does either.
static JOURNEY_LAYERS: LazyLock<[BiomeLayers; 4]> = LazyLock::new(|| {
    [
        load_layers!("forest", 0xD2_F0E6),
        load_layers!("glacier", 0xB4_D8F8),
        load_layers!("volcano", 0xFF_D2B4),
        load_layers!("crystals", 0xC4_B6F6),
    ]
});

/// Decodes the layers of every biome after the desert. Only the first call does any work.
pub(super) fn preload_journey_layers() {
    LazyLock::force(&JOURNEY_LAYERS);
}

impl BiomeLayers {
    /// Returns the untinted layers of `biome`, decoding them on first use.
    pub(crate) fn get_untinted_layers(biome: Biome) -> &'static Self {
        (biome as usize)
            .checked_sub(1)
            .map_or_else(|| &*DESERT_LAYERS, |index| &JOURNEY_LAYERS[index])
    }

    /// Returns the color of the ground's last row, which fills the canvas below the playfield.
    pub(crate) fn get_bottom_color(&self) -> Rgb {
        self.ground.get_last_color()
    }

    /// Returns a tinted copy. `darkness` ranges from 0 (day) to 256 (night).
    pub(crate) fn with_night_tint(&self, darkness: u32) -> Self {
        let tint_layer = |layer: &Layer| {
            layer.map_colors(|color| mix_colors(color, mix_colors(color, 0x12_1850, 176), darkness))
        };
        Self {
            sky: match darkness {
                ..86 => mix_colors(self.sky, DUSK_SKY, 3 * darkness),
                _ => mix_colors(DUSK_SKY, NIGHT_SKY, (darkness - 86) * 256 / 170),
            },
            clouds: self.clouds.iter().map(tint_layer).collect(),
            far: tint_layer(&self.far),
            near: tint_layer(&self.near),
            ground: tint_layer(&self.ground),
        }
    }
}
