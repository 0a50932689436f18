//! The UI palette, which matches the sprites' palette.

use rules::Rgb;

pub(crate) const DAY_SKY: Rgb = 0xC1_E9FF;
pub(crate) const DUSK_SKY: Rgb = 0xF2_A98C;
pub(crate) const NIGHT_SKY: Rgb = 0x14_1A40;

pub(crate) const DARK_PLUM: Rgb = 0x3A_2038;
pub(crate) const TAUPE: Rgb = 0x8A_6560;
pub(crate) const CREAM: Rgb = 0xFF_F6E0;
pub(crate) const SAND: Rgb = 0xF6_E0B4;
pub(crate) const DARK_SAND: Rgb = 0xD9_B584;
pub(crate) const GOLD: Rgb = 0xFF_CF40;
pub(crate) const DARK_GOLD: Rgb = 0xE8_9424;
pub(crate) const RED: Rgb = 0xD0_3438;
pub(crate) const GREEN: Rgb = 0x5C_E07C;
pub(crate) const TEAL: Rgb = 0x14_8088;
pub(crate) const VIOLET: Rgb = 0x9A_4CD8;
pub(crate) const WHITE: Rgb = 0xFF_FFFF;

/// Interpolates linearly from `from`, at `weight` 0, to `to`, at `weight` 256.
pub(crate) fn mix_colors(from: Rgb, to: Rgb, weight: u32) -> Rgb {
    // Red and blue are 16 bits apart, so one multiplication scales both without overlap.
    let mix_channels =
        |mask: u32| (((from & mask) * (256 - weight) + (to & mask) * weight) >> 8) & mask;
    mix_channels(0xFF_00FF) | mix_channels(0x00_FF00)
}
