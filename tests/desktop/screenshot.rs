//! Captures Xvfb's framebuffer, and recognizes pages and sprites in it. The recognizers assume
//! scale 1.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::Path;

use rules::{AnimationFrame, Mode, Point, Pose, Rect, Rgb};

use crate::common::is_sprite_drawn;

const SCREEN_RECT: Rect = Rect::new(0, 0, 1920, 1080);
pub(crate) const SKY_BLUE: Rgb = 0xC1_E9FF;
pub(crate) const GOLD: Rgb = 0xFF_CF40;
pub(crate) const CREAM: Rgb = 0xFF_F6E0;
pub(crate) const RED: Rgb = 0xD0_3438;
pub(crate) const OVERLAY_BACKGROUND: Rgb = 0x14_1222;

#[derive(PartialEq, Eq)]
pub(crate) struct Screenshot {
    pub bounds: Rect,
    pixels: Vec<Rgb>,
}

impl Screenshot {
    /// Reads the on-screen part of `window_rect` from Xvfb's framebuffer at `path`. The XWD format
    /// is a header, a color map, and the pixels last.
    pub(crate) fn from_xwd_file(path: &Path, window_rect: Rect) -> Self {
        let window_rect = window_rect.compute_intersection(SCREEN_RECT).unwrap_or_default();
        let file = File::open(path).unwrap();
        let pixel_offset =
            file.metadata().unwrap().len() - 4 * (SCREEN_RECT.w * SCREEN_RECT.h) as u64;
        let mut bytes = vec![0; 4 * (window_rect.w * window_rect.h) as usize];
        for (y, row) in (window_rect.y..).zip(bytes.chunks_mut(4 * window_rect.w.max(1) as usize)) {
            file.read_exact_at(row, pixel_offset + 4 * (y * SCREEN_RECT.w + window_rect.x) as u64)
                .unwrap();
        }
        let pixels = bytes
            .as_chunks()
            .0
            .iter()
            .map(|&pixel| u32::from_le_bytes(pixel) & 0xFF_FFFF)
            .collect();
        Self { bounds: Rect::new(0, 0, window_rect.w, window_rect.h), pixels }
    }

    /// Returns `None` if (`x`, `y`) is outside `bounds`.
    pub(crate) fn get_pixel(&self, x: i32, y: i32) -> Option<Rgb> {
        self.bounds.contains(Point { x, y }).then(|| self.pixels[(y * self.bounds.w + x) as usize])
    }

    /// The result of [`Self::get_pixel`] for each point of `rect`.
    pub(crate) fn get_region(&self, rect: Rect) -> Vec<Option<Rgb>> {
        rect.iter_points().map(|point| self.get_pixel(point.x, point.y)).collect()
    }

    /// Whether the window shows a frame: any pixel has the color of the sky.
    pub(crate) fn is_drawn(&self) -> bool {
        self.has_color(SKY_BLUE)
    }

    pub(crate) fn has_color(&self, color: Rgb) -> bool {
        self.pixels.contains(&color)
    }

    /// The bounding box of the pixels of `color`, or `None` if there are none.
    pub(crate) fn find_color_bounds(&self, color: Rgb) -> Option<Rect> {
        let points = self
            .bounds
            .iter_points()
            .filter(|point| self.get_pixel(point.x, point.y) == Some(color));
        points.map(|point| Rect::new(point.x, point.y, 1, 1)).reduce(Rect::compute_union)
    }

    pub(crate) fn is_menu(&self) -> bool {
        self.get_pixel(120, 116) == Some(CREAM) && self.get_pixel(570, 120) != Some(SKY_BLUE)
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.get_pixel(252, 104) == Some(GOLD) && self.get_pixel(215, 60) != Some(CREAM)
    }

    /// Whether the game-over screen is visible, with Restart enabled and selected.
    pub(crate) fn is_game_over(&self) -> bool {
        self.get_pixel(227, 78) == Some(GOLD) && self.get_pixel(10, 20) == Some(CREAM)
    }

    pub(crate) fn is_leaderboard(&self) -> bool {
        [50, 230].iter().any(|&x| self.get_pixel(x, 20) == Some(RED))
            && self.get_pixel(676, 230) == Some(GOLD)
    }

    pub(crate) fn has_notice(&self) -> bool {
        self.get_pixel(8, 268) == Some(RED)
    }

    /// The region of the score digits, or `None` if it contains only sky.
    pub(crate) fn get_score_pixels(&self) -> Option<Vec<Option<Rgb>>> {
        Some(self.get_region(Rect::new(740, 5, 52, 12)))
            .filter(|region| region.iter().any(|&pixel| pixel != Some(SKY_BLUE)))
    }

    /// The running, jumping, ducking or standing pose whose sprite matches pixel for pixel, or
    /// `None` if none does.
    pub(crate) fn find_dinosaur(&self) -> Option<Pose> {
        let frames = (0..4).map(AnimationFrame::Run).chain([
            AnimationFrame::Rise,
            AnimationFrame::Fall,
            AnimationFrame::Duck(0),
            AnimationFrame::Duck(1),
            AnimationFrame::Stand,
        ]);
        let mut poses = frames.flat_map(|frame| {
            (0..95).map(move |height| Pose { frame, height, ..Pose::create_standing(Mode::Easy) })
        });
        poses.find(|pose| {
            is_sprite_drawn(
                |point| self.get_pixel(point.x, point.y),
                &pose.get_collider().collider.sprite,
                pose.get_collider().position,
            )
        })
    }
}
