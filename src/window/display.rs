//! Computes window sizes and the refresh period from a monitor's properties.

use std::time::Duration;

use crate::model::{Layout, OverlayMode, Size};
use crate::render::Viewport;

/// Returns the canvas size with no overlay or lab, in game pixels.
pub(super) fn get_playfield_size() -> Size {
    Layout::Playfield.get_canvas_size(OverlayMode::Off)
}

/// Returns `monitor_height` minus 4%, an allowance for the title bar.
pub(super) fn subtract_title_bar(monitor_height: u32) -> u32 {
    monitor_height * 24 / 25
}

/// Returns the largest window size that leaves a margin in `monitor_size`, in physical pixels and
/// at a scale of at least 1. An integer scale is sharpest, but 1.5 is allowed for monitors on which
/// 1 is too small and 2 too large.
pub(super) fn compute_initial_size(monitor_size: Size) -> Size {
    let Size { width, height } = get_playfield_size();
    let half_steps =
        match (monitor_size.width * 19 / 10 / width).min(monitor_size.height * 9 / 5 / height) {
            3 => 3,
            half_steps => (half_steps - half_steps % 2).max(2),
        };
    Size { width: width * half_steps / 2, height: height * half_steps / 2 }
}

/// Returns the window size for `canvas_size` at the scale of a playfield that is `playfield_width`
/// physical pixels wide, limited to 90% of `monitor_size`. To avoid a scale below 1, it may use the
/// whole monitor except for the title bar.
pub(super) fn compute_enlarged_size(
    canvas_size: Size,
    playfield_width: u32,
    monitor_size: Option<Size>,
) -> Size {
    let scaled = |length: u32| length * playfield_width / get_playfield_size().width;
    let (mut width, mut height) = (scaled(canvas_size.width), scaled(canvas_size.height));
    if let Some(monitor_size) = monitor_size {
        // 10% is reserved for the desktop's panels and taskbars.
        width =
            width.min((monitor_size.width * 9 / 10).max(canvas_size.width)).min(monitor_size.width);
        height = height.min((monitor_size.height * 9 / 10).max(canvas_size.height));
        height = height.min(subtract_title_bar(monitor_size.height));
    }
    Size::from_rect(Viewport::fit_canvas(canvas_size, Size { width, height }).rect)
}

/// Converts the refresh rate `millihertz` to a period. Assumes 60 Hz if it is `None` or below 20
/// Hz.
pub(super) fn compute_refresh_period(millihertz: Option<u32>) -> Duration {
    let millihertz = match millihertz {
        // Windows truncates NTSC rates, such as 59.94 and 119.88, to whole hertz.
        Some(truncated_rate @ (23_000 | 29_000 | 59_000 | 119_000 | 143_000 | 239_000)) => {
            (truncated_rate + 1_000) * 1_000 / 1_001
        }
        Some(rate @ 20_000..) => rate,
        // Virtual displays report no rate, or zero.
        _ => 60_000,
    };
    Duration::from_secs(1_000) / millihertz
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn initial_size_fits_common_monitors_and_covers_over_one_third() {
        let monitors =
            [(1024, 600), (1280, 720), (1366, 768), (1920, 1080), (2560, 1440), (3840, 2160)];
        for (width, height) in monitors {
            let size = compute_initial_size(Size { width, height });
            assert!(size.width < width && size.height < height);
            assert!(3 * size.width * size.height > width * height, "{size:?}");
        }
    }

    #[test]
    fn refresh_period_corrects_truncated_ntsc_rate_and_zero_rate() {
        assert_eq!(compute_refresh_period(Some(59_000)), compute_refresh_period(Some(59_940)));
        assert_eq!(compute_refresh_period(Some(0)), compute_refresh_period(Some(60_000)));
    }
}
